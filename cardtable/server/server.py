"""The listening sockets, and the parts that all connections share."""

import asyncio
import socket
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import Any

from cardtable.engine.refusal import Refusal
from cardtable.lobby.invitations import Invitations, without_words
from cardtable.lobby.limits import Limits
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.log import Tell, trace
from cardtable.server import fairness
from cardtable.server.admission import Admission, Login
from cardtable.server.connections import Connection, Connections, NewWire
from cardtable.server.keys import KeyList
from cardtable.server.session import Ending, Session, Shared
from cardtable.storage import writer

STOPPING = Ending("The server is stopping. Your games are kept.", temporary=True)
PUT_OUT = Ending("The server's owner has put you out.", 1)
STRUCK_OUT = Ending("The server's owner has taken your key off the list.", 1)
_TIDY_EVERY = 600
_GUESTS_EVERY = 1
_KEYS_EVERY = 0.5


class Server:
    """`folder` holds all that it stores. With no `keys_file` and no `invite`, anyone gets in.

    `command` is what friends type, up to the word, and `web_address` is the page's, if there is
    one. Raises a Refusal if it can't start.
    """

    def __init__(
        self,
        folder: Path,
        limits: Limits,
        log: Tell,
        command: str,
        *,
        pool: Executor | None = None,
        keys_file: KeyList | None = None,
        invite: bool = False,
        web_address: str = "",
    ) -> None:
        self.log: Tell = lambda event: log(without_words(event))
        self.web_address = web_address
        self._command = command
        self._invitations = Invitations(folder) if invite else None
        if self._invitations:
            self._invitations.start(command)
        self.lobby = Lobby(folder, limits, self.log, pool)
        self.lobby.line_for = self.line
        self.admission = Admission(self.lobby, keys_file, self._invitations)  # type: ignore[arg-type]
        self.connections = Connections(limits, self.log)
        self.sessions: dict[Session, asyncio.Task[None]] = {}
        self.shared = Shared(self.lobby, self.admission, self.connections.load, self.sessions)
        self._keys_file = keys_file
        self._listeners: list[asyncio.Server] = []
        self._chores: list[asyncio.Task[None]] = []

    def line(self, code: str = "") -> str:
        """The line to send a friend: for that table, or else for the server."""
        return f"{self._command} {self._word(code)}".strip()

    def web_link(self, code: str = "") -> str:
        """The same for a browser, or nothing if no page is served."""
        word = self._word(code)
        return f"{self.web_address}#{word}" if self.web_address and word else self.web_address

    def _word(self, code: str) -> str:
        if self._invitations and self._invitations.word:
            return self._invitations.table_word(code) if code else self._invitations.word
        return code

    async def start(self) -> None:
        fairness.install()
        asyncio.get_running_loop().set_exception_handler(self._report)
        self._repeat(self._tidy, _TIDY_EVERY)
        if self._invitations:
            self._repeat(self.obey_owner, _GUESTS_EVERY)
        if self._keys_file is not None:
            self._repeat(partial(self._obey_keys_file, self._keys_file), _KEYS_EVERY)

    async def listen(self, sockets: list[socket.socket], new_wire: NewWire) -> None:
        """Take connections for one transport."""
        loop = asyncio.get_running_loop()
        connection = partial(Connection, self.connections, new_wire)
        for each in sockets:
            self._listeners.append(await loop.create_server(connection, sock=each))

    async def stop(self) -> None:
        for listener in self._listeners:
            listener.close()
        for chore in self._chores:
            chore.cancel()
        for session in self.sessions:
            session.end(STOPPING)
        if self.sessions:
            await asyncio.wait(self.sessions.values())
        # Clients hang up by themselves once they have the goodbye, which a reset could lose.
        # One with a slow terminal would be left on the alternate screen.
        for _ in range(200):
            if self.connections:
                await asyncio.sleep(0.01)
        self.connections.hang_up()
        if trouble := await asyncio.to_thread(writer.finish):
            self.log(f"The last moves could not be saved: {trouble}")

    def obey_owner(self) -> None:
        """`cardtable guests` only changes files, which works alike on every platform."""
        for player in self.admission.catch_up():
            for session in self.sessions:
                if session.arrival and session.arrival.player.id == player:
                    session.end(PUT_OUT)
            self.lobby.put_out(player)

    def _obey_keys_file(self, keys_file: KeyList) -> None:
        if not keys_file.settled_after_change():
            return
        for session in self.sessions:
            if session.login.listed and not _still_listed(session.login, keys_file):
                session.end(STRUCK_OUT)

    def _tidy(self) -> None:
        self.lobby.tidy()
        self.admission.tidy()
        self.connections.logins.tidy()

    def _repeat(self, chore: Callable[[], None], seconds: float) -> None:
        async def repeat() -> None:
            while True:
                try:
                    chore()
                except Exception as error:
                    self.log(f"Error: {trace(error)}")
                await asyncio.sleep(seconds)

        self._chores.append(asyncio.create_task(repeat()))

    def _report(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """asyncio's own report shows arguments and messages, which may be cards."""
        error = context.get("exception")
        self.log(f"Error: {trace(error) if error else context['message']}")


def _still_listed(login: Login, keys_file: KeyList) -> bool:
    try:
        return login.key is not None and keys_file.lists(login.key.public_data, login.address)
    except Refusal:
        return False
