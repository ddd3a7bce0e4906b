"""One visit, over any transport: being let in, an app that runs, and the goodbye."""

import asyncio
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any, NamedTuple, Protocol

from textual.geometry import Size

from cardtable.engine.refusal import Refusal
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.log import trace
from cardtable.lobby.visitor import Visitor
from cardtable.server.admission import Admission, Arrival, Login
from cardtable.server.app import Channel, RemoteApp
from cardtable.server.connections import Connection
from cardtable.server.driver import SharedLink
from cardtable.server.keyboard import Keyboard
from cardtable.server.load import Load
from cardtable.server.prompt import Prompt
from cardtable.server.reception import Reception, Unusable
from cardtable.ui.terminal.private import forget_closed_apps

_GRACE = 5.0
"""Seconds that an app has to stop, and a client to hang up after the goodbye."""


class Ending(NamedTuple):
    words: str = ""
    status: int = 0
    """What `ssh` exits with."""
    temporary: bool = False
    """A client that can do so should come back by itself."""


CRASHED = Ending("cardtable stopped because of a bug. Your games are kept: connect again.", 1)


class Client(Protocol):
    """The far end of a session, as its transport presents it."""

    @property
    def stalled(self) -> bool:
        """Whether it has stopped reading. Call the session's `catch_up` when it reads again."""

    def new_prompt(self, send: Callable[[str], None]) -> Prompt: ...

    def new_app(self, visitor: Visitor, channel: Channel, code: str) -> RemoteApp: ...

    def greeting(self, visitor: Visitor) -> str:
        """What to send before the app's first frame."""

    def farewell(self, visitor: Visitor) -> str:
        """What to send after its last."""

    def write(self, text: str) -> None: ...

    def close(self, ending: Ending) -> None: ...


class Shared(NamedTuple):
    """What all sessions have in common."""

    lobby: Lobby
    admission: Admission
    load: Load
    running: dict["Session", asyncio.Task[None]]


class Session:
    def __init__(
        self, shared: Shared, connection: Connection, login: Login, client: Client
    ) -> None:
        self.login = login
        self.arrival: Arrival | None = None
        self.visitor: Visitor | None = None
        self.app: RemoteApp | None = None
        self._shared = shared
        self._connection = connection
        self._client = client
        self._limits = shared.lobby.limits
        self._log = shared.lobby.log
        self._prompt = client.new_prompt(self.send)
        self._keyboard = Keyboard(self._limits.input_rate)
        self._window = Size(80, 24)
        self._dropped_frames = False
        self._unsent: list[str] = []
        self._ending: asyncio.Future[Ending] = asyncio.get_running_loop().create_future()

    # What a transport calls

    def start(self, command: str, has_terminal: bool, after: Sequence["Session"] = ()) -> None:
        """`command` is what they came with: an invitation, a code, or nothing.

        `after` has any sessions that must have ended before this one is let in.
        """
        share = self._connection.share
        share.on_exit = self._crashed
        self._connection.on_unblocked = self.catch_up
        earlier = [self._shared.running[session] for session in after]
        visit = self._run(command, has_terminal, earlier)
        self._shared.running[self] = asyncio.create_task(visit, context=share.context())

    def receive(self, data: bytes) -> None:
        """Keys and clicks, as a terminal sends them."""
        self._connection.share.key_pressed()
        if self.arrival:
            self._keyboard.receive(data)
        else:
            self._prompt.receive(data)

    def resize(self, width: int, height: int) -> None:
        """A dimension of zero stays as it was, as in RFC 4254."""
        was_clamped = self._is_clamped
        self._window = Size(width or self._window.width, height or self._window.height)
        self._keyboard.resize(self._size)
        if not was_clamped:
            self._tell_if_clamped()

    def input_ended(self) -> None:
        # Until they are in, this must not take the place of a refusal that is on its way.
        self._prompt.close()
        if self.arrival:
            self.end(Ending())

    def link_lost(self) -> None:
        self.end(Ending())
        self._connection.set_deadline(_GRACE)

    def catch_up(self) -> None:
        """Send the whole screen, if frames were dropped while the client was not reading."""
        if self._dropped_frames and not self.stalled and self.app:
            self._dropped_frames = False
            self.app.call_later(self.app.repaint)

    def send(self, text: str) -> None:
        """A move repaints the table, both bars and the title, and one packet does for them all."""
        if not self._unsent:
            self._connection.share.after_turn(self._flush)
        self._unsent.append(text)

    def end(self, ending: Ending) -> None:
        """Only the first ending counts."""
        if not self._ending.done():
            self._ending.set_result(ending)

    @property
    def stalled(self) -> bool:
        return self._client.stalled or self._connection.blocked

    # The visit

    async def _run(
        self, command: str, has_terminal: bool, earlier: list[asyncio.Task[None]]
    ) -> None:
        try:
            if earlier:
                await asyncio.wait(earlier)
                earlier.clear()
            if arrival := await self._let_in(command, has_terminal):
                await self._visit(arrival)
        except Unusable as reason:
            self._log(f"Refused {self.login}: {reason}")
            self.end(Ending(str(reason), 2))
        except Refusal as reason:
            self.end(Ending(str(reason), 1))
        except Exception as error:
            self._crashed(error)
        finally:
            self.end(Ending())
            del self._shared.running[self]
            self._flush()
            self._client.close(self._ending.result())
            self._connection.set_deadline(_GRACE)
            self.app = None
            self.visitor = None
            self._free_memory()

    async def _let_in(self, command: str, has_terminal: bool) -> Arrival | None:
        """Nothing, if the session or its input ends first."""
        shared = self._shared
        reception = Reception(shared.admission, shared.lobby, self._connection, self._prompt)
        self._ending.add_done_callback(lambda _: self._prompt.close())
        arrival = await reception.receive(self.login, command, has_terminal)
        return None if self._ending.done() or self._prompt.closed else arrival

    async def _visit(self, arrival: Arrival) -> None:
        shared = self._shared
        connection = self._connection
        self.arrival = arrival
        connection.set_deadline(None)
        if typed := self._prompt.typed_ahead:
            self._keyboard.receive(typed)
        self.visitor = visitor = Visitor(shared.lobby, arrival.player, connection.origin)
        try:
            self.send(self._client.greeting(visitor))
            await shared.admission.note(arrival._replace(player=visitor.player), self.login)
            link = SharedLink(shared.load, lambda: self.stalled)
            channel = Channel(self._draw, link, connection.share)
            self.app = self._client.new_app(visitor, channel, arrival.code)
            self.app.pool = shared.lobby.pool
            await self._play(self.app)
        finally:
            self.send(self._client.farewell(visitor))
            visitor.leave()
            self._log_departure(visitor.player.name)

    async def _play(self, app: RemoteApp) -> None:
        running = asyncio.create_task(app.run_async(size=self._size))
        chores = [asyncio.create_task(self._type(app)), asyncio.create_task(self._end_when_idle())]
        try:
            ends: list[asyncio.Future[Any]] = [running, self._ending, *chores]
            done, _ = await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            errors = [app.crash, *(each.exception() for each in done)]
            if error := next(filter(None, errors), None):
                self._crashed(error)
            self.end(Ending())
            app.exit()
            await asyncio.wait([running], timeout=_GRACE)
        finally:
            for task in (running, *chores):
                task.cancel()

    async def _type(self, app: RemoteApp) -> None:
        await app.ready.wait()
        self._tell_if_clamped()
        await self._keyboard.serve(app)

    async def _end_when_idle(self) -> None:
        seconds = self._limits.idle_time
        while (left := self._keyboard.last_used + seconds - monotonic()) > 0:
            await asyncio.sleep(left)
        how_long = f"{seconds // 60} minutes" if seconds >= 120 else f"{seconds} s"
        self.end(Ending(f"Disconnected after {how_long} without input. Your games are kept."))

    def _crashed(self, error: BaseException) -> None:
        self._log(f"{self.login.name}'s screen crashed: {trace(error)}")
        self.end(CRASHED)

    def _log_departure(self, name: str) -> None:
        ending = self._ending.result() if self._ending.done() else Ending()
        why = "" if ending is CRASHED else ending.words
        self._log(f"{name} went. {why}".strip())

    def _free_memory(self) -> None:
        try:
            forget_closed_apps()
        except Exception as error:  # It uses private names of Textual's, which may change.
            self._log(f"A closed session's memory can't be freed: {trace(error)}")

    # The window

    @property
    def _size(self) -> Size:
        """As much of the client's window as the limits allow."""
        window = self._window
        return Size(min(window.width, self._limits.columns), min(window.height, self._limits.rows))

    @property
    def _is_clamped(self) -> bool:
        return self._size != self._window

    def _tell_if_clamped(self) -> None:
        if self._is_clamped and self.app and self.app.ready.is_set():
            most = f"{self._limits.columns}x{self._limits.rows}"
            self.app.notify(f"This server draws at most {most} of a window.")

    def _draw(self, text: str) -> None:
        # Frames would queue without limit for a client that has stopped reading.
        if self.stalled:
            self._dropped_frames = True
        elif not self._ending.done():
            self.send(text)

    def _flush(self) -> None:
        text = "".join(self._unsent)
        self._unsent = []
        if text:
            self._client.write(text)
