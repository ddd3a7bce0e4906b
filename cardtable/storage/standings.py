"""How a finished game counts, for the tally and for the score of an evening. Reads no files."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from cardtable.bots import levels
from cardtable.engine.catalogue import entry_of, find
from cardtable.engine.record import Header
from cardtable.engine.result import Finish, Result, result_of
from cardtable.engine.seats import Seat, folded, level_title, names
from cardtable.engine.sight import Outcome, ranked

BREAK = 6 * 3600
"""Seconds without a finished game that end an evening."""


class Who(NamedTuple):
    key: str
    """What makes two seats the same person. Empty for a computer."""
    name: str
    level: str = ""
    """Of a computer."""


class Counted(NamedTuple):
    """All that the counting needs of one finished game."""

    game: str
    seats: tuple[Who, ...]
    outcome: Outcome
    helped: bool = False
    """Played with hints, undo or any other of the record's aids."""
    stood_in: tuple[int, ...] = ()
    """The people's seats for which a computer made a move."""
    resigned: tuple[int, ...] = ()
    """In the order of their resigning."""
    stacked: bool = False

    @property
    def aided(self) -> bool:
        """Such games have lines of their own. A resignation is no aid: it is a loss."""
        return self.helped or any(seat not in self.resigned for seat in self.stood_in)

    @property
    def rated(self) -> bool:
        return bool(entry_of(self.game).bots) and not self.stacked

    def ranks(self, seat: int) -> bool:
        """Whether it counts in this person's ranking. A stand-in leaves out only their own seat."""
        played = seat in self.resigned or seat not in self.stood_in
        return played and not self.helped and len(self.seats) > 1

    def with_resignations(self) -> "Counted":
        """With whoever resigned put last, and the first to do so last of all."""
        if not self.resigned or self.outcome.teams:
            return self
        order = list(self.outcome.places)
        for turn, seat in enumerate(reversed(self.resigned), 1):
            order[seat] = len(order) + turn
        places = ranked(order, "", fewest=True).places
        return self._replace(outcome=self.outcome._replace(places=places))

    def result(self, seat: int) -> Result:
        """Whoever resigned has lost, even if their team went on to win."""
        result = _result_of(self.outcome, seat)
        return result._replace(finish=Finish.LOST) if seat in self.resigned else result


_result_of = lru_cache(maxsize=1024)(result_of)


def count_game(header: Header, outcome: Outcome) -> Counted:
    return Counted(
        header.game,
        who_sat(header.seats, bool(levels(header.game))),
        outcome,
        helped=bool(header.used),
        stood_in=header.stood_in,
        resigned=header.resigned,
        stacked=header.deck is not None,
    )


@lru_cache(maxsize=256)
def who_sat(seats: tuple[Seat, ...], with_levels: bool = True) -> tuple[Who, ...]:
    """People are known by their names here, and by their keys on a server."""
    return tuple(
        Who("", f"Computer ({level_title(seat.level)})" if with_levels else "Computer", seat.level)
        if seat.level
        else Who(folded(name), name)
        for seat, name in zip(seats, names(seats), strict=True)
    )


class Evening(NamedTuple):
    wins: tuple[tuple[str, int], ...]
    """Each name with its wins, the most first. All computers are one."""
    drawn: int
    games: tuple[tuple[str, int], ...]
    """Each game's title, with how often it was played."""

    def score(self) -> list[str]:
        """['Ann 3', 'Bob 1', 'drawn 1']. At a large table, those without a win are left out."""
        parts = [f"{name} {n}" for name, n in self.wins if n or len(self.wins) < 4]
        return [*parts, f"drawn {self.drawn}"] if self.drawn else parts

    def played(self) -> str:
        """'Durak 2, GOPS 2'."""
        return ", ".join(f"{title} {n}" for title, n in self.games)


def evening(games: Iterable[Counted]) -> Evening:
    """The score over these games, in the order played. Games played alone have no part in it."""
    wins = Counter[str]()
    titles = Counter[str]()
    called = {}
    drawn = 0
    for game in games:
        if len(game.seats) == 1:
            continue
        game = game.with_resignations()
        titles[find(game.game).title] += 1
        called.update({who.key: who.name if who.key else "Computer" for who in game.seats})
        seats = range(len(game.seats))
        winners = {game.seats[at].key for at in seats if game.result(at).finish is Finish.WON}
        # A computer that wins as somebody's partner has not won for the computers.
        people = {key for key in winners if key}
        wins.update(people or winners)
        if not winners:
            drawn += 1
    order = sorted(called, key=lambda key: (-wins[key], key == ""))
    return Evening(tuple((called[key], wins[key]) for key in order), drawn, tuple(titles.items()))
