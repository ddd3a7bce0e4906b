"""What the lobby and the waiting room may know of a table: who sits where, and nothing of cards."""

from collections.abc import Iterable
from typing import NamedTuple

from cardtable.engine.catalogue import find
from cardtable.engine.chance import Chance
from cardtable.engine.options import Options, variants
from cardtable.engine.reading import Rules
from cardtable.engine.seats import SeatState, Sitter
from cardtable.engine.sight import Teams
from cardtable.lobby.room import Room, Terms

MOST_SHOWN = 60


class ListedTable(NamedTuple):
    code: str
    rules: Rules
    options: Options
    """Those that were chosen."""
    details: tuple[str, ...]
    seats: tuple[Sitter, ...]
    terms: Terms
    started: bool
    over: bool
    host: int | None
    """The host's seat, if they have one."""
    waiting_here: str
    """The name of someone else who is in the room to play or to host it, if there is one."""
    watching: tuple[str, ...]
    mine: int | None
    """The seat of whoever is looking."""
    is_mine: bool
    """They have a seat, or opened it."""
    my_move: bool
    rematch: bool
    """Somebody has asked for one."""

    @property
    def free(self) -> int:
        return [sitter.state for sitter in self.seats].count(SeatState.FREE)

    @property
    def people(self) -> dict[int, Sitter]:
        """By seat, those who hold one, even while a computer plays for them."""
        return {
            seat: each
            for seat, each in enumerate(self.seats)
            if each.state is SeatState.STOOD_IN or (each.name and not each.level)
        }

    @property
    def teams(self) -> Teams:
        size = len(self.seats)
        return self.rules(size, self.rules.settle(size, self.options), Chance("")).teams or ()


class Presence(NamedTuple):
    player: str
    name: str
    doing: str


def listing(room: Room, player: str = "") -> ListedTable:
    rules = find(room.game)
    seating = room.seating
    terms = room.terms
    mine = seating.seat_of(player)
    notes = {
        "hints": terms.hints,
        "quick passes": terms.quick_passes,
        f"{terms.clock} s a move": terms.clock,
        "slow": terms.slow,
    }
    details = variants(rules.declared, rules.settle(len(seating), room.options), len(seating))
    return ListedTable(
        code=room.code,
        rules=rules,
        options=room.options,
        details=(*details, *[note for note, chosen in notes.items() if chosen]),
        seats=seating.sitters,
        terms=terms,
        started=room.started,
        over=room.over,
        host=seating.seat_of(room.host),
        waiting_here=_waiting_here(room, player),
        watching=tuple(each.name for each in room.spectators),
        mine=mine,
        is_mine=room.belongs_to(player),
        my_move=mine in room.waiting,
        rematch=bool(room.table and room.table.agreed),
    )


def _waiting_here(room: Room, player: str) -> str:
    others = [each for each in room.terminals.values() if each.id != player]
    return next((each.name for each in others if room.belongs_to(each.id)), "")


def on_show(rooms: Iterable[Room]) -> list[ListedTable]:
    """Tables that want players come first, and of each kind those where somebody is."""
    shown = [room for room in rooms if is_shown(room)]
    shown.sort(key=lambda room: (room.started, not room.terminals))
    return [listing(room) for room in shown[:MOST_SHOWN]]


def is_shown(room: Room) -> bool:
    """A finished game that everyone has left is only on its own players' lists."""
    return room.terms.listed and not room.abandoned and bool(room.terminals or not room.over)
