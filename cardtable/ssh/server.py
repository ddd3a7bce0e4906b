"""The listening socket, and what all connections share."""

import asyncio
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import asyncssh

from cardtable.engine.refusal import counted
from cardtable.ssh import fairness
from cardtable.ssh.club.club import Club
from cardtable.ssh.door import Door
from cardtable.ssh.keys import GuestList, host_key
from cardtable.ssh.limits import Allowances, Limits
from cardtable.ssh.log import Tell, trace
from cardtable.ssh.session import Session
from cardtable.ssh.wire import PIECE, VERSION, Wire, is_loopback
from cardtable.table import files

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
        self.club = Club(folder, limits, log, pool)
        self.load = fairness.Load()
        self.logins = Allowances(limits.logins, 2 * limits.logins)
        self.wires: set[Wire] = set()
        self.sessions: dict[Session, asyncio.Task[None]] = {}
        self._turned_away: set[Wire] = set()
        self._listeners: list[asyncio.Server] = []
        self._tidying: asyncio.TimerHandle | None = None

    async def start(self, sockets: list[Any]) -> None:
        loop = asyncio.get_running_loop()
        fairness.install()
        loop.set_exception_handler(self._report)
        for each in sockets:
            self._listeners.append(await loop.create_server(lambda: Wire(self), sock=each))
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
            if self.wires:
                await asyncio.sleep(0.01)
        for wire in self.wires | self._turned_away:
            wire.hang_up()
        await files.all_written()

    def admit(self, wire: Wire) -> str:
        """Count a new connection in, or give the reason why not."""
        limits, reason = self.limits, ""
        most = limits.loopback if is_loopback(wire.address) else limits.per_address
        if len(self.wires) >= limits.connections:
            reason = f"The server is full: it takes {counted(limits.connections, 'connection')}."
        elif sum(other.origin == wire.origin for other in self.wires) >= most:
            reason = f"The server takes {counted(most, 'connection')} from one address."
        if reason:
            self.log(f"Turned away {wire.address}: {reason}")
        else:
            self.wires.add(wire)
        return reason

    def linger(self, wire: Wire) -> float:
        """Seconds for which a connection that was turned away may stay to read why."""
        self._turned_away.add(wire)
        return 2 if len(self._turned_away) < _MOST_TURNED_AWAY else 0

    def forget(self, wire: Wire) -> None:
        self.wires.discard(wire)
        self._turned_away.discard(wire)

    def _tidy(self) -> None:
        self.club.tidy()
        self.logins.tidy()
        self._tidying = asyncio.get_running_loop().call_later(_TIDY_EVERY, self._tidy)

    def _report(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """asyncio's own report shows arguments and messages, which may be cards."""
        error = context.get("exception")
        self.log(f"Error: {trace(error) if error else context['message']}")


def _options(key: asyncssh.SSHKey, limits: Limits) -> asyncssh.SSHServerConnectionOptions:
    return asyncssh.SSHServerConnectionOptions(
        server_factory=Door,
        server_host_keys=[key],
        server_version=VERSION,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        x509_trusted_certs=None,
        gss_host=None,
        # The wire has its own deadline, which lasts until a game has started and says why.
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
