"""Durak endings with a forced win: made from a seed, or found in a player's own games."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count
from random import Random

from cardtable.bots import Hint
from cardtable.coach.puzzles import Puzzle, Reply
from cardtable.engine.catalogue import deal, load
from cardtable.engine.chance import Chance
from cardtable.engine.match import Match
from cardtable.engine.moves import Move
from cardtable.engine.reading import check_seed
from cardtable.engine.seats import YOU, table_names
from cardtable.engine.text import capital, plain

from . import ENTRY
from .bots import easy
from .bots.endgame import NODES, WIN, Ending, TooHard, is_open, solve
from .bots.habits import price, sensible, thrifty
from .endings import doing, play_out, prove
from .rules import PASS

CHOICES = 3
"""How often, at the least, the solver of a puzzle must pick a winning move from losing ones."""
_CARDS = range(6, 10)
"""In both hands: enough to hide a trap, and few enough for a person to see to the end."""
_WAYS = 4
_CHOOSY = 150
"""For this many endings only two fair hands will do. Then any, so that the search ends soon."""


@lru_cache(maxsize=2)
def from_seed(seed: str) -> Puzzle:
    title = f"Puzzle {plain(seed)}"
    luck = Chance(check_seed(seed)).number("puzzle")
    for tried, match in enumerate(_endings(luck)):
        view = match.sight(match.waiting[0]).view
        fair = len(view.hand) > CHOICES and min(view.counts) >= CHOICES
        if (fair or tried > _CHOOSY) and _is_puzzle(match):
            match.header = match.header._replace(began="")
            return Puzzle(match.to_text(), match.waiting[0], title, _hardness(match))
    raise AssertionError("there is no end of endings")


def _endings(luck: int) -> Iterator[Match]:
    """Matches between bouts, with no stock and few cards. Each deal is ended several ways."""
    random = Random(luck)
    for number in count():
        match = deal(ENTRY.name, seed=f"{luck:x}-{number}")
        met = set()
        while match.waiting and (sight := match.sight(match.waiting[0])).view.stock:
            match.play(match.waiting[0], easy(sight, random))
        step = len(match.played)
        for _ in range(_WAYS):
            match.rewind(step)
            while match.waiting:
                sight = match.sight(match.waiting[0])
                view = sight.view
                hand = frozenset(sight.view.hand)
                if sum(view.counts) < _CARDS[0] and not view.table:
                    break
                if not view.table and sum(view.counts) in _CARDS and hand not in met:
                    met.add(hand)
                    yield match
                match.play(match.waiting[0], easy(sight, random))


def thrown_away(record: bytes, seats: Sequence[int]) -> Puzzle | None:
    """The last forced win that any of these seats gave up in a finished game."""
    match = load(record)
    while match.played:
        seat, move = match.played[-1]
        match.rewind(len(match.played) - 1)
        sight = match.sight(seat)
        if not is_open(sight.view):
            break
        if seat not in seats or len(sight.moves) == 1:
            continue
        proof = prove(sight, move).proof
        if proof and proof.made < proof.best == WIN:
            name = table_names(match.header.seats)[seat]
            title = "Puzzle from your game" if name == YOU else f"Puzzle from {name}'s game"
            return Puzzle(match.to_text(), seat, title, _hardness(match))
    return None


def reply(record: str, move: Move) -> Reply:
    """What follows the solver's move, which is not yet in the record."""
    match = load(record)
    seat = match.waiting[0]
    start = len(match.played) + 1
    sight = match.sight(seat)
    ending = Ending(sight, 5 * NODES)
    try:
        if not ending.wins(move):
            does = "loses" if ending.loses(move) else "only draws"
            refuted = f"{capital(doing(sight, move))} {does}, like this"
            return Reply(play_out(ending, move)[1:], refuted)
    except TooHard:
        return Reply((), "That leads further than the computer can see")
    match.play(seat, move)
    while match.waiting and match.moves(seat) in ((), (PASS,)):
        match.play(match.waiting[0], PASS if match.moves(seat) else _defence(match, seat))
    return Reply(tuple(match.played[start:]))


def hint(record: str) -> Hint:
    match = load(record)
    sight = match.sight(match.waiting[0])
    ending = Ending(sight, 5 * NODES)
    return Hint(next(move for move in thrifty(sight) if ending.wins(move)), "Wins by force")


def _hardness(match: Match) -> str:
    """By how many right choices it takes, against the most stubborn defence."""
    try:
        choices = _Resistance(match, match.waiting[0], 150).choices(CHOICES + 2)
    except TooHard:
        return "hard"
    if choices <= CHOICES:
        return "easy"
    return "medium" if choices == CHOICES + 1 else "hard"


def _is_puzzle(match: Match) -> bool:
    seat = match.waiting[0]
    sight = match.sight(seat)
    with suppress(TooHard):
        ending = Ending(sight, 800)
        prices = {move: price(move.cards[0], sight.view.trump.suit) for move in sight.moves}
        cheapest = [move for move in prices if prices[move] == min(prices.values())]
        obvious = dict.fromkeys([sensible(sight), *cheapest])
        if not any(map(ending.wins, obvious)) and any(map(ending.wins, sight.moves)):
            return _Resistance(match, seat, 60).choices(CHOICES) == CHOICES
    return False


def _defence(match: Match, solver: int) -> Move:
    """Every move loses: this one leaves the solver the most chances to go wrong."""
    moves = thrifty(match.sight(match.waiting[0]))
    best = moves[0]
    most = 0
    resistance = _Resistance(match, solver, 400)
    with suppress(TooHard):
        for move in moves:
            if (choices := resistance.after(move, CHOICES)) > most:
                best = move
                most = choices
    return best


class _Resistance:
    """Counts the choices that a won ending still asks for, against the most stubborn defence."""

    def __init__(self, match: Match, solver: int, positions: int) -> None:
        """It raises TooHard after this many positions."""
        self._match = match
        self._solver = solver
        self._positions = positions
        self._known: dict[Hashable, int] = {}

    def choices(self, most: int) -> int:
        """Counting no further than `most`."""
        match = self._match
        if not most or not match.waiting:
            return 0
        view = match.sight(self._solver).view
        key = (frozenset(view.hand), frozenset(view.burned), view.table, match.waiting, most)
        if key not in self._known:
            if len(self._known) > self._positions:
                raise TooHard
            self._known[key] = most  # Going round in a circle gets the solver nowhere.
            mine = self._solver in match.waiting
            self._known[key] = self._solving(most) if mine else self._defending(most)
        return self._known[key]

    def after(self, move: Move, most: int) -> int:
        match = self._match
        step = len(self._match.played)
        match.play(match.waiting[0], move)
        try:
            return self.choices(most)
        finally:
            match.rewind(step)

    def _solving(self, most: int) -> int:
        results = solve(self._match.sight(self._solver), 3000)
        if results is None:
            raise TooHard
        winning = [move for move, result in results.items() if result == WIN]
        here = 1 if len(winning) < len(results) else 0
        return here + min(_until(0, (self.after(move, most - here) for move in winning)))

    def _defending(self, most: int) -> int:
        moves = self._match.moves(self._match.waiting[0])
        return max(_until(most, (self.after(move, most) for move in moves)))


def _until(last: int, numbers: Iterator[int]) -> Iterator[int]:
    """Up to the first that is `last`, which none of the rest could improve on."""
    for number in numbers:
        yield number
        if number == last:
            return
