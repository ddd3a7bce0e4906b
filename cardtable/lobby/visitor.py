"""All that one connection can do in the lobby. Its screens have this, and never a table."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from cardtable.engine.options import Options
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import LONGEST_NAME, Seat, folded, person
from cardtable.engine.text import counted, plain, quoted
from cardtable.lobby import codes, ledger
from cardtable.lobby.attendance import Attendance
from cardtable.lobby.listing import ListedTable, Presence, is_shown, listing
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.players import Login, Notice, Player, guest
from cardtable.lobby.room import Room, Terms
from cardtable.lobby.talk import Talk
from cardtable.storage import files
from cardtable.storage.standings import Standings, standings
from cardtable.table.seating import Place, Seating


class Visitor:
    def __init__(self, lobby: Lobby, player: Player, address: str) -> None:
        """A key that has been here before keeps its name, whatever it logs in as."""
        self._lobby = lobby
        self._address = address
        self._attendances: list[Attendance] = []
        self._watcher: Callable[[], object] | None = None
        self.limits = lobby.limits
        self.twin = next((v.player.name for v in lobby.visitors if v.player.id == player.id), "")
        """The name under which the same key was already here, if it was."""
        name = lobby.name_of(player.id) or self._unlike_others(player)
        if not player.private_code:
            lobby.roster.name(player.id, name)
        self._login = Login(player._replace(name=name))
        self.talk = Talk(lobby, self.player)
        lobby.visitors.append(self._login)
        lobby.changed()

    @property
    def player(self) -> Player:
        return self._login.player

    @property
    def doing(self) -> str:
        return self._login.doing

    @property
    def folder(self) -> Path:
        return self._lobby.store.players / self.player.id

    def leave(self) -> None:
        """The connection has ended."""
        self.watch(None)
        self.talk.watch(None)
        self._lobby.visitors.remove(self._login)
        for attendance in self._attendances:
            attendance.close()
        self._lobby.changed()

    def watch(self, watcher: Callable[[], object] | None) -> None:
        """Call `watcher` when the lobby changes. It is called from outside this session."""
        if self._watcher:
            self._lobby.watchers.remove(self._watcher)
        self._watcher = watcher
        if watcher:
            self._lobby.watchers.append(watcher)

    def listen(self, tell: Callable[[Notice], object]) -> None:
        """Give `tell` each notice, from outside this session, starting with those left for them."""
        self._login.tell = tell
        for text in self._lobby.roster.take_news(self.player.id):
            tell(Notice(text))

    def now_doing(self, doing: str) -> None:
        if doing != self.doing:
            self._login.doing = doing
            self._lobby.changed()

    def rename(self, typed: str) -> None:
        """A game that has been dealt keeps the old name."""
        lobby = self._lobby
        name = person(" ".join(plain(typed).split())).name
        if not lobby.name_is_free(name, self.player.id):
            raise Refusal(f"The name {quoted(name)} is taken")
        lobby.log(f"{self.player.name} is now called {name}")
        if not self.player.private_code:
            lobby.roster.name(self.player.id, name)
        for login in lobby.visitors:
            if login.player.id == self.player.id:
                login.player = login.player._replace(name=name)
        self.talk.player = self.player
        lobby.changed()

    def company(self) -> list[Presence]:
        """Everyone who is connected, once each, starting with this player."""
        latest = {
            each.player.id: each for each in (self._login, *self._lobby.visitors, self._login)
        }
        return [Presence(player, each.player.name, each.doing) for player, each in latest.items()]

    def listings(self) -> list[ListedTable]:
        """This player's own tables, and then the listed ones."""
        me = self.player.id
        own = {room.code: listing(room, me) for room in self._lobby.rooms_of(me)}
        return [*own.values(), *[each for each in self._lobby.on_show() if each.code not in own]]

    def suggestion(self) -> ListedTable | None:
        """A table that is waiting for this player, or else for anyone to join its host."""
        wanting = (t for t in self.listings() if t.free and t.mine is None and t.host is not None)
        own = (t for t in self.listings() if t.my_move or (t.rematch and t.mine is not None))
        return next(own, next(wanting, None))

    def standings(self, *, tonight: bool) -> Standings:
        """Of every shared game on the server. It waits for the disk, so call it in a thread."""
        try:
            entries = files.DISK.submit(self._lobby.store.ledger.entries).result()
        except OSError as error:
            raise Refusal(f"The standings can't be read: {files.why(error)}") from None
        games = ledger.tonight(entries, time.time()) if tonight else entries
        return standings(ledger.told_apart(each.counted(self._lobby.name_of)) for each in games)

    def interrupted(self) -> str | None:
        """The code of the table that this player was last at, unless they left it on purpose."""
        me = self.player.id
        rooms = [
            room
            for room in self._lobby.rooms_of(me)
            if any(place.player == me and not place.parked for place in room.seating)
        ]
        return max(rooms, key=lambda room: room.used).code if rooms else None

    def open(self, game: str, others: Sequence[str], options: Options, terms: Terms) -> Attendance:
        """`others` has a computer's level, or "" for a free seat."""
        lobby = self._lobby
        me = self.player
        seating = Seating([Place.of(Seat(me.name), me.id)], lobby.clock)
        room = Room(lobby.unused_code(), game, options, seating, terms.check())
        room.change_game(game, ["", *others], options, me.id)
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

    def enter(self, code: str) -> Attendance | None:
        """A table's code leads to it. A private code makes this the guest it was shown to."""
        lobby = self._lobby
        code = codes.read(code)
        guesses = lobby.guesses[self._address], lobby.guesses[self.player.id]
        # Before looking, or a refusal would still tell a right guess from a wrong one.
        if wait := max(each.wait(1) for each in guesses):
            raise Refusal(f"Too many wrong codes. Try again in {int(wait) + 1} s")
        if room := lobby.rooms.get(code):
            return self._attend(room, sit=bool(room.seating.free))
        if len(code) == codes.PRIVATE and self._become(guest(self.player.name, code)):
            return None
        for each in guesses:
            each.spend(1)
        lobby.log(f"{self.player.name} at {self._address} gave a wrong code")
        raise Refusal(f"No {'guest' if len(code) == codes.PRIVATE else 'table'} has that code")

    def give_up(self, code: str) -> None:
        """Leave a table for good. In a game under way, a computer plays on."""
        room = self._lobby.rooms.get(code)
        if room is None or room.seating.seat_of(self.player.id) is None:
            raise Refusal("You have no seat at that table")
        self._lobby.log(f"{self.player.name} gave up a seat at {room}")
        self._lobby.give_up(room, self.player.id)

    def _attend(self, room: Room, sit: bool) -> Attendance:
        sit = sit and room.seating.seat_of(self.player.id) is None
        if sit and not room.seating.free:
            raise Refusal("The last seat has just been taken")
        if sit:
            self._lobby.make_room_for(self.player.id)
        attendance = Attendance(self._lobby, room, self.player)
        self._attendances = [*[each for each in self._attendances if not each.void], attendance]
        if sit:
            attendance.sit()
        return attendance

    def _become(self, player: Player) -> bool:
        lobby = self._lobby
        if not lobby.rooms_of(player.id) and not (lobby.store.players / player.id).is_dir():
            return False
        self._login.player = self.talk.player = player
        lobby.log(f"{player.name} is {player.id[:14]} again")
        lobby.changed()
        if self._login.tell:
            self.listen(self._login.tell)
        return True

    def _unlike_others(self, player: Player) -> str:
        """Anyone can log in under any name, so a second Ann is told apart from the first."""
        name = player.name
        number = 1
        taken = self._lobby.names_taken(but=player.id)
        while folded(name) in taken:
            number += 1
            name = f"{player.name[: LONGEST_NAME - 7]} ({number})"
        return name
