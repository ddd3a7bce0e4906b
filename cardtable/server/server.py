"""The listening sockets, and the parts that all connections share."""

import asyncio
import socket
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from importlib import metadata
from inspect import isawaitable
from itertools import cycle
from pathlib import Path
from typing import Any

from cardtable.lobby.addresses import Addresses
from cardtable.lobby.codes import without_words
from cardtable.lobby.invitations import Invitations
from cardtable.lobby.limits import Limits
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.log import Tell, trace
from cardtable.lobby.players import Visit
from cardtable.server import fairness
from cardtable.server.admission import Admission
from cardtable.server.connections import Connection, Connections, NewWire
from cardtable.server.keys import KeyList
from cardtable.server.session import Ending, Session, Shared
from cardtable.storage import writer

STOPPING = Ending("The server is stopping. Your games are kept.", temporary=True)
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
        self._invitations = Invitations(folder) if invite else None
        if self._invitations:
            self._invitations.start(command)
        self.lobby = Lobby(folder, limits, self.log, pool)
        self._use(Addresses(command, web_address))
        self.lobby.word_for = self._word
        self.lobby.hang_up = self._hang_up
        self.admission = Admission(self.lobby, keys_file, self._invitations)
        self.lobby.admits = self.admission.admits
        self.lobby.store.save_fact("version", metadata.version("cardtable"))
        self.connections = Connections(limits, self.log)
        self.sessions: dict[Session, asyncio.Task[None]] = {}
        self.shared = Shared(self.lobby, self.admission, self.connections.load, self.sessions)
        self._keys_file = keys_file
        self._listeners: list[asyncio.Server] = []
        self._chores: list[asyncio.Task[None]] = []

    @property
    def web_address(self) -> str:
        return self.lobby.addresses.page

    def offer_addresses(self, choices: Sequence[Addresses]) -> None:
        """The lines have the first, until the host asks for the next."""
        in_turn = cycle(choices)
        self._use(next(in_turn))
        if len(choices) > 1:
            self.lobby.next_address = lambda: self._use(next(in_turn))

    def _use(self, addresses: Addresses) -> None:
        self.lobby.addresses = addresses
        self.lobby.store.save_fact("command", addresses.command)
        self.lobby.store.save_fact("page", addresses.page)
        self.lobby.invitation_changed()
        if self._invitations:
            self._invitations.note_command(addresses.command)

    def line(self, code: str = "") -> str:
        """The line to send a friend: for that table, or else for the server."""
        return self.lobby.line_for(code)

    def web_link(self, code: str = "") -> str:
        """The same for a browser, or nothing if no page is served."""
        return self.lobby.web_link_for(code)

    def _word(self, code: str) -> str:
        if self._invitations and self._invitations.word:
            return self._invitations.table_word(code) if code else self._invitations.word
        return code

    async def start(self) -> None:
        fairness.install()
        asyncio.get_running_loop().set_exception_handler(self._report)
        self._repeat(self._tidy, _TIDY_EVERY)
        self._repeat(self.admission.catch_up_with_owner, _GUESTS_EVERY)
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
        self.lobby.stop()
        if trouble := await asyncio.to_thread(writer.finish):
            self.log(f"The last moves could not be saved: {trouble}")

    def _hang_up(self, visit: Visit, reason: str) -> None:
        for session in self.sessions:
            if session.visitor and session.visitor.visit is visit:
                session.end(Ending(reason, 1))

    def _obey_keys_file(self, keys_file: KeyList) -> None:
        if not keys_file.settled_after_change():
            return
        for session in self.sessions:
            player = session.visitor.player if session.visitor else None
            if objection := self.admission.objection(session.login, player):
                session.end(Ending(objection, 1))

    def _tidy(self) -> None:
        self.lobby.tidy()
        self.admission.tidy()
        self.connections.logins.tidy()

    def _repeat(self, chore: Callable[[], object], seconds: float) -> None:
        async def repeat() -> None:
            while True:
                try:
                    if isawaitable(rest := chore()):
                        await rest
                except Exception as error:
                    self.log(f"Error: {trace(error)}")
                await asyncio.sleep(seconds)

        self._chores.append(asyncio.create_task(repeat()))

    def _report(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """asyncio's own report shows arguments and messages, which may be cards."""
        error = context.get("exception")
        self.log(f"Error: {trace(error) if error else context['message']}")
