"""All that one connection can do in the lobby. Its screens have this, and never a table."""

from collections.abc import Callable, Sequence
from pathlib import Path

from cardtable.engine.options import Options
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import LONGEST_NAME, YOU, read_level
from cardtable.engine.text import counted
from cardtable.games import find
from cardtable.lobby import codes
from cardtable.lobby.attendance import Attendance
from cardtable.lobby.listing import Listing, Presence, listing
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.players import Player, guest
from cardtable.lobby.room import STAND_IN, Place, Room


class Visitor:
    def __init__(self, lobby: Lobby, player: Player, address: str) -> None:
        self._lobby, self._address = lobby, address
        self._attendances: list[Attendance] = []
        self._watcher: Callable[[], object] | None = None
        self.limits = lobby.limits
        self.player = player._replace(name=self._unlike_others(player))
        self.twin = next((v.player.name for v in lobby.visitors if v.player.id == player.id), "")
        """The name under which the same key was already here, if it was."""
        self.doing = ""
        lobby.visitors.append(self)
        lobby.changed()

    @property
    def folder(self) -> Path:
        return self._lobby.store.players / self.player.id

    def leave(self) -> None:
        """The connection has ended."""
        self.watch(None)
        for attendance in self._attendances:
            attendance.close()
        self._lobby.visitors.remove(self)
        self._lobby.changed()

    def watch(self, watcher: Callable[[], object] | None) -> None:
        """Call `watcher` when the lobby changes. It is called from outside this session."""
        if self._watcher:
            self._lobby.watchers.remove(self._watcher)
        self._watcher = watcher
        if watcher:
            self._lobby.watchers.append(watcher)

    def now_doing(self, doing: str) -> None:
        if doing != self.doing:
            self.doing = doing
            self._lobby.changed()

    def company(self) -> list[Presence]:
        """Everyone who is connected, once each, starting with this player."""
        latest = {each.player.id: each for each in (self, *self._lobby.visitors, self)}
        return [Presence(each.player.name, each.doing, each is self) for each in latest.values()]

    def listings(self) -> list[Listing]:
        """This player's own tables, and the listed ones at which somebody is."""
        me, rooms = self.player.id, self._lobby.rooms.values()
        return [listing(room, me) for room in rooms if self._can_see(room)]

    def interrupted(self) -> str | None:
        """The code of the table that this player was last at, unless they left it on purpose."""
        me = self.player.id
        rooms = [
            room
            for room in self._own_rooms()
            if any(place.player == me and not place.parked for place in room.places)
        ]
        return max(rooms, key=lambda room: room.used).code if rooms else None

    def open(
        self, game: str, others: Sequence[str], options: Options, *, listed: bool, hints: bool
    ) -> str:
        """Gives the table's code. `others` has a computer's level, or "" for a free seat."""
        lobby, rules = self._lobby, find(game)
        settled = rules.settle(1 + len(others), options)
        self._check_room_for_a_table()
        if len(lobby.rooms) >= self.limits.all_tables:
            raise Refusal(f"The server is at its limit of {counted(len(lobby.rooms), 'table')}")
        places = [self._place(), *[Place(level and read_level(level)) for level in others]]
        room = Room(lobby.unused_code(), rules.name(), settled, places, listed, hints)
        lobby.rooms[room.code] = room
        lobby.log(f"{self.player.name} opened {room}")
        return room.code

    def attend(self, code: str, *, sit: bool = False) -> Attendance:
        """Go to a table that the lobby shows: to one's own seat, to a free one, or to watch."""
        room = self._lobby.rooms.get(code)
        if room is None or not self._can_see(room):
            raise Refusal("That table has closed")
        return self._attend(room, sit)

    def again(self, attendance: Attendance) -> Attendance:
        """Another attendance for the same table, for the screen that takes over from this one's."""
        if attendance.void:
            raise Refusal("That table has closed")
        return self._attend(self._lobby.rooms[attendance.listing.code], sit=False)

    def enter(self, code: str) -> Attendance | None:
        """A table's code leads to it. A private code makes this the guest it was shown to."""
        lobby = self._lobby
        guesses = lobby.guesses[self._address], lobby.guesses[self.player.id]
        # Before looking, or a refusal would still tell a right guess from a wrong one.
        if wait := max(each.wait(1) for each in guesses):
            raise Refusal(f"Too many wrong codes. Try again in {int(wait) + 1} s")
        if room := lobby.rooms.get(code):
            return self._attend(room, sit=any(place.free for place in room.places))
        if len(code) == codes.PRIVATE and self._become(guest(self.player.name, code)):
            return None
        for each in guesses:
            each.spend(1)
        lobby.log(f"{self.player.name} at {self._address} gave a wrong code")
        raise Refusal(f"No {'guest' if len(code) > codes.TABLE else 'table'} has that code")

    def give_up(self, code: str) -> None:
        """Leave a table for good. In a game under way, a computer plays on."""
        room = self._lobby.rooms.get(code)
        if room is None or (seat := room.seat_of(self.player.id)) is None:
            raise Refusal("You have no seat at that table")
        self._lobby.log(f"{self.player.name} gave up a seat at {room}")
        if room.table:
            room.places[seat].given_up = True
            room.table.stand_in(seat, STAND_IN)
        else:
            room.places[seat] = Place()
        self._lobby.update(room)

    def _attend(self, room: Room, sit: bool) -> Attendance:
        if sit and room.seat_of(self.player.id) is None:
            seat = next((at for at, place in enumerate(room.places) if place.free), None)
            if seat is None:
                raise Refusal("The last seat has just been taken")
            self._check_room_for_a_table()
            room.places[seat] = self._place()
            self._lobby.log(f"{self.player.name} sat down at {room}")
        self._attendances = [attendance for attendance in self._attendances if attendance.valid]
        self._attendances.append(Attendance(self._lobby, room, self.player))
        return self._attendances[-1]

    def _become(self, player: Player) -> bool:
        lobby = self._lobby
        seated = any(room.seat_of(player.id) is not None for room in lobby.rooms.values())
        if not seated and not (lobby.store.players / player.id).is_dir():
            return False
        self.player = player
        lobby.log(f"{player.name} is {player.id[:14]} again")
        lobby.changed()
        return True

    def _place(self) -> Place:
        return Place(player=self.player.id, name=self.player.name)

    def _can_see(self, room: Room) -> bool:
        return (room.listed and room.attended) or room.seat_of(self.player.id) is not None

    def _own_rooms(self) -> list[Room]:
        rooms = self._lobby.rooms.values()
        return [room for room in rooms if room.seat_of(self.player.id) is not None]

    def _check_room_for_a_table(self) -> None:
        if len(self._own_rooms()) >= self.limits.tables:
            most = counted(self.limits.tables, "table")
            raise Refusal(f"You can sit at {most} at most. Give up a seat in the lobby first")

    def _unlike_others(self, player: Player) -> str:
        """Anyone can log in under any name, so a second Ann is told apart from the first."""
        others = [each.player for each in self._lobby.visitors if each.player.id != player.id]
        taken = {other.name.casefold() for other in others} | {YOU.casefold(), "computer"}
        name, number = player.name, 1
        while name.casefold() in taken:
            number += 1
            name = f"{player.name[: LONGEST_NAME - 7]} ({number})"
        return name
