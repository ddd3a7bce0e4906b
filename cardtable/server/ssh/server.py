"""The listening socket, and the parts that all connections share."""

import asyncio
import socket
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import Any

from cardtable.lobby.invitations import Invitations, without_words
from cardtable.lobby.limits import Limits
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.log import Tell, trace
from cardtable.server import fairness
from cardtable.server.admission import Admission
from cardtable.server.ssh import protocol
from cardtable.server.ssh.authenticator import Authenticator
from cardtable.server.ssh.connection import Connection, Connections
from cardtable.server.ssh.host_keys import host_keys
from cardtable.server.ssh.keys_file import KeysFile
from cardtable.server.ssh.session import Session, Shared
from cardtable.storage import writer

STOPPING = "The server is stopping. Your games are kept."
PUT_OUT = "The server's owner has put you out."
_TIDY_EVERY = 600
_GUESTS_EVERY = 1


class Server:
    """`folder` holds all that it stores. With no `keys_file` and no `invite`, anyone gets in.

    `command` is what friends type, up to the word. Raises a Refusal if it can't start.
    """

    def __init__(
        self,
        folder: Path,
        limits: Limits,
        log: Tell,
        command: str,
        *,
        pool: Executor | None = None,
        keys_file: KeysFile | None = None,
        invite: bool = False,
    ) -> None:
        self.log: Tell = lambda event: log(without_words(event))
        self.keys = host_keys(folder)
        self._command = command
        self._invitations = Invitations(folder) if invite else None
        if self._invitations:
            self._invitations.start(command)
        self.lobby = Lobby(folder, limits, self.log, pool)
        self.lobby.line_for = self.line
        self.admission = Admission(self.lobby, keys_file, self._invitations)
        self.connections = Connections(limits, self.log)
        self.sessions: dict[Session, asyncio.Task[None]] = {}
        self._listeners: list[asyncio.Server] = []
        self._chores: list[asyncio.Task[None]] = []

    def line(self, code: str = "") -> str:
        """The line to send a friend: for that table, or else for the server."""
        if self._invitations and self._invitations.word:
            code = self._invitations.table_word(code) if code else self._invitations.word
        return f"{self._command} {code}".strip()

    async def start(self, sockets: list[socket.socket]) -> None:
        loop = asyncio.get_running_loop()
        fairness.install()
        loop.set_exception_handler(self._report)
        shared = Shared(self.lobby, self.admission, self.connections.load, self.sessions)
        authenticator = partial(Authenticator, self.admission, partial(Session, shared), self.log)
        options = protocol.options(authenticator, self.keys, self.lobby.limits.keepalive)
        for each in sockets:
            connection = partial(Connection, self.connections, options)
            self._listeners.append(await loop.create_server(connection, sock=each))
        self._repeat(self._tidy, _TIDY_EVERY)
        if self._invitations:
            self._repeat(self.obey_owner, _GUESTS_EVERY)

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
                    session.end(PUT_OUT, 1)
            self.lobby.put_out(player)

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
