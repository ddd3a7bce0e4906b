"""How long a table waits for a person, and what happens when the time is up."""

from typing import NamedTuple

from cardtable.engine.seats import SeatState
from cardtable.lobby.limits import Limits
from cardtable.lobby.room import Room
from cardtable.table.seating import Place


class Holdup(NamedTuple):
    """A person whom the table is waiting for, or who is away. Times are in seconds."""

    seat: int
    state: SeatState
    waited: float | None
    """None if the table is not waiting for them."""
    left: float | None
    """On the move clock, if it is running."""
    grace: float | None
    """Until a computer may be given their seat. None while they are present, or if it never may."""
    cramped: bool


def holdups(room: Room, limits: Limits) -> list[Holdup]:
    now = room.seating.clock()
    clock = room.terms.clock
    found = []
    for seat, place in enumerate(room.seating if room.table else ()):
        waited = None if place.awaited is None else now - place.awaited
        if waited is None and place.state not in (SeatState.IDLE, SeatState.AWAY):
            continue
        left = None
        if clock and waited is not None and not (room.over or room.regrouping):
            left = max(0.0, clock - waited)
        grace = _grace(room, place, limits)
        found.append(Holdup(seat, place.state, waited, left, grace, place.cramped))
    return found


def advance(room: Room, limits: Limits) -> float | None:
    """Do what has fallen due. Gives the seconds until more may have, or None for never."""
    table = room.table
    now = room.seating.clock()
    waits = []
    if table is None or room.terms.slow or not room.here:
        return None
    if room.regrouping:
        if now < room.regroup_by and missing(room):
            return room.regroup_by - now
        room.regrouping = False
        room.seating.wait_for(())
        table.start_clocks()
    for seat, place in enumerate(room.seating):
        if place.awaited is None:
            continue
        # Once the move clock has played for them, their silence counts across turns.
        silent_since = place.heard if place.played_for else max(place.heard, place.awaited)
        silent = now - silent_since
        if place.state is SeatState.PRESENT and silent < limits.turn_time:
            waits.append(limits.turn_time - silent)
        elif place.state is SeatState.PRESENT:
            place.state = SeatState.IDLE
        if room.terms.clock and not room.over:
            if (left := place.awaited + room.terms.clock - now) > 0:
                waits.append(left)
            else:
                table.run_out(seat)
    return min(waits, default=None)


def missing(room: Room) -> list[Place]:
    return [place for place in room.seating if place.state is SeatState.AWAY]


def _grace(room: Room, place: Place, limits: Limits) -> float | None:
    if place.state is SeatState.PRESENT or (room.terms.slow and not room.over):
        return None
    if place.state is SeatState.IDLE or (place.parked and room.over):
        return 0.0
    ends = room.regroup_by if room.regrouping else place.heard + limits.away_time
    return max(0.0, ends - room.seating.clock())
