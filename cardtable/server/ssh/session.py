"""One client's session: a terminal, an app that runs in it, and nothing else."""

import asyncio
from time import monotonic
from typing import NamedTuple

import asyncssh
from textual.geometry import Size

from cardtable.engine.refusal import Refusal
from cardtable.lobby.codes import spelt
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.log import trace
from cardtable.lobby.visitor import Visitor
from cardtable.server.admission import Admission, Arrival, Login
from cardtable.server.app import RemoteApp
from cardtable.server.driver import ENTER, LEAVE, SharedLink
from cardtable.server.keyboard import Keyboard
from cardtable.server.load import Load
from cardtable.server.prompt import Prompt
from cardtable.server.reception import Reception, Unusable
from cardtable.server.ssh.connection import Connection
from cardtable.ui.terminal.capabilities import Capabilities, detect
from cardtable.ui.terminal.private import forget_closed_apps

CRASHED = "cardtable stopped because of a bug. Your games are kept: connect again to go on."
_GRACE = 5.0


class Shared(NamedTuple):
    """What all sessions have in common."""

    lobby: Lobby
    admission: Admission
    load: Load
    running: dict["Session", asyncio.Task[None]]


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, shared: Shared, connection: Connection, login: Login) -> None:
        self.app: RemoteApp | None = None
        self.arrival: Arrival | None = None
        self._shared = shared
        self._connection = connection
        self._login = login
        self._limits = shared.lobby.limits
        self._log = shared.lobby.log
        self._prompt = Prompt(self._send)
        self._keyboard = Keyboard(self._limits.input_rate)
        self._term: str | None = None
        self._command = ""
        self._window = self._size = Size(80, 24)
        self._paused = self._stale = False
        self._unsent: list[str] = []
        self._ending: asyncio.Future[tuple[str, int]] = asyncio.get_running_loop().create_future()

    @property
    def stalled(self) -> bool:
        return self._paused or self._connection.blocked

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(self, term_type: str, term_size: tuple[int, ...], term_modes: object) -> bool:
        self._term = term_type
        self.terminal_size_changed(*term_size)
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Nothing is run: it may be an invitation or a code."""
        self._command = command
        return True

    def session_started(self) -> None:
        self._connection.on_clear = self._repaint
        self._connection.share.on_exit = self._crashed
        task = asyncio.create_task(self._run(), context=self._connection.share.context())
        self._shared.running[self] = task

    def data_received(self, data: bytes, datatype: object) -> None:
        self._connection.share.key_pressed()
        (self._keyboard if self.arrival else self._prompt).receive(data)

    def terminal_size_changed(self, width: int, height: int, *pixels: int) -> None:
        # RFC 4254 has a dimension of zero ignored.
        told = self._window != self._size
        limits = self._limits
        self._window = Size(width or self._window.width, height or self._window.height)
        self._size = Size(*map(min, self._window, (limits.columns, limits.rows)))
        self._keyboard.resize(self._size)
        if not told:
            self._tell_if_clamped()

    def eof_received(self) -> bool:
        # Until they are in, this must not take the place of a refusal that is on its way.
        self._prompt.close()
        if self.arrival:
            self.end("")
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("")
        self._connection.set_deadline(_GRACE)

    def pause_writing(self) -> None:
        self._paused = True

    def resume_writing(self) -> None:
        self._paused = False
        self._repaint()

    def end(self, goodbye: str, status: int = 0) -> None:
        if not self._ending.done():
            self._ending.set_result((goodbye, status))

    async def _run(self) -> None:
        try:
            if arrival := await self._receive():
                await self._visit(arrival)
        except Unusable as reason:
            self._log(f"{self._login.name} was told to use ssh -t")
            self.end(str(reason), 2)
        except Refusal as reason:
            self.end(str(reason), 1)
        except Exception as error:
            self._crashed(error)
        finally:
            self.end("")
            del self._shared.running[self]
            self._close(*self._ending.result())
            self.app = None
            self._free_memory()

    async def _receive(self) -> Arrival | None:
        """Nothing, if the session or its input ends first."""
        shared = self._shared
        reception = Reception(shared.admission, shared.lobby, self._connection, self._prompt)
        self._ending.add_done_callback(lambda _: self._prompt.close())
        arrival = await reception.receive(self._login, self._command, self._term is not None)
        return None if self._ending.done() or self._prompt.closed else arrival

    async def _visit(self, arrival: Arrival) -> None:
        shared = self._shared
        connection = self._connection
        self.arrival = arrival
        connection.set_deadline(None)
        if typed := self._prompt.typed_ahead:
            self._keyboard.receive(typed)
        if code := arrival.player.private_code:
            self._send(f"Your private code, to get back to your games: {spelt(code)}\r\n")
        visitor = Visitor(shared.lobby, arrival.player, connection.origin)
        try:
            self._send(ENTER)
            await shared.admission.note(arrival._replace(player=visitor.player), self._login)
            link = SharedLink(shared.load, lambda: self.stalled)
            self.app = RemoteApp(
                visitor, self._capabilities(), link, connection.share, self._draw, arrival.code
            )
            self.app.pool = shared.lobby.pool
            await self._play(self.app)
        finally:
            self._send(LEAVE)
            visitor.leave()
            goodbye = self._ending.result()[0] if self._ending.done() else ""
            self._log(
                f"{visitor.player.name} went. {'' if goodbye == CRASHED else goodbye}".strip()
            )

    def _free_memory(self) -> None:
        try:
            forget_closed_apps()
        except Exception as error:  # It uses private names of Textual's, which may change.
            self._log(f"A closed session's memory can't be freed: {trace(error)}")

    async def _play(self, app: RemoteApp) -> None:
        running = asyncio.create_task(app.run_async(size=self._size))
        chores = [asyncio.create_task(self._type(app)), asyncio.create_task(self._end_when_idle())]
        try:
            ends: list[asyncio.Future[object]] = [running, self._ending, *chores]  # type: ignore[list-item]
            done, _ = await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            if error := app.crash or next(filter(None, [each.exception() for each in done]), None):
                self._crashed(error)
            self.end("")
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
        long = f"{seconds // 60} minutes" if seconds >= 120 else f"{seconds} s"
        self.end(f"Disconnected after {long} without a key. Your games are kept.")

    def _capabilities(self) -> Capabilities:
        sent = self._channel.get_environment_bytes().items()
        environ = {name.decode("latin-1"): value.decode("latin-1") for name, value in sent}
        return detect(environ | {"TERM": self._term or ""})

    def _tell_if_clamped(self) -> None:
        if self._window != self._size and self.app and self.app.ready.is_set():
            limits = self._limits
            self.app.notify(
                f"This server draws at most {limits.columns}x{limits.rows} of a window."
            )

    def _crashed(self, error: BaseException) -> None:
        self._log(f"{self._login.name}'s screen crashed: {trace(error)}")
        self.end(CRASHED, 1)

    def _draw(self, text: str) -> None:
        # asyncssh would queue frames without limit for a client that has stopped reading.
        if self.stalled:
            self._stale = True
        elif not self._ending.done():
            self._send(text)

    def _repaint(self) -> None:
        if self._stale and not self.stalled and self.app:
            self._stale = False
            self.app.call_later(self.app.repaint)

    def _send(self, text: str) -> None:
        """A move repaints the table, both bars and the title, and one packet does for them all."""
        if not self._unsent:
            self._connection.share.after_turn(self._flush)
        self._unsent.append(text)

    def _flush(self) -> None:
        text = "".join(self._unsent)
        self._unsent = []
        if text and not self._channel.is_closing():
            self._channel.write(text.encode(errors="replace"))

    def _close(self, goodbye: str, status: int) -> None:
        if goodbye:
            self._send(goodbye + ("\n" if self._term is None else "\r\n"))
        self._flush()
        self._channel.exit(status)
        self._connection.set_deadline(_GRACE)
