"""The one count of finished games, for a player's own records and for a server's results alike.

It is kept up a game at a time, so that no page of the standings has to go through them all.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations
from sys import intern
from typing import Any, NamedTuple

from cardtable import bots
from cardtable.engine.catalogue import entry_of, game_names
from cardtable.engine.result import Finish, result_of
from cardtable.engine.sight import Outcome
from cardtable.storage import rating
from cardtable.storage.rating import Rating
from cardtable.storage.standings import Counted, Who

RECENT = 20
"""How many of the latest finishes and ratings are kept, for the plots."""
_BARS: dict[str, str] = {Finish.WON: "▇", Finish.DREW: "▅", Finish.PLACED: "▃", Finish.LOST: "▁"}
_FORMAT = 1
"""Raise this with any change to the counting, so that stored tallies are counted afresh."""
_COMPUTER = "\0"
"""Starts the key of a computer, before its level. No person's key has it."""


class Heading(NamedTuple):
    """What a line is about."""

    key: str
    game: str
    alone: bool
    aided: bool

    @property
    def title(self) -> str:
        """'Memory, alone, aided'."""
        notes = [
            note for note, applies in (("alone", self.alone), ("aided", self.aided)) if applies
        ]
        return ", ".join([entry_of(self.game).title, *notes])


@dataclass(slots=True)
class Line:
    """One person's games of one kind."""

    finishes: dict[str, int] = field(default_factory=dict)
    form: list[str] = field(default_factory=list)
    """The latest finishes, the last one last."""
    loser: int = 0
    """Times the durak."""
    rated: bool = False
    """Whether any of these games moved the rating."""

    @property
    def games(self) -> int:
        return sum(self.finishes.values())

    @property
    def won(self) -> int:
        return self.finishes.get(Finish.WON, 0)

    def plot(self) -> str:
        """A bar for each of the latest games: the taller, the better."""
        return "".join(_BARS[finish] for finish in self.form)


@dataclass(slots=True)
class Player:
    """One person at one game, over those that count for the ranking."""

    games: int = 0
    won: int = 0
    rating: Rating = field(default_factory=Rating)
    course: list[int] = field(default_factory=list)
    """Their points before and after each of the latest games. Empty where there is no rating."""

    @property
    def points(self) -> int | None:
        """None while they are new, and in a game with no choices."""
        return self.course[-1] if self.course and self.games >= rating.FEW else None


class Duels(NamedTuple):
    """How often one finished ahead of another, level with them, and behind."""

    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind

    def plus(self, more: "Duels") -> "Duels":
        return _shared(self.ahead + more.ahead, self.level + more.level, self.behind + more.behind)

    def turned(self) -> "Duels":
        return Duels(self.behind, self.level, self.ahead)


# A large server has a great many pairs of rivals, and nearly all have one of a few scores.
_shared = lru_cache(maxsize=4096)(Duels)


class Tally:
    def __init__(
        self,
        games: Iterable[Counted] = (),
        *,
        name_of: Callable[[str], str] = lambda key: "",
        rated: bool = True,
    ) -> None:
        """`name_of` overrules the name that a person used last. One evening is not `rated`."""
        self.rated = rated
        self.damaged: list[str] = []
        """A line on each record that could not be counted."""
        self.lines: dict[Heading, Line] = {}
        self.players: dict[str, dict[str, Player]] = {}
        """By game, then by key."""
        self.latest = ""
        """The game that was played last."""
        self._duels: dict[str, dict[str, dict[str, Duels]]] = {}
        """By game, then by the lesser key of a pair of people, then by the other."""
        self._names: dict[str, str] = {}
        self._name_of = name_of
        for game in games:
            self.add(game)

    def add(self, game: Counted) -> None:
        """Games must come in the order played."""
        game = game.with_resignations()
        people = _people(game.seats)
        ranked = [seat for seat in people if game.ranks(seat)]
        rated = ranked if self.rated and game.rated else []
        self.latest = game.game
        for seat, who in enumerate(game.seats):
            if seat in people or not who.key:
                self._names[_key(who)] = who.name
        players = self.players.setdefault(game.game, {})
        for seat in people:
            key = game.seats[seat].key
            result = game.result(seat)
            heading = Heading(key, game.game, len(game.seats) == 1, game.aided)
            line = self.lines.get(heading) or self.lines.setdefault(heading, Line())
            line.finishes[result.finish] = line.finishes.get(result.finish, 0) + 1
            _push(line.form, result.finish)
            line.loser += 1 if result.loser else 0
            line.rated = line.rated or seat in rated
            player = players.get(key) or players.setdefault(key, Player())
            if seat in ranked:
                player.games += 1
                player.won += 1 if result.finish is Finish.WON else 0
        if rated:
            self._rate(game, rated)
        if not game.aided:
            self._add_duels(game)

    def _rate(self, game: Counted, seats: list[int]) -> None:
        players = self.players[game.game]
        before = [
            players.get(who.key, _NEWCOMER).rating
            if who.key
            else rating.of_computer(game.game, who.level)
            for who in game.seats
        ]
        after = rating.after(game, before)
        for seat in seats:
            player = players[game.seats[seat].key]
            player.rating = after[seat]
            if not player.course:
                player.course.append(round(before[seat].points))
            _push(player.course, round(after[seat].points))

    def _add_duels(self, game: Counted) -> None:
        table = self._duels.setdefault(game.game, {})
        for one, other, duel in _duels(game.seats, game.outcome.places, game.outcome.teams):
            rivals = table.setdefault(one, {})
            rivals[other] = rivals.get(other, _NO_DUELS).plus(duel)

    def name(self, key: str) -> str:
        return (not is_computer(key) and self._name_of(key)) or self._names[key]

    def games(self) -> list[str]:
        """Those that anyone has played, in the picker's order."""
        return [game for game in game_names() if self.players.get(game)]

    def ranking(self, game: str) -> list[tuple[str, Player]]:
        """Each key with its player: by rating, and then those without one by their wins."""

        def order(entry: tuple[str, Player]) -> tuple[bool, int, int, int, str]:
            key, player = entry
            return player.points is None, -(player.points or 0), -player.won, -player.games, key

        return sorted(self.players.get(game, {}).items(), key=order)

    def rivals(self, game: str, key: str) -> list[tuple[str, Duels]]:
        """This person's score against each rival: people first, and the most played first."""
        table = self._duels.get(game, {})
        found = list(table.get(key, {}).items())
        found += [(one, theirs[key].turned()) for one, theirs in table.items() if key in theirs]
        return sorted(found, key=lambda each: (is_computer(each[0]), -each[1].games, each[0]))

    def pairs(self) -> dict[tuple[str, str], Duels]:
        """Every pair of rivals, over all the games."""
        pairs: dict[tuple[str, str], Duels] = {}
        for table in self._duels.values():
            for one, rivals in table.items():
                for other, duels in rivals.items():
                    pairs[one, other] = pairs.get((one, other), _NO_DUELS).plus(duels)
        return pairs

    def to_json(self) -> dict[str, Any]:
        """It shares lists with the tally, so write it out before another game is added."""
        return {
            "basis": _basis(self.players),
            "damaged": self.damaged,
            "latest": self.latest,
            "names": self._names,
            "lines": [
                [heading, line.finishes, line.form, line.loser, line.rated]
                for heading, line in self.lines.items()
            ],
            "players": {
                game: {key: [p.games, p.won, p.rating, p.course] for key, p in players.items()}
                for game, players in self.players.items()
            },
            "duels": self._duels,
        }

    @classmethod
    def from_json(cls, data: Any, name_of: Callable[[str], str] = lambda key: "") -> "Tally":
        """A ValueError means that it must be counted afresh."""
        tally = cls(name_of=name_of)
        try:
            if data["basis"] != _basis(data["players"]):
                raise ValueError("it was counted in another way")
            tally.damaged = data["damaged"]
            tally.latest = data["latest"]
            tally._names = data["names"]
            for heading, finishes, form, loser, rated in data["lines"]:
                tally.lines[Heading(*heading)] = Line(finishes, [*map(intern, form)], loser, rated)
            for game, players in data["players"].items():
                tally.players[game] = {
                    key: Player(games, won, Rating(*points), course)
                    for key, (games, won, points, course) in players.items()
                }
            for game, table in data["duels"].items():
                tally._duels[game] = {
                    one: {other: _shared(*duels) for other, duels in rivals.items()}
                    for one, rivals in table.items()
                }
        except (KeyError, TypeError, AttributeError) as error:
            raise ValueError("it is not a tally") from error
        return tally


_NEWCOMER = Player()
_NO_DUELS = Duels()


def is_computer(key: str) -> bool:
    return key.startswith(_COMPUTER)


def _key(who: Who) -> str:
    """Computers that play alike have one name, and are one rival."""
    return who.key or _COMPUTER + who.name


def _basis(played: Iterable[str]) -> list[object]:
    """All that a tally depends on besides its games."""
    fixed = [[bots.rating(game, level) for level in bots.levels(game)] for game in sorted(played)]
    return [_FORMAT, game_names(), fixed]


def _push(latest: list[Any], item: object) -> None:
    latest.append(item)
    del latest[:-RECENT]


@lru_cache(maxsize=256)
def _people(seats: tuple[Who, ...]) -> tuple[int, ...]:
    """The people's seats. Two who later proved to be one person count for neither."""
    keys = [who.key for who in seats]
    return tuple(seat for seat, key in enumerate(keys) if key and keys.count(key) == 1)


@lru_cache(maxsize=256)
def _duels(
    seats: tuple[Who, ...], places: tuple[int, ...], teams: tuple[tuple[int, ...], ...] | None
) -> list[tuple[str, str, Duels]]:
    """One game's score for each pair of rivals with a person in it. A person comes first."""
    best: dict[tuple[str, str], tuple[int, int]] = {}
    for one, other in _rival_seats(seats, Outcome(places, None, "", teams)):
        pair = seats[one].key, _key(seats[other])
        # Against several computers of one level, the best of them counts.
        _, so_far = best.get(pair, (0, places[other]))
        best[pair] = places[one], min(so_far, places[other])
    return [(one, other, _duel(*finish)) for (one, other), finish in best.items()]


def _rival_seats(seats: tuple[Who, ...], outcome: Outcome) -> Iterator[tuple[int, int]]:
    people = sorted(_people(seats), key=lambda seat: seats[seat].key)
    computers = [seat for seat, who in enumerate(seats) if not who.key]
    for one, other in combinations([*people, *computers], 2):
        if one in people and other in result_of(outcome, one).rivals:
            yield one, other


def _duel(place: int, rivals_place: int) -> Duels:
    if place == rivals_place:
        return Duels(level=1)
    return Duels(ahead=1) if place < rivals_place else Duels(behind=1)
