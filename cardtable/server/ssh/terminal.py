"""An SSH session channel with a terminal at its far end, as a session's Client."""

from collections.abc import Callable

import asyncssh

from cardtable.lobby.visitor import Visitor
from cardtable.server.admission import Login
from cardtable.server.app import Channel, RemoteApp
from cardtable.server.connections import Connection
from cardtable.server.prompt import Prompt
from cardtable.server.session import Ending, Session, Shared
from cardtable.ui.terminal.capabilities import detect
from cardtable.ui.terminal.modes import MODES_OFF, MODES_ON

# The alternate screen, and keep the title. The app never sets these, so any ending undoes them.
_ENTER = f"\x1b[?1049h{MODES_ON}\x1b[22;0t"
# Where there is no alternate screen, the goodbye must start under the last picture.
_LEAVE = f"\x1b[0m\x1b[999;1H\r\n\x1b]2;\x1b\\\x1b[23;0t{MODES_OFF}\x1b[?1049l"
_PRIVATE = "PRIVATE: this line brings you back to your games. Show it to nobody."


class Terminal(asyncssh.SSHServerSession[bytes]):
    def __init__(self, shared: Shared, connection: Connection, login: Login) -> None:
        self.stalled = False
        self._term: str | None = None
        """None unless the client has asked for a terminal."""
        self._command = ""
        self._session = Session(shared, connection, login, self)

    # What asyncssh calls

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
        self._session.start(self._command, has_terminal=self._term is not None)

    def data_received(self, data: bytes, datatype: object) -> None:
        self._session.receive(data)

    def terminal_size_changed(self, width: int, height: int, *pixels: int) -> None:
        self._session.resize(width, height)

    def eof_received(self) -> bool:
        self._session.input_ended()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._session.link_lost()

    def pause_writing(self) -> None:
        self.stalled = True

    def resume_writing(self) -> None:
        self.stalled = False
        self._session.catch_up()

    # What the session calls

    def new_prompt(self, send: Callable[[str], None]) -> Prompt:
        return Prompt(send)

    def new_app(self, visitor: Visitor, channel: Channel, code: str) -> RemoteApp:
        sent = self._channel.get_environment_bytes().items()
        environ = {name.decode("latin-1"): value.decode("latin-1") for name, value in sent}
        environ["TERM"] = self._term or ""
        return RemoteApp(visitor, detect(environ), channel, code)

    def greeting(self, visitor: Visitor) -> str:
        """The way back is printed before the app takes the screen, to outlast a dropped link."""
        return _way_back(visitor) + _ENTER

    def farewell(self, visitor: Visitor) -> str:
        return _LEAVE + _way_back(visitor)

    def write(self, text: str) -> None:
        if not self._channel.is_closing():
            self._channel.write(text.encode(errors="replace"))

    def close(self, ending: Ending) -> None:
        if ending.words:
            self.write(ending.words + ("\n" if self._term is None else "\r\n"))
        self._channel.exit(ending.status)


def _way_back(visitor: Visitor) -> str:
    """For someone without a key."""
    line = visitor.private_line
    return f"{_PRIVATE}\r\n  {line}\r\n" if line else ""
