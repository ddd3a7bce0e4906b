"""Every room and everyone who is connected. It saves each change, and tells whom it concerns."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from contextvars import Context
from functools import partial
from pathlib import Path

from cardtable.engine.match import Match
from cardtable.engine.refusal import Refusal
from cardtable.engine.result import headline
from cardtable.engine.seats import SeatState, folded, names
from cardtable.engine.text import counted, listed
from cardtable.lobby import clocks, codes, stored
from cardtable.lobby.chat import Chat, ChatLimits
from cardtable.lobby.ledger import Entry
from cardtable.lobby.limits import Limits, TokenBuckets
from cardtable.lobby.listing import ListedTable, on_show
from cardtable.lobby.log import Tell
from cardtable.lobby.players import Login, Notice, forget_old_guests
from cardtable.lobby.room import Room
from cardtable.lobby.roster import Roster
from cardtable.lobby.store import Store, game_id
from cardtable.storage import files
from cardtable.table.seating import Clock, Place
from cardtable.table.table import Table

MOST_RESULTS = 200
"""The latest games of a room, which make its score."""
_NEWS_EVERY = 0.2
_FILING_TIME = 0.2
"""Seconds for which one tidying replays games. The rest wait for a visitor, or the next time."""


class Lobby:
    def __init__(
        self,
        folder: Path,
        limits: Limits,
        log: Tell,
        pool: Executor | None,
        clock: Clock = time.monotonic,
    ) -> None:
        self.limits = limits
        self.log = log
        self.pool = pool
        self.clock = clock
        self.store = Store(folder, limits.finished_games, log)
        self.roster = Roster(folder, self.store.writer, log)
        self.rooms = {room.code: room for room in self.store.rooms(clock)}
        self.visitors: list[Login] = []
        self.chat = Chat()
        self.watchers: list[Callable[[], object]] = []
        """The lobbies that are on someone's screen."""
        self.line_for: Callable[[str], str] = lambda code: code
        """What to send a friend, for the table with this code."""
        self.chat_limits = ChatLimits(limits, clock)
        self.guesses = TokenBuckets(limits.wrong_codes / 60, limits.wrong_codes, clock)
        self.nudges = TokenBuckets(limits.nudges / 60, 1, clock)
        self._on_show: list[ListedTable] | None = None
        self._news: asyncio.TimerHandle | None = None
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._last: dict[str, tuple[Match, bool, bool]] = {}
        """Each table's match, whether it was over, and whether a rematch had been asked for."""

    def unused_code(self) -> str:
        """Nor that of a damaged file, which must not be written over."""
        while (code := codes.new_code(codes.TABLE)) in self.rooms or self.store.has(code):
            pass
        return code

    def has_free_seat(self, code: str) -> bool:
        return code in self.rooms and bool(self.rooms[code].seating.free)

    def name_of(self, player: str) -> str:
        """A key's one name. Empty for a newcomer."""
        return self.roster.name_of(player)

    def name_is_free(self, name: str, player: str = "") -> bool:
        """Whether it is nobody's, or only this player's."""
        return folded(name) not in self.names_taken(but=player)

    def names_taken(self, but: str) -> set[str]:
        """Folded: those of keys, and of guests for as long as they stay."""
        others = [each.player for each in self.visitors if each.player.id != but]
        return self.roster.taken(but) | {folded(each.name) for each in others}

    def rooms_of(self, player: str) -> list[Room]:
        return [room for room in self.rooms.values() if room.seating.seat_of(player) is not None]

    def on_show(self) -> list[ListedTable]:
        """The listed tables, worked out once for all who look."""
        if self._on_show is None:
            self._on_show = on_show(self.rooms.values())
        return self._on_show

    def unshelve(self, room: Room) -> Room:
        """Replay a room's game from its file, if nobody has needed it since the server started."""
        if shelved := room.shelved:
            try:
                match = self.store.match(room)
            except stored.Unreadable as reason:
                self.store.skip(room.code, reason)
                del self.rooms[room.code]
                self.changed()
                raise Refusal(f"That table can't be opened: {reason}") from None
            self._last[room.code] = match, match.outcome is not None, False
            self._lay(room, match)
            if shelved.unfiled:
                self._file(room)
        return room

    def start(self, room: Room) -> None:
        self._lay(room, room.deal()).changed()
        self.update(room)

    def update(self, room: Room) -> None:
        """After any change of seats: save the room, and tell everyone."""
        if self.rooms.get(room.code) is not room:
            return
        if not room.seating.people:
            self.close(room)
            return
        room.used = time.time()
        self.store.save(room)
        self.tick(room)
        self.changed()

    def tick(self, room: Room) -> None:
        """Bring a room's clocks and screens up to date."""
        if room.table:
            room.table.start_clocks()
        self._set_timer(room)
        for watcher in tuple(room.watchers):
            watcher()
        if room.table:
            room.table.wake()

    def give_up(self, room: Room, player: str) -> None:
        """Leave a room for good. In a game under way, a computer plays on."""
        seat = self.unshelve(room).seating.seat_of(player)
        assert seat is not None
        room.terminals = {
            token: each for token, each in room.terminals.items() if each.id != player
        }
        if room.table:
            room.table.replace(seat, SeatState.GIVEN_UP)
        else:
            room.seating.places[seat] = Place()
        self.update(room)

    def make_room_for(self, player: str) -> None:
        """Refuse one table too many, unless a seat at a finished game can make way for it."""
        rooms = self.rooms_of(player)
        if len(rooms) < self.limits.tables:
            return
        done = [room for room in rooms if room.over and not room.has(player)]
        if not done:
            most = counted(self.limits.tables, "table")
            raise Refusal(f"You can sit at {most} at most. Give up a seat in the lobby first")
        self.give_up(min(done, key=lambda room: room.used), player)

    def put_out(self, player: str) -> None:
        for room in self.rooms_of(player):
            with suppress(Refusal):
                self.give_up(room, player)
        self.roster.forget(player)

    def close(self, room: Room) -> None:
        del self.rooms[room.code]
        self._last.pop(room.code, None)
        room.terminals.clear()
        if room.table:
            room.table.close()
        self.store.remove(room)
        self.log(f"{room} closed")
        self.tick(room)
        self.changed()

    def tell(self, player: str, notice: Notice) -> bool:
        """Show this on each of a player's terminals. False if they have none."""
        tells = [each.tell for each in self.visitors if each.player.id == player and each.tell]
        for tell in tells:
            tell(notice)
        return bool(tells)

    def tell_absent(self, room: Room, text: str) -> None:
        """Reach those who have a seat in a room, and are elsewhere on the server."""
        for seat in set(room.seating.people) - set(room.here):
            self.tell(room.seating[seat].player, Notice(text, bell=True))

    def changed(self) -> None:
        """Tell the lobbies, though not for each of a crowd of arrivals."""
        self._on_show = None
        if self.watchers and not self._news:
            loop = asyncio.get_running_loop()
            self._news = loop.call_later(_NEWS_EVERY, self._tell_lobbies, context=Context())

    def tidy(self) -> None:
        """File the results that a crash left, and forget what nobody has come back for."""
        until = time.monotonic() + _FILING_TIME
        for room in tuple(self.rooms.values()):
            if room.shelved and room.shelved.unfiled and time.monotonic() < until:
                with suppress(Refusal):
                    self.unshelve(room)
        for room in [room for room in self.rooms.values() if room.expired]:
            self.close(room)
        keep = {place.player for room in self.rooms.values() for place in room.seating}
        keep |= {visitor.player.id for visitor in self.visitors}
        files.DISK.submit(forget_old_guests, self.store.players, keep)
        self.roster.tidy(keep)
        for buckets in (self.guesses, self.nudges, self.chat_limits.buckets):
            buckets.tidy()

    def _tell_lobbies(self) -> None:
        self._news = None
        for watcher in tuple(self.watchers):
            watcher()

    def _set_timer(self, room: Room) -> None:
        if timer := self._timers.pop(room.code, None):
            timer.cancel()
        if wait := clocks.advance(room, self.limits):
            later = asyncio.get_running_loop().call_later
            self._timers[room.code] = later(wait, self.tick, room, context=Context())

    def _lay(self, room: Room, match: Match) -> Table:
        room.shelved = None
        room.table = Table(
            match,
            partial(self._keep, room),
            hints=room.terms.hints,
            quick_passes=room.terms.quick_passes,
            pool=self.pool,
            seating=room.seating,
        )
        return room.table

    def _keep(self, room: Room, match: Match) -> None:
        """After every move, and every wish for a rematch."""
        assert room.table
        called = names(match.header.seats)
        title = match.game.title
        agreed = room.table.agreed
        was = self._last.get(room.code)
        now = (match, room.over, bool(agreed))
        self._last[room.code] = now
        room.used = time.time()
        if not was or was[0] is not match:
            self.log(f"{room} started: {listed(called)}")
            self.tell_absent(room, f"Your game of {title} has started. It is in the lobby")
        elif match.outcome and not was[1]:
            self.log(f"{room} finished: {headline(match.outcome, called)}")
            self._file(room)
            self._send_result(room, headline(match.outcome, called))
        elif agreed and not was[2]:
            who = called[min(agreed)]
            self.tell_absent(room, f"{who} asks for a rematch at {title}. It is in the lobby")
        for seat in room.here:
            room.seating[seat].seen = len(match.played)
        self.store.save(room)
        self._set_timer(room)
        if was != now:
            for watcher in tuple(room.watchers):
                watcher()
        # The lobby tells those who have stepped away whether it is their move.
        if was != now or len(room.here) < len(room.seating.people):
            self.changed()

    def _file(self, room: Room) -> None:
        if not room.table or not (outcome := room.table.match.outcome):
            return
        header = room.table.match.header
        players = tuple(place.player for place in room.seating)
        name = game_id(header)
        aided = bool(header.used or header.stood_in)
        entry = Entry(name, room.used, room.game, players, header.seats, outcome, aided)
        room.results = [*[each for each in room.results if each.id != name], entry][-MOST_RESULTS:]
        self.store.file_result(room, entry, room.table.match.to_text())
        self.store.save(room)

    def _send_result(self, room: Room, result: str) -> None:
        """To those who missed the end: now, or when they next come."""
        assert room.table
        for seat in set(room.seating.people) - set(room.here):
            place = room.seating[seat]
            text = f"Your game of {room.table.match.game.title} ended while you were away: {result}"
            if place.played_for:
                text += f". A computer made {counted(place.played_for, 'move')} for you"
            place.played_for = 0
            place.seen = len(room.table.match.played)
            if not self.tell(place.player, Notice(text)):
                self.roster.leave_news(place.player, text)
