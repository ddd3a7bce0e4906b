"""All that one connection can do in the lobby. Its screens have this, and never a table."""

import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from cardtable.engine.options import Options
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import person
from cardtable.engine.text import counted, quoted
from cardtable.lobby import codes, credentials, membership, names
from cardtable.lobby.addresses import Invitation
from cardtable.lobby.attendance import Attendance
from cardtable.lobby.codes import Code
from cardtable.lobby.listing import ListedTable, Presence, is_shown, listing
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.people import Device, Person
from cardtable.lobby.players import OWNER, Notice, Player, Visit
from cardtable.lobby.room import Room, Terms
from cardtable.lobby.talk import Talk
from cardtable.storage.tally import Tally
from cardtable.table.seating import Seating


class LinkOffer(NamedTuple):
    """A right device link or private code, which waits for a yes."""

    code: Code
    questions: list[str]


class Visitor:
    def __init__(self, lobby: Lobby, player: Player, address: str) -> None:
        """Someone who has been here before keeps their name, whatever they log in as."""
        self._lobby = lobby
        self._address = address
        self._attendances: list[Attendance] = []
        self._watcher: Callable[[], object] | None = None
        self.limits = lobby.limits
        self.visit = Visit(membership.arrive(lobby, player), self.leave)
        self.talk = Talk(lobby, self.player)
        self.is_here_twice = bool(lobby.visits_of(self.player.id))
        lobby.visitors.append(self.visit)
        self._presence_changed(self.player.id)

    @property
    def player(self) -> Player:
        return self.visit.player

    @property
    def doing(self) -> str:
        return self.visit.doing

    @property
    def folder(self) -> Path:
        return self._lobby.store.players / self.player.id

    @property
    def private_line(self) -> str:
        """What brings this person back. Empty unless this connection has a code that works."""
        code = self.player.private_code
        return self.line(code) if code and membership.opened_by(self._lobby, code) else ""

    @property
    def has_no_key(self) -> bool:
        """So a private code is what brings them back."""
        device = self.player.device
        return device is not None and device.kind is not credentials.Kind.KEY

    def line(self, code: Code) -> str:
        return self._lobby.addresses.line(code)

    def web_link(self, code: Code) -> str:
        """Empty if no page is served."""
        return self._lobby.addresses.web_link(code)

    @property
    def invitation(self) -> Invitation | None:
        """To the server as a whole, which only its owner has."""
        return self._lobby.invitation(OWNER) if self.player.id == OWNER else None

    def next_address(self) -> None:
        self._lobby.change_address(self.player.id)

    def leave(self) -> None:
        """The connection has ended. Twice does no harm."""
        lobby = self._lobby
        self.watch(None)
        self.talk.watch(None)
        if self.visit not in lobby.visitors:
            return
        lobby.people.see(self._person(), lobby.now())
        lobby.visitors.remove(self.visit)
        for attendance in self._attendances:
            attendance.close()
        self._presence_changed(self.player.id)

    def watch(self, watcher: Callable[[], object] | None) -> None:
        """Call `watcher` when the lobby changes. It is called from outside this session."""
        if self._watcher:
            self._lobby.watchers.remove(self._watcher)
        self._watcher = watcher
        if watcher:
            self._lobby.watchers.append(watcher)

    def listen(self, tell: Callable[[Notice], object]) -> None:
        """Give `tell` each notice, from outside this session, starting with those left for them."""
        self.visit.tell = tell
        for text in self._lobby.people.take_news(self.player.id):
            tell(Notice(text))

    def now_doing(self, doing: str) -> None:
        if doing != self.doing and self.visit in self._lobby.visitors:
            self.visit.doing = doing
            self._presence_changed(self.player.id)

    def rename(self, typed: str) -> None:
        """A game that has been dealt keeps the old name."""
        lobby = self._lobby
        if codes.without_words(typed) != typed:
            raise Refusal("That looks like a code, not a name")
        name = person(names.cleaned(typed)).name
        if not lobby.name_is_free(name, self.player.id):
            raise Refusal(f"The name {quoted(name)} is taken, or looks like one that is")
        lobby.log(f"{self.player.name} is now called {name}")
        lobby.people.give_name(self._person(), name)
        for visit in lobby.visits_of(self.player.id):
            visit.player = visit.player._replace(name=name)
        self.talk.player = self.player
        lobby.changed()

    def company(self) -> list[Presence]:
        """Everyone who is connected, once each, starting with this player."""
        me = self.player.id
        others = {visit.player.id: visit for visit in self._lobby.visitors if visit.player.id != me}
        visits = [self.visit, *others.values()]
        return [Presence(visit.player.id, visit.player.name, visit.doing) for visit in visits]

    def listings(self) -> list[ListedTable]:
        """This player's own tables, and then the listed ones."""
        me = self.player.id
        own = {room.code: listing(room, me) for room in self._lobby.rooms_of(me)}
        barred = {room.code for room in self._lobby.rooms.values() if me in room.sent_out}
        others = [each for each in self._lobby.on_show() if each.code not in own]
        return [*own.values(), *[each for each in others if each.code not in barred]]

    def suggestion(self) -> ListedTable | None:
        """A table at which it is this player's move, or else one at which people are waiting."""
        tables = self.listings()
        my_move = [table for table in tables if table.my_move]
        rematch = [table for table in tables if table.is_mine and table.rematch]
        undealt = [table for table in tables if table.waiting_here and not table.started]
        waiting = [table for table in undealt if table.is_mine or table.free]
        return next(iter([*my_move, *rematch, *waiting]), None)

    async def standings(self, *, tonight: bool) -> Tally:
        """Of every shared game on the server."""
        return await self._lobby.scores.tally(tonight=tonight)

    def interrupted(self) -> str | None:
        """The code of the table that this player was last at, unless they left it on purpose."""
        me = self.player.id
        rooms = [room for room in self._lobby.rooms_of(me) if _was_cut_off(room, me)]
        return max(rooms, key=lambda room: room.used.uptime).code if rooms else None

    def open(
        self, game: str, others: Sequence[str], options: Options, terms: Terms, *, sit: bool = True
    ) -> Attendance:
        """`others` has a computer's level, or "" for a free seat, for each seat after the first."""
        lobby = self._lobby
        me = self.player
        self._check_connected()
        room = Room(
            id=secrets.token_hex(8),
            code=lobby.unused_code(),
            game=game,
            options=options,
            seating=Seating([], lobby.clock),
            used=lobby.now(),
            terms=terms.check(),
            opener=me.id,
        )
        room.change_game(game, ["", *others], options)
        if sit:
            room.sit(me)
        lobby.make_room_for(me.id)
        if len(lobby.rooms) >= self.limits.all_tables:
            raise Refusal(f"The server is at its limit of {counted(len(lobby.rooms), 'table')}")
        lobby.rooms[room.code] = room
        lobby.log(f"{me.name} opened {room}")
        attendance = self._attend(room, sit=False)
        if not room.seating.free:
            lobby.start(room)
        return attendance

    def attend(self, code: str, *, sit: bool = False) -> Attendance:
        """Go to a table that the lobby shows: to one's own seat, to a free one, or to watch."""
        room = self._lobby.rooms.get(code)
        if room is None or not (is_shown(room) or room in self._lobby.rooms_of(self.player.id)):
            raise Refusal("That table has closed")
        return self._attend(room, sit)

    def enter(self, typed: str) -> Attendance | LinkOffer | None:
        """A table's code leads to it. A private code makes this its person, and gives None."""
        lobby = self._lobby
        self._check_connected()
        lobby.check_guesses(self._address, self.player.id)
        code = codes.read_pasted(typed)
        if code and (room := lobby.rooms.get(code.table)):
            return self._attend(room, sit=bool(room.seating.free) and room.opener != self.player.id)
        if code and code.is_private and self._opens_a_person(code):
            if membership.needs_a_yes(lobby, self.player, code):
                return LinkOffer(code, membership.link_questions(lobby, self.player, code))
            player = membership.come_back(lobby, self.player, code)
            self._step_out()
            self._step_in(player)
            return None
        lobby.guesses[self._address].spend(1)
        lobby.guesses[self.player.id].spend(1)
        lobby.log(f"{self.player.name} at {self._address} gave a wrong code")
        if code and code.kind is codes.Kind.LINK:
            raise Refusal(membership.LINK_ENDED)
        if code and code.is_private:
            raise Refusal("No guest has that code")
        raise Refusal("No table has that code. It may have closed")

    def give_up(self, code: str) -> None:
        """Leave a table for good. In a game under way, a computer plays on."""
        self._check_connected()
        room = self._lobby.rooms.get(code)
        if room is None or not room.belongs_to(self.player.id):
            raise Refusal("You have no seat at that table")
        self._lobby.log(f"{self.player.name} gave up a seat at {room}")
        self._lobby.give_up(room, self.player.id)

    def _attend(self, room: Room, sit: bool) -> Attendance:
        self._check_connected()
        if self.player.id in room.sent_out:
            raise Refusal("That table's host has sent you out")
        sit = sit and room.seating.seat_of(self.player.id) is None
        if sit and not room.seating.free:
            raise Refusal("The last seat has just been taken")
        if sit and not room.belongs_to(self.player.id):
            self._lobby.make_room_for(self.player.id)
        attendance = Attendance(self._lobby, room, self.player)
        self._attendances = [each for each in self._attendances if not each.void]
        self._attendances.append(attendance)
        if sit:
            attendance.sit()
        return attendance

    # Devices

    def devices(self) -> list[Device]:
        """This one, and then the others, the latest used first."""
        mine = self.player.device.id if self.player.device else ""
        devices = self._person().devices.values()
        return sorted(devices, key=lambda device: (device.credential.id != mine, -device.used))

    def new_link(self) -> Code:
        return membership.new_link(self._lobby, self._person())

    def accept_link(self, offer: LinkOffer) -> None:
        """Become the link's person, for good."""
        self._check_connected()
        player = self.player
        # Out of the lobby meanwhile, or this connection would be ended with the person's others.
        self._step_out()
        try:
            player = membership.use_link(self._lobby, player, offer.code)
        finally:
            self._step_in(player)

    def new_private_code(self) -> Code:
        """For a browser, since the server has only a hash of the code that it was first shown."""
        lobby = self._lobby
        me = self._person()
        lobby.people.check_room_for_devices(me, 1)
        code = codes.new(codes.Kind.PRIVATE)
        lobby.people.use_device(me, credentials.private_code(code), lobby.now().date)
        self.visit.player = self.player._replace(private_code=code)
        return code

    def drop_device(self, credential_id: str) -> None:
        me = self._person()
        if self.player.device and self.player.device.id == credential_id:
            raise Refusal("You are using that device. Drop it from another")
        if credential_id not in me.devices:
            raise Refusal("That device has been dropped already")
        membership.drop_device(self._lobby, me, me.devices[credential_id].credential)

    def _opens_a_person(self, code: Code) -> bool:
        opened = membership.opened_by(self._lobby, code)
        return opened is not None and self._lobby.admits(opened, self._address)

    def _step_out(self) -> None:
        for attendance in self._attendances:
            attendance.close()
        self._lobby.visitors.remove(self.visit)
        self._presence_changed(self.player.id)

    def _step_in(self, player: Player) -> None:
        lobby = self._lobby
        was = self.player
        self.visit.player = membership.arrive(lobby, player)
        self.talk.player = self.player
        lobby.visitors.append(self.visit)
        if self.player.id != was.id:
            lobby.log(f"{was.name} is {self.player.name} now")
        self._presence_changed(self.player.id)
        if self.visit.tell:
            self.listen(self.visit.tell)

    def _presence_changed(self, person_id: str) -> None:
        doings = [visit.doing for visit in self._lobby.visits_of(person_id)]
        self._lobby.store.save_presence(person_id, max(doings, key=bool, default=None))
        self._lobby.changed()

    def _person(self) -> Person:
        self._check_connected()
        return self._lobby.people[self.player.id]

    def _check_connected(self) -> None:
        """The app of someone who has been put out may still have a few keys to handle."""
        if self.visit not in self._lobby.visitors:
            raise Refusal("You have been disconnected")


def _was_cut_off(room: Room, player: str) -> bool:
    """People come and go at a slow table, so only their move calls them back to one."""
    seat = room.seating.seat_of(player)
    if seat is None:
        return not room.started
    if room.terms.slow and seat not in room.waiting:
        return False
    return not room.seating[seat].parked
