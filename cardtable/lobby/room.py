"""A shared table, from the first free seat to the last rematch."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import Any

from cardtable.engine.match import Match
from cardtable.engine.options import Options
from cardtable.engine.seats import Seat
from cardtable.games import deal, find
from cardtable.table.table import Keeper, Table

STAND_IN = "normal"


@dataclass
class Place:
    """A seat: a computer's if it has a level, a person's if it has a player, or else free."""

    level: str = ""
    player: str = ""
    name: str = ""
    parked: bool = False
    """They left the table on purpose, so their next login does not open it."""
    given_up: bool = False

    @property
    def free(self) -> bool:
        return not (self.level or self.player)

    @property
    def held(self) -> bool:
        return bool(self.player) and not self.given_up


@dataclass(eq=False)
class Room:
    code: str
    game: str
    options: Options
    places: list[Place]
    listed: bool = True
    hints: bool = False
    used: float = field(default_factory=time.time)
    table: Table | None = None
    """None until every seat is taken."""
    present: Counter[int | None] = field(default_factory=Counter)
    """How many terminals are at each seat. None counts the spectators."""
    missed: dict[int, float] = field(default_factory=dict)
    """When each absent person was last here, on the monotonic clock."""
    watchers: list[Callable[[], object]] = field(default_factory=list)

    def __str__(self) -> str:
        """For the log, which others may read: the code of an unlisted table lets people in."""
        return (
            f"{find(self.game).title} table {self.code if self.listed else self.code[:2] + '...'}"
        )

    @property
    def over(self) -> bool:
        return bool(self.table and self.table.match.outcome)

    @property
    def people(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place.held]

    @property
    def host(self) -> int | None:
        """Who may fill the free seats: the first person who is here."""
        return next((seat for seat in self.people if self.present[seat]), None)

    @property
    def attended(self) -> bool:
        return self.host is not None

    def seat_of(self, player: str) -> int | None:
        return next((seat for seat in self.people if self.places[seat].player == player), None)

    def deal(self) -> Match:
        """The seed comes from the system, and nothing that a player sends can be one."""
        seats = [Seat(place.name, place.level) for place in self.places]
        options: dict[str, Any] = dict(find(self.game).settle(len(seats), self.options))
        return deal(self.game, seats=seats, **options)

    def lay(self, match: Match, keep: Keeper, pool: Executor | None) -> Table:
        self.table = Table(match, keep, hints=self.hints, pool=pool)
        self.take_attendance()
        return self.table

    def take_attendance(self) -> None:
        """Bring the places, the absentees and the table into line with each other."""
        if self.table:
            self._release(self.table.match.header.seats)
        absent = [seat for seat in self.people if not self.present[seat]]
        self.missed = {seat: self.missed.get(seat, time.monotonic()) for seat in absent}
        if self.table:
            self.table.away = set(absent)

    def _release(self, seats: Sequence[Seat]) -> None:
        # In a rematch, a computer that stood in has the seat in its own name.
        self.places = [
            Place(seat.level) if seat.level else place
            for seat, place in zip(seats, self.places, strict=True)
        ]
