"""All that one connection can do in the club. Its screens have this, and never a table."""

from collections.abc import Callable, Sequence
from pathlib import Path

from cardtable.engine.options import Options
from cardtable.engine.refusal import Refusal, counted
from cardtable.engine.seats import LONGEST_NAME, YOU, read_level
from cardtable.games import find
from cardtable.ssh.club import codes
from cardtable.ssh.club.club import Club
from cardtable.ssh.club.listing import Listing, Presence, listing
from cardtable.ssh.club.players import Player, guest
from cardtable.ssh.club.room import STAND_IN, Place, Room
from cardtable.ssh.club.ticket import Ticket


class Visitor:
    def __init__(self, club: Club, player: Player, address: str) -> None:
        self._club, self._address = club, address
        self._tickets: list[Ticket] = []
        self._watcher: Callable[[], object] | None = None
        self.limits = club.limits
        self.player = player._replace(name=self._unlike_others(player))
        self.twin = next((v.player.name for v in club.visitors if v.player.id == player.id), "")
        """The name under which the same key was already here, if it was."""
        self.doing = ""
        club.visitors.append(self)
        club.changed()

    @property
    def folder(self) -> Path:
        return self._club.store.players / self.player.id

    def leave(self) -> None:
        """The connection has ended."""
        self.watch(None)
        for ticket in self._tickets:
            ticket.close()
        self._club.visitors.remove(self)
        self._club.changed()

    def watch(self, watcher: Callable[[], object] | None) -> None:
        """Call `watcher` when the lobby changes. It is called from outside this session."""
        if self._watcher:
            self._club.watchers.remove(self._watcher)
        self._watcher = watcher
        if watcher:
            self._club.watchers.append(watcher)

    def now_doing(self, doing: str) -> None:
        if doing != self.doing:
            self.doing = doing
            self._club.changed()

    def company(self) -> list[Presence]:
        """Everyone who is connected, once each, starting with this player."""
        latest = {each.player.id: each for each in (self, *self._club.visitors, self)}
        return [Presence(each.player.name, each.doing, each is self) for each in latest.values()]

    def listings(self) -> list[Listing]:
        """This player's own tables, and the listed ones at which somebody is."""
        me, rooms = self.player.id, self._club.rooms.values()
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
        club, rules = self._club, find(game)
        settled = rules.settle(1 + len(others), options)
        self._check_room_for_a_table()
        if len(club.rooms) >= self.limits.all_tables:
            raise Refusal(f"The server is at its limit of {counted(len(club.rooms), 'table')}")
        places = [self._place(), *[Place(level and read_level(level)) for level in others]]
        room = Room(club.unused_code(), rules.name(), settled, places, listed, hints)
        club.rooms[room.code] = room
        club.log(f"{self.player.name} opened {room}")
        return room.code

    def attend(self, code: str, *, sit: bool = False) -> Ticket:
        """Go to a table that the lobby shows: to one's own seat, to a free one, or to watch."""
        room = self._club.rooms.get(code)
        if room is None or not self._can_see(room):
            raise Refusal("That table has closed")
        return self._attend(room, sit)

    def again(self, ticket: Ticket) -> Ticket:
        """Another ticket for the same table, for the screen that takes over from this one's."""
        if ticket.void:
            raise Refusal("That table has closed")
        return self._attend(self._club.rooms[ticket.listing.code], sit=False)

    def enter(self, code: str) -> Ticket | None:
        """A table's code leads to it. A private code makes this the guest it was shown to."""
        club = self._club
        guesses = club.guesses[self._address], club.guesses[self.player.id]
        # Before looking, or a refusal would still tell a right guess from a wrong one.
        if wait := max(each.wait(1) for each in guesses):
            raise Refusal(f"Too many wrong codes. Try again in {int(wait) + 1} s")
        if room := club.rooms.get(code):
            return self._attend(room, sit=any(place.free for place in room.places))
        if len(code) == codes.PRIVATE and self._become(guest(self.player.name, code)):
            return None
        for each in guesses:
            each.spend(1)
        club.log(f"{self.player.name} at {self._address} gave a wrong code")
        raise Refusal(f"No {'guest' if len(code) > codes.TABLE else 'table'} has that code")

    def give_up(self, code: str) -> None:
        """Leave a table for good. In a game under way, a computer plays on."""
        room = self._club.rooms.get(code)
        if room is None or (seat := room.seat_of(self.player.id)) is None:
            raise Refusal("You have no seat at that table")
        self._club.log(f"{self.player.name} gave up a seat at {room}")
        if room.table:
            room.places[seat].given_up = True
            room.table.stand_in(seat, STAND_IN)
        else:
            room.places[seat] = Place()
        self._club.update(room)

    def _attend(self, room: Room, sit: bool) -> Ticket:
        if sit and room.seat_of(self.player.id) is None:
            seat = next((at for at, place in enumerate(room.places) if place.free), None)
            if seat is None:
                raise Refusal("The last seat has just been taken")
            self._check_room_for_a_table()
            room.places[seat] = self._place()
            self._club.log(f"{self.player.name} sat down at {room}")
        self._tickets = [ticket for ticket in self._tickets if ticket.valid]
        self._tickets.append(Ticket(self._club, room, self.player))
        return self._tickets[-1]

    def _become(self, player: Player) -> bool:
        club = self._club
        seated = any(room.seat_of(player.id) is not None for room in club.rooms.values())
        if not seated and not (club.store.players / player.id).is_dir():
            return False
        self.player = player
        club.log(f"{player.name} is {player.id[:14]} again")
        club.changed()
        return True

    def _place(self) -> Place:
        return Place(player=self.player.id, name=self.player.name)

    def _can_see(self, room: Room) -> bool:
        return (room.listed and room.attended) or room.seat_of(self.player.id) is not None

    def _own_rooms(self) -> list[Room]:
        rooms = self._club.rooms.values()
        return [room for room in rooms if room.seat_of(self.player.id) is not None]

    def _check_room_for_a_table(self) -> None:
        if len(self._own_rooms()) >= self.limits.tables:
            most = counted(self.limits.tables, "table")
            raise Refusal(f"You can sit at {most} at most. Give up a seat in the lobby first")

    def _unlike_others(self, player: Player) -> str:
        """Anyone can log in under any name, so a second Ann is told apart from the first."""
        others = [each.player for each in self._club.visitors if each.player.id != player.id]
        taken = {other.name.casefold() for other in others} | {YOU.casefold(), "computer"}
        name, number = player.name, 1
        while name.casefold() in taken:
            number += 1
            name = f"{player.name[: LONGEST_NAME - 7]} ({number})"
        return name
