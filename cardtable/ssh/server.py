"""The listening socket, and what all connections share."""

import asyncio
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import asyncssh

from cardtable.engine.text import counted
from cardtable.lobby.limits import Limits, TokenBuckets
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.log import Tell, trace
from cardtable.ssh import fairness
from cardtable.ssh.authenticator import Authenticator
from cardtable.ssh.connection import PIECE, VERSION, Connection, is_loopback
from cardtable.ssh.keys import GuestList, host_key
from cardtable.ssh.session import Session
from cardtable.storage import files

STOPPING = "The server is stopping. Your games are kept."
_TIDY_EVERY = 600
_MOST_TURNED_AWAY = 100


class Server:
    """`folder` holds all that it stores. With no `guest_list`, anyone gets in."""

    def __init__(
        self,
        folder: Path,
        limits: Limits,
        log: Tell,
        pool: Executor | None = None,
        guest_list: GuestList | None = None,
    ) -> None:
        self.limits, self.log, self.pool, self.guest_list = limits, log, pool, guest_list
        self.key = host_key(folder / "host_key")
        self.options = _options(self.key, limits)
        self.lobby = Lobby(folder, limits, log, pool)
        self.load = fairness.Load()
        self.logins = TokenBuckets(limits.logins, 2 * limits.logins)
        self.connections: set[Connection] = set()
        self.sessions: dict[Session, asyncio.Task[None]] = {}
        self._turned_away: set[Connection] = set()
        self._listeners: list[asyncio.Server] = []
        self._tidying: asyncio.TimerHandle | None = None

    async def start(self, sockets: list[Any]) -> None:
        loop = asyncio.get_running_loop()
        fairness.install()
        loop.set_exception_handler(self._report)
        for each in sockets:
            self._listeners.append(await loop.create_server(lambda: Connection(self), sock=each))
        self._tidy()

    async def stop(self) -> None:
        for listener in self._listeners:
            listener.close()
        if self._tidying:
            self._tidying.cancel()
        for session in self.sessions:
            session.end(STOPPING)
        if self.sessions:
            await asyncio.wait(self.sessions.values())
        # Clients hang up by themselves once they have the goodbye, which a reset could lose.
        for _ in range(50):
            if self.connections:
                await asyncio.sleep(0.01)
        for connection in self.connections | self._turned_away:
            connection.hang_up()
        await files.all_written()

    def admit(self, connection: Connection) -> str:
        """Count a new connection in, or give the reason why not."""
        limits, reason = self.limits, ""
        most = limits.loopback if is_loopback(connection.address) else limits.per_address
        if len(self.connections) >= limits.connections:
            reason = f"The server is full: it takes {counted(limits.connections, 'connection')}."
        elif sum(other.origin == connection.origin for other in self.connections) >= most:
            reason = f"The server takes {counted(most, 'connection')} from one address."
        if reason:
            self.log(f"Turned away {connection.address}: {reason}")
        else:
            self.connections.add(connection)
        return reason

    def linger(self, connection: Connection) -> float:
        """Seconds for which a connection that was turned away may stay to read why."""
        self._turned_away.add(connection)
        return 2 if len(self._turned_away) < _MOST_TURNED_AWAY else 0

    def forget(self, connection: Connection) -> None:
        self.connections.discard(connection)
        self._turned_away.discard(connection)

    def _tidy(self) -> None:
        self.lobby.tidy()
        self.logins.tidy()
        self._tidying = asyncio.get_running_loop().call_later(_TIDY_EVERY, self._tidy)

    def _report(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """asyncio's own report shows arguments and messages, which may be cards."""
        error = context.get("exception")
        self.log(f"Error: {trace(error) if error else context['message']}")


def _options(key: asyncssh.SSHKey, limits: Limits) -> asyncssh.SSHServerConnectionOptions:
    return asyncssh.SSHServerConnectionOptions(
        server_factory=Authenticator,
        server_host_keys=[key],
        server_version=VERSION,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        x509_trusted_certs=None,
        gss_host=None,
        # The connection has its own deadline, which lasts until a game has started and says why.
        login_timeout=0,
        keepalive_interval=limits.keepalive,
        keepalive_count_max=2,
        window=16 * PIECE,
        max_pktsize=PIECE,
        # A client could hold up everyone with a packet that inflates to gigabytes, or with one
        # large Diffie-Hellman exchange after another.
        compression_algs=None,
        kex_algs="-diffie-hellman-*,rsa*,gss-*",
    )
