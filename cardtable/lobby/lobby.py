"""Every room and everyone who is connected. It saves each change, and tells whom it concerns."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from contextvars import Context
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cardtable.engine.match import Match
from cardtable.engine.refusal import Refusal
from cardtable.engine.result import headline
from cardtable.engine.seats import table_names
from cardtable.engine.text import counted, listed
from cardtable.lobby import clocks, codes, rows, stored
from cardtable.lobby.addresses import Addresses, Invitation
from cardtable.lobby.chat import Chat, ChatLimits
from cardtable.lobby.limits import Limits, TokenBuckets
from cardtable.lobby.listing import ListedTable, on_show
from cardtable.lobby.log import Tell
from cardtable.lobby.people import Person
from cardtable.lobby.players import OWNER, Notice, Visit
from cardtable.lobby.results import result_of
from cardtable.lobby.room import Room
from cardtable.lobby.scores import Scores
from cardtable.lobby.store import Store
from cardtable.table.seating import Clock
from cardtable.table.table import Table

_NEWS_EVERY = 0.2
_FILING_TIME = 0.2
"""Seconds for which one tidying replays games. The rest wait for a visitor, or the next time."""


class _Stage(NamedTuple):
    """How far a table has got. The room's screens and the lobbies are told when it changes."""

    match: Match
    over: bool
    rematch_asked: bool


class Lobby:
    def __init__(
        self,
        folder: Path,
        limits: Limits,
        log: Tell,
        pool: Executor | None,
        clock: Clock = time.monotonic,
    ) -> None:
        """Raises a Refusal if the folder's database can't be used."""
        self.limits = limits
        self.log = log
        self.pool = pool
        self.clock = clock
        self.store = Store(folder, limits.finished_games, log, clock)
        self.now = self.store.time.now
        self.people = self.store.people
        self.rooms = self.store.rooms
        self.scores = Scores(self.store.db, self.people)
        self.visitors: list[Visit] = []
        self.chat = Chat()
        self.watchers: list[Callable[[], object]] = []
        """The lobbies that are on someone's screen."""
        self.chat_limits = ChatLimits(limits, clock)
        self.guesses = TokenBuckets(limits.wrong_codes / 60, limits.wrong_codes, clock)
        self.nudges = TokenBuckets(limits.nudges / 60, 1, clock)

        # The server sets these.
        self.addresses = Addresses()
        self.host_key = ""
        self.next_address: Callable[[], object] | None = None
        """Puts another of this machine's addresses into the lines, if it has several."""
        self.word_for: Callable[[str], str] = lambda code: code
        """The invitation to the table with this code, or with none to the server."""
        self.admits: Callable[[Person, str], bool] = lambda person, address: True
        """Whether this person's devices may come in from that address."""
        self.hang_up: Callable[[Visit, str], object] = lambda visit, reason: None

        self._on_show: list[ListedTable] | None = None
        self._news: asyncio.TimerHandle | None = None
        self._timers: dict[Room, asyncio.TimerHandle] = {}
        self._stages: dict[Room, _Stage] = {}

    def stop(self) -> None:
        """Nothing changes after this, so that the last write is the last."""
        self.scores.discard()
        for timer in self._timers.values():
            timer.cancel()
        for room in self.rooms.values():
            if room.table:
                room.table.close()
        self.store.db.close()

    def line_for(self, code: str) -> str:
        """What to send a friend, for the table with this code."""
        return self.addresses.line(self.word_for(code))

    def web_link_for(self, code: str) -> str:
        return self.addresses.web_link(self.word_for(code))

    def invitation(self, player: str, code: str = "") -> Invitation:
        """For this player to send: to the table with this code, or else to the server."""
        sent = Invitation(self.line_for(code), self.web_link_for(code), self.addresses.reach)
        if player != OWNER:
            return sent
        return sent._replace(host_key=self.host_key, has_other_addresses=bool(self.next_address))

    def change_address(self, player: str) -> None:
        if player == OWNER and self.next_address:
            self.next_address()

    def invitation_changed(self) -> None:
        self.changed()
        for room in tuple(self.rooms.values()):
            if room.watchers:
                self.tick(room)

    def unused_code(self) -> str:
        while True:
            code = codes.new(codes.Kind.TABLE).letters
            if code not in self.rooms and code not in self.store.codes_left_alone:
                return code

    def name_is_free(self, name: str, player: str | None = None) -> bool:
        """Whether it is nobody's, or only this player's."""
        return self.people.name_is_free(name, player)

    def check_guesses(self, *whose: str) -> None:
        """Before looking at a code, or a refusal would still tell a right one from a wrong one."""
        if wait := max(self.guesses[each].wait(1) for each in whose):
            raise Refusal(f"Too many wrong codes. Try again in {int(wait) + 1} s")

    def visits_of(self, player: str) -> list[Visit]:
        return [visit for visit in self.visitors if visit.player.id == player]

    def disconnect(self, visit: Visit, reason: str) -> None:
        """It can do nothing more from now on, though its app takes a moment to stop."""
        self.hang_up(visit, reason)
        visit.leave()

    def rooms_of(self, player: str) -> list[Room]:
        return [room for room in self.rooms.values() if room.belongs_to(player)]

    def on_show(self) -> list[ListedTable]:
        """The listed tables, worked out once for all who look."""
        if self._on_show is None:
            self._on_show = on_show(self.rooms.values())
        return self._on_show

    def unshelve(self, room: Room) -> Room:
        """Replay a room's game, if nobody has needed it since the server started."""
        if shelved := room.shelved:
            try:
                match = rows.replayed(room, shelved)
            except stored.Unreadable as reason:
                self.store.leave_alone(room.code, list(room.seat_holders), reason)
                del self.rooms[room.code]
                self.changed()
                raise Refusal(f"That table can't be opened: {reason}") from None
            self._stages[room] = _Stage(match, match.outcome is not None, rematch_asked=False)
            self._lay(room, match)
            if shelved.unfiled:
                self._file(room)
        return room

    def start(self, room: Room) -> None:
        room.regrouping = False
        self._lay(room, room.deal()).changed()
        self.update(room)

    def update(self, room: Room) -> None:
        """After any change of seats: save the room, and tell everyone."""
        if self.rooms.get(room.code) is not room:
            return
        if room.deserted:
            self.close(room)
            return
        room.used = self.now()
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

    def give_up(self, room: Room, player: str, *, by_choice: bool = True) -> None:
        """Leave a room for good. In a game under way, computers play on, even if nobody is left."""
        seat = self.unshelve(room).seating.seat_of(player)
        room.terminals = {
            token: each for token, each in room.terminals.items() if each.id != player
        }
        room.seating.newcomers = [each for each in room.seating.newcomers if each.player != player]
        if room.opener == player:
            room.opener = room.longest_here
        if seat is not None:
            room.vacate(seat, by_choice=by_choice)
        self.update(room)

    def send_out(self, room: Room, player: str) -> None:
        """For good. The room gets a new code and line, since they know the old ones.

        It is no longer listed, or they could find it in the lobby as someone new.
        """
        room.sent_out.add(player)
        room.terms = room.terms._replace(listed=False)
        code = self.unused_code()
        name = self.people.name_of(player) or "Someone"
        self.log(f"{name} was sent out of {room}, which has a new code")
        self.rooms[code] = self.rooms.pop(room.code)
        room.code = code
        self.give_up(room, player, by_choice=False)

    def make_room_for(self, player: str) -> None:
        """Refuse one table too many, unless a seat at a finished game can make way for it."""
        # Or one person could keep the computers busy with any number of resigned games.
        abandoned = [room for room in self.rooms.values() if room.abandoned]
        theirs = [room for room in abandoned if any(p.player == player for p in room.seating)]
        if len(theirs) >= self.limits.tables:
            raise Refusal("Computers are still finishing the games that you resigned")
        rooms = self.rooms_of(player)
        if len(rooms) < self.limits.tables:
            return
        done = [room for room in rooms if room.over and not room.has(player)]
        if not done:
            most = counted(self.limits.tables, "table")
            raise Refusal(f"You can sit at {most} at most. Give up a seat in the lobby first")
        self.give_up(min(done, key=lambda room: room.used.uptime), player)

    def free_seats_of(self, player: str) -> None:
        """Of someone who has been put out."""
        for room in self.rooms_of(player):
            with suppress(Refusal):
                self.give_up(room, player, by_choice=False)

    def close(self, room: Room) -> None:
        del self.rooms[room.code]
        self._stages.pop(room, None)
        room.terminals.clear()
        if room.table:
            room.table.close()
        self.store.remove(room)
        self.log(f"{room} closed")
        self.tick(room)
        self.changed()

    def tell(self, player: str, notice: Notice) -> bool:
        """Show this on each of a player's terminals. False if they have none."""
        tells = [visit.tell for visit in self.visits_of(player) if visit.tell]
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
        """Finish what a restart left undone, and forget what nobody has come back for."""
        self._resume_unattended_rooms()
        now = self.now()
        for room in [room for room in self.rooms.values() if room.has_expired(now)]:
            self._expire(room)
        for visit in self.visitors:
            self.people.see(self.people[visit.player.id], now)
        seated = {place.player for room in self.rooms.values() for place in room.seating}
        for person in self.people.tidy(now, keep=seated | self.store.people_left_alone):
            self.store.links.end_all_of(person)
            self.store.forget_folder(person)
        self.store.merge_folders()
        self.store.db.save_uptime()
        for buckets in (self.guesses, self.nudges, self.chat_limits.buckets):
            buckets.tidy()

    def _expire(self, room: Room) -> None:
        """Nobody can be played for at a slow table, so a loser could void a game by stopping."""
        people = room.seating.people
        stopped = [room.seating[seat].player for seat in people if seat in room.waiting]
        if not (room.terms.slow and 0 < len(stopped) < len(people)):
            self.close(room)
            return
        with suppress(Refusal):
            for player in stopped:
                self.give_up(room, player)

    def _resume_unattended_rooms(self) -> None:
        until = time.monotonic() + _FILING_TIME
        for room in tuple(self.rooms.values()):
            if room.shelved and (room.unfiled or room.abandoned) and time.monotonic() < until:
                with suppress(Refusal):
                    self.tick(self.unshelve(room))
            # It may have been left alone, or not yet imported, when they were put out.
            for person in map(self.people.get, room.seat_holders):
                if person and person.put_out:
                    self.free_seats_of(person.id)

    def _tell_lobbies(self) -> None:
        self._news = None
        for watcher in tuple(self.watchers):
            watcher()

    def _set_timer(self, room: Room) -> None:
        if timer := self._timers.pop(room, None):
            timer.cancel()
        if wait := clocks.advance(room, self.limits):
            later = asyncio.get_running_loop().call_later
            self._timers[room] = later(wait, self.tick, room, context=Context())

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
        before = self._stages.get(room)
        stage = _Stage(match, room.over, rematch_asked=bool(room.table.agreed))
        self._stages[room] = stage
        room.used = self.now()
        if stage != before:
            self._announce(room, before, stage)
        for seat in room.here:
            room.seating[seat].seen = len(match.played)
        if room.deserted:
            self.close(room)
            return
        self.store.save(room)
        self._set_timer(room)
        if stage != before:
            for watcher in tuple(room.watchers):
                watcher()
        # The lobby tells those who have stepped away whether it is their move.
        if stage != before or len(room.here) < len(room.seating.people):
            self.changed()

    def _announce(self, room: Room, before: _Stage | None, stage: _Stage) -> None:
        assert room.table
        match = stage.match
        called = table_names(match.header.seats)
        if before is None or before.match is not match:
            self.log(f"{room} started: {listed(called)}")
            self.tell_absent(room, f"Your game of {room.title} has started. It is in the lobby")
        elif match.outcome and not before.over:
            self.log(f"{room} finished: {headline(match.outcome, called)}")
            self._file(room)
            self._send_result(room, headline(match.outcome, called))
        elif stage.rematch_asked and not before.rematch_asked:
            who = called[min(room.table.agreed)]
            self.tell_absent(room, f"{who} asks for a rematch at {room.title}. It is in the lobby")

    def _file(self, room: Room) -> None:
        if not room.table or not (outcome := room.table.match.outcome):
            return
        match = room.table.match
        people = [place.player for place in room.seating]
        result = result_of(match.header, outcome, people, room.used.date)
        if all(earlier.id != result.id for earlier in room.results):
            room.results.append(result)
        self.store.file_result(room, result, match.to_text())

    def _send_result(self, room: Room, result: str) -> None:
        """To those who missed the end: now, or when they next come."""
        assert room.table
        for seat in set(room.seating.people) - set(room.here):
            place = room.seating[seat]
            text = f"Your game of {room.title} ended while you were away: {result}"
            if place.played_for:
                text += f". A computer made {counted(place.played_for, 'move')} for you"
            place.played_for = 0
            place.seen = len(room.table.match.played)
            if not self.tell(place.player, Notice(text)):
                self.people.leave_news(place.player, text)
