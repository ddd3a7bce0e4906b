"""What the lobby and the waiting room may know of a table: who sits where, and nothing of cards."""

from typing import Literal, NamedTuple

from cardtable.engine.options import variants
from cardtable.engine.reading import Rules
from cardtable.games import find
from cardtable.lobby.room import Room


class Sitter(NamedTuple):
    kind: Literal["free", "computer", "here", "away"]
    name: str = ""
    level: str = ""


class Listing(NamedTuple):
    code: str
    rules: Rules
    details: tuple[str, ...]
    sitters: tuple[Sitter, ...]
    listed: bool
    started: bool
    over: bool
    host: int | None
    spectators: int
    mine: int | None
    """The seat of whoever is looking."""
    my_move: bool

    @property
    def free(self) -> int:
        return sum(sitter.kind == "free" for sitter in self.sitters)


class Presence(NamedTuple):
    name: str
    doing: str
    me: bool


def listing(room: Room, player: str) -> Listing:
    rules, table, mine = find(room.game), room.table, room.seat_of(player)
    details = variants(rules.declared, room.options, len(room.places)) + ["hints"] * room.hints
    return Listing(
        room.code,
        rules,
        tuple(details),
        tuple(_sitter(room, seat, mine) for seat in range(len(room.places))),
        room.listed,
        table is not None,
        room.over,
        room.host,
        room.present[None],
        mine,
        table is not None and mine in table.match.waiting,
    )


def _sitter(room: Room, seat: int, mine: int | None) -> Sitter:
    place = room.places[seat]
    if place.free:
        return Sitter("free")
    if not place.held:
        return Sitter("computer", "Computer", place.level)
    return Sitter("here" if room.present[seat] or seat == mine else "away", place.name)
