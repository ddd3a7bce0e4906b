"""One client's session: a terminal, an app that runs in it, and nothing else."""

import asyncio
from time import monotonic

import asyncssh
from textual.geometry import Size

from cardtable.lobby.codes import spelt
from cardtable.lobby.log import trace
from cardtable.lobby.players import Player
from cardtable.lobby.visitor import Visitor
from cardtable.ssh.app import RemoteApp
from cardtable.ssh.connection import Connection
from cardtable.ssh.driver import ENTER, LEAVE, SharedLink
from cardtable.ssh.keyboard import Keyboard
from cardtable.ui.terminal.capabilities import Capabilities, detect
from cardtable.ui.terminal.private import forget_closed_apps

NO_TERMINAL = "cardtable needs a terminal: use ssh -t, with no command."
NO_COMMANDS = "cardtable runs no commands: use ssh -t, with nothing after the host."
CRASHED = "cardtable stopped because of a bug. Your games are kept: connect again to go on."
_GRACE = 5.0


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, connection: Connection, player: Player) -> None:
        self.app: RemoteApp | None = None
        self._connection, self._server, self._player = connection, connection.server, player
        self._keyboard = Keyboard(connection.server.limits.input_rate)
        self._term: str | None = None
        self._size = Size(80, 24)
        self._has_command = self._paused = self._stale = self._clamped = False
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
        """Nothing is run. A bare refusal would leave them with only 'exec request failed'."""
        self._has_command = True
        return True

    def session_started(self) -> None:
        if self._term is None or self._has_command:
            self._server.log(f"{self._player.name} was told to use ssh -t")
            self._close(NO_COMMANDS if self._has_command else NO_TERMINAL, 2)
            return
        self._connection.set_deadline(None)
        self._connection.on_clear = self._repaint
        self._connection.share.on_exit = self._crashed
        task = asyncio.create_task(self._run(), context=self._connection.share.context())
        self._server.sessions[self] = task

    def data_received(self, data: bytes, datatype: object) -> None:
        self._keyboard.receive(data)

    def terminal_size_changed(self, width: int, height: int, *pixels: int) -> None:
        limits = self._server.limits
        self._size = Size(min(width or 80, limits.columns), min(height or 24, limits.rows))
        self._keyboard.resize(self._size)
        was, self._clamped = self._clamped, width > limits.columns or height > limits.rows
        if not was:
            self._tell_if_clamped()

    def eof_received(self) -> bool:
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
        server, link = self._server, SharedLink(self._server.load, lambda: self.stalled)
        visitor = Visitor(server.lobby, self._player, self._connection.origin)
        if code := self._player.private_code:
            self._send(f"Your private code, to get back to your games: {spelt(code)}\r\n")
        self._send(ENTER)
        try:
            self.app = RemoteApp(
                visitor, self._capabilities(), link, self._connection.share, self._draw
            )
            self.app.pool = server.pool
            await self._play(self.app)
        except Exception as error:
            self._crashed(error)
        finally:
            self.end("")
            visitor.leave()
            goodbye, status = self._ending.result()
            server.log(f"{visitor.player.name} went. {goodbye * (goodbye != CRASHED)}".strip())
            self._send(LEAVE)
            self._close(goodbye, status)
            self.app = None
            forget_closed_apps()
            del server.sessions[self]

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
        seconds = self._server.limits.idle_time
        while (left := self._keyboard.last_used + seconds - monotonic()) > 0:
            await asyncio.sleep(left)
        long = f"{seconds // 60} minutes" if seconds >= 120 else f"{seconds} s"
        self.end(f"Disconnected after {long} without a key. Your games are kept.")

    def _capabilities(self) -> Capabilities:
        sent = self._channel.get_environment_bytes().items()
        environ = {name.decode("latin-1"): value.decode("latin-1") for name, value in sent}
        return detect(environ | {"TERM": self._term or ""})

    def _tell_if_clamped(self) -> None:
        if self._clamped and self.app and self.app.ready.is_set():
            limits = self._server.limits
            self.app.warn(f"This server draws at most {limits.columns}x{limits.rows} of a window.")

    def _crashed(self, error: BaseException) -> None:
        self._server.log(f"{self._player.name}'s screen crashed: {trace(error)}")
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
        if not self._channel.is_closing():
            self._channel.write(text.encode(errors="replace"))

    def _close(self, goodbye: str, status: int) -> None:
        if goodbye:
            self._send(goodbye + ("\n" if self._term is None else "\r\n"))
        self._channel.exit(status)
        self._connection.set_deadline(_GRACE)
