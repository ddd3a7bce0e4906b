"""Every shared table and everyone who is connected: the state behind the lobby."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextvars import Context
from pathlib import Path
from typing import TYPE_CHECKING

from cardtable.engine.match import Match
from cardtable.engine.result import headline
from cardtable.engine.seats import names
from cardtable.engine.text import listed
from cardtable.lobby import codes
from cardtable.lobby.limits import Limits, TokenBuckets
from cardtable.lobby.log import Tell
from cardtable.lobby.players import KEPT_FOR, forget_old_guests
from cardtable.lobby.room import Room
from cardtable.lobby.store import Store
from cardtable.storage import files
from cardtable.table.table import Table

if TYPE_CHECKING:
    from cardtable.lobby.visitor import Visitor

WAITS_FOR = 86400
"""Seconds for which a table that has not started is kept with nobody at it."""
_NEWS_EVERY = 0.2


class Lobby:
    def __init__(self, folder: Path, limits: Limits, log: Tell, pool: Executor | None) -> None:
        self.limits = limits
        self.log = log
        self.pool = pool
        self.store = Store(folder, limits.finished_games, log)
        self.rooms: dict[str, Room] = {}
        self.visitors: list[Visitor] = []
        self.watchers: list[Callable[[], object]] = []
        """The lobbies that are on someone's screen."""
        self.guesses = TokenBuckets(limits.wrong_codes / 60, limits.wrong_codes)
        self._news: asyncio.TimerHandle | None = None
        self._last: dict[str, tuple[Match, bool]] = {}
        for room, match, stand_ins, results in self.store.load():
            self.rooms[room.code] = room
            room.take_attendance()
            if match and match.outcome:
                self.store.file_result(room, match)
                self.close(room)
            elif match:
                table = self._lay(room, match)
                table.stand_ins, table.results = stand_ins, results

    def unused_code(self) -> str:
        while (code := codes.new_code(codes.TABLE)) in self.rooms:
            pass
        return code

    def update(self, room: Room) -> None:
        """After any change of seats: deal if the table is full, save it, and tell everyone."""
        if self.rooms.get(room.code) is not room:
            return
        room.used = time.time()
        room.take_attendance()
        if not room.people or (room.over and not room.attended):
            self.close(room)
        elif not room.table and not any(place.free for place in room.places):
            self._lay(room, room.deal()).changed()
        else:
            self.store.save(room)
        self.wake(room)

    def wake(self, room: Room) -> None:
        for watcher in tuple(room.watchers):
            watcher()
        if room.table and room.table.watchers:
            room.table.wake()
        self.changed()

    def close(self, room: Room) -> None:
        del self.rooms[room.code]
        self._last.pop(room.code, None)
        self.store.remove(room)
        self.log(f"{room} closed")

    def changed(self) -> None:
        """Tell the lobbies, though not for each of a crowd of arrivals."""
        if self.watchers and not self._news:
            loop = asyncio.get_running_loop()
            self._news = loop.call_later(_NEWS_EVERY, self._tell_lobbies, context=Context())

    def tidy(self) -> None:
        """Forget what nobody has come back for."""
        for room in tuple(self.rooms.values()):
            if not room.attended and time.time() - room.used > (
                KEPT_FOR if room.table else WAITS_FOR
            ):
                self.close(room)
                self.wake(room)
        keep = {place.player for room in self.rooms.values() for place in room.places}
        keep |= {visitor.player.id for visitor in self.visitors}
        files.DISK.submit(forget_old_guests, self.store.players, keep)
        self.guesses.tidy()

    def _tell_lobbies(self) -> None:
        self._news = None
        for watcher in tuple(self.watchers):
            watcher()

    def _lay(self, room: Room, match: Match) -> Table:
        if match.played:
            self._last[room.code] = match, False
        return room.lay(match, lambda match: self._keep(room, match), self.pool)

    def _keep(self, room: Room, match: Match) -> None:
        """After every move."""
        if self.rooms.get(room.code) is not room:
            return  # Spectators may stay on at a table that has closed.
        now, called = (match, room.over), names(match.header.seats)
        is_news, self._last[room.code] = self._last.get(room.code) != now, now
        room.used = time.time()
        room.take_attendance()
        self.store.save(room)
        if is_news and match.outcome:
            self.store.file_result(room, match)
            self.log(f"{room} finished: {headline(match.outcome, called)}")
        elif is_news:
            self.log(f"{room} started: {listed(called)}")
        # The lobby tells those who have stepped away whether it is their move.
        if is_news or room.missed:
            self.changed()
