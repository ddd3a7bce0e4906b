"""One screen's attendance at a shared table, in a seat or as a spectator."""

from collections.abc import Callable
from time import monotonic

from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import names
from cardtable.lobby.listing import Listing, listing
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.players import Player
from cardtable.lobby.room import STAND_IN, Place, Room
from cardtable.table.access import SeatAccess
from cardtable.table.replay import Replay
from cardtable.table.table import Table


class SharedAccess(SeatAccess):
    def __init__(self, table: Table, seat: int | None) -> None:
        super().__init__(table, () if seat is None else (seat,))
        # Even alone among computers: there may be spectators, and the result is public.
        self.may_undo = False
        self.may_rematch = seat is not None

    def replay(self) -> Replay:
        return Replay(self._table.match, public=not self.seats)

    def rename(self) -> None:
        """A rematch may have put a computer in someone's seat."""
        self.names = names(self._table.match.header.seats)


class Attendance:
    """The seat is whichever the player holds, so there is no way to ask for another."""

    def __init__(self, lobby: Lobby, room: Room, player: Player) -> None:
        self._lobby, self._room, self._player = lobby, room, player
        self._watcher: Callable[[], object] | None = None
        self._access: SharedAccess | None = None
        self.seat = room.seat_of(player.id)
        self.valid = True
        room.present[self.seat] += 1
        if self.seat is not None:
            room.places[self.seat].parked = False
            if room.table:
                room.table.stand_ins.pop(self.seat, None)
                if self.seat in room.missed:
                    lobby.log(f"{player.name} is back at {room}")
        lobby.update(room)

    @property
    def listing(self) -> Listing:
        return listing(self._room, self._player.id)

    @property
    def void(self) -> bool:
        """The table has closed, or the seat was given up from another terminal."""
        room = self._room
        closed = self._lobby.rooms.get(room.code) is not room
        return closed or room.seat_of(self._player.id) != self.seat

    @property
    def unsaved(self) -> str:
        return self._lobby.store.trouble

    def watch(self, watcher: Callable[[], object]) -> None:
        """Call `watcher` when seats change. It may be called from another player's session."""
        self._watcher = watcher
        self._room.watchers.append(watcher)

    def access(self) -> SharedAccess:
        if self._room.table is None:
            raise Refusal("The game has not started")
        self._access = self._access or SharedAccess(self._room.table, self.seat)
        return self._access

    def fill(self) -> None:
        """Put computers in the free seats, which starts the game."""
        room = self._room
        if self.seat is None or self.seat != room.host:
            raise Refusal("Only the host can fill the seats with computers")
        room.places = [Place(STAND_IN) if place.free else place for place in room.places]
        self._lobby.update(room)

    def absent(self) -> dict[int, float]:
        """People who are away, with the seconds until a computer may be given their seat."""
        room, wait = self._room, self._lobby.limits.away_time
        return {
            seat: max(0.0, since + wait - monotonic())
            for seat, since in room.missed.items()
            if room.table and not room.table.level(seat)
        }

    def hand_over(self, seat: int) -> None:
        """Let a computer play for someone who has been away too long, until they are back."""
        room, wait = self._room, self.absent().get(seat)
        if self.seat is None or self.void:
            raise Refusal("Only the players can hand a seat to a computer")
        if wait is None or room.table is None:
            raise Refusal("Nobody is away")
        name = room.places[seat].name
        if wait:
            raise Refusal(f"{name} has {int(wait) + 1} s more to come back")
        self._lobby.log(f"{self._player.name} handed {name}'s seat at {room} to a computer")
        room.table.stand_in(seat, STAND_IN)
        self._lobby.update(room)

    def close(self, *, on_purpose: bool = False) -> None:
        """Leaving on purpose frees a seat before the deal. After the result, nobody need wait."""
        room, seat, lobby = self._room, self.seat, self._lobby
        if not self.valid:
            return
        self.valid = False
        if self._watcher:
            room.watchers.remove(self._watcher)
        if self._access:
            self._access.leave()
        room.present[seat] -= 1
        if seat is not None and not room.present[seat] and not self.void:
            room.places[seat].parked = on_purpose
            if on_purpose and not room.table:
                room.places[seat] = Place()
            lobby.log(f"{self._player.name} {'left' if on_purpose else 'is away from'} {room}")
            if on_purpose and room.over:
                room.missed[seat] = monotonic() - lobby.limits.away_time
        lobby.update(room)
