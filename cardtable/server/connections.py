"""TCP connections and their limits, which are the same whatever protocol they speak."""

import asyncio
from collections.abc import Callable
from ipaddress import IPv6Address, ip_address, ip_network
from time import thread_time
from typing import Protocol, cast

from cardtable.engine.text import counted
from cardtable.lobby.limits import Limits, TokenBucket, TokenBuckets
from cardtable.lobby.log import Tell
from cardtable.server.fairness import Share, Turns
from cardtable.server.load import Load

PIECE = 4096
"""The most that is read at once. asyncio's own 256 KB could hold a second's worth of packets."""
_OVERHEAD = 16
"""Bytes on the connection for each byte of input that a client may send."""
_MOST_TURNED_AWAY = 100
_LONGEST_REST = 0.2
"""Seconds for which reading stops at a time, for a connection that is over its share."""


class Wire(Protocol):
    """A transport's protocol on one connection."""

    def refusal(self, reason: str) -> bytes:
        """All that is sent, in place of `start`, to a client that is turned away."""

    def start(self, transport: asyncio.Transport) -> None: ...

    def data_received(self, data: bytes) -> None: ...

    def hang_up(self, reason: str) -> None:
        """Tell the client why, if that can be done at once, and close the socket."""

    def connection_lost(self, error: Exception | None) -> None: ...


NewWire = Callable[["Connection"], Wire]


class Connections:
    """All that are open, and the limits on how many and how often."""

    def __init__(self, limits: Limits, log: Tell) -> None:
        self.limits = limits
        self.log = log
        self.load = Load()
        self.turns = Turns(self.load)
        self.logins = TokenBuckets(limits.logins, 2 * limits.logins)
        self._open: list[Connection] = []
        self._turned_away: set[Connection] = set()

    def __len__(self) -> int:
        return len(self._open)

    def admit(self, connection: "Connection") -> str:
        """Count a new connection in, or give the reason why not."""
        limits = self.limits
        most = limits.loopback if is_loopback(connection.address) else limits.per_address
        neighbours = [other for other in self._open if other.origin == connection.origin]
        if len(neighbours) >= most and not self._make_room(neighbours):
            reason = f"The server takes {counted(most, 'connection')} from one address."
        elif len(self) >= limits.connections and not self._make_room(self._open):
            reason = f"The server is full: it takes {counted(limits.connections, 'connection')}."
        else:
            self._open.append(connection)
            return ""
        self.log(f"Turned away {connection.address}: {reason}")
        return reason

    def linger(self, connection: "Connection") -> float:
        """Seconds for which a connection that was turned away may stay to read why."""
        self._turned_away.add(connection)
        return 2 if len(self._turned_away) < _MOST_TURNED_AWAY else 0

    def forget(self, connection: "Connection") -> None:
        if connection in self._open:
            self._open.remove(connection)
        self._turned_away.discard(connection)

    def hang_up(self) -> None:
        for connection in (*self._open, *self._turned_away):
            connection.hang_up()

    def _make_room(self, among: list["Connection"]) -> bool:
        """Strangers who sit at the prompt for the word must not keep guests out."""
        oldest = next((each for each in among if each.is_stranger), None)
        if oldest is None:
            return False
        self.forget(oldest)
        oldest.hang_up("The server is busy. Try again with the whole invitation.")
        return True


class Connection(asyncio.BufferedProtocol):
    """Stands between a socket and its Wire, which has no limits of its own."""

    def __init__(self, everyone: Connections, new_wire: NewWire) -> None:
        self.address = ""
        self.origin = ""
        """What limits count as one address."""
        self.share = Share(everyone.limits.processor, everyone.turns)
        self.is_stranger = False
        """Has been asked for the invitation, and has not given it."""
        self.blocked = False
        """The client is not reading, and the socket's buffer is full."""
        self.on_unblocked: Callable[[], object] = lambda: None
        self._everyone = everyone
        self._wire = new_wire(self)
        self._started = False
        self._buffer = bytearray(PIECE)
        rate = everyone.limits.input_rate * _OVERHEAD
        self._bytes = TokenBucket(rate, max(rate, 16 * PIECE))
        self._loop = asyncio.get_running_loop()
        self._paused: asyncio.TimerHandle | None = None
        self._deadline: asyncio.TimerHandle | None = None

    def allow_time_to_log_in(self) -> None:
        seconds = self._everyone.limits.login_time
        self.set_deadline(seconds, f"No game was started within the {seconds} s allowed to log in.")

    def set_deadline(self, seconds: float | None, reason: str = "") -> None:
        if self._deadline:
            self._deadline.cancel()
        if seconds is not None and not self._transport.is_closing():
            self._deadline = self._loop.call_later(seconds, self.hang_up, reason)

    def hang_up(self, reason: str = "") -> None:
        if reason:
            self._everyone.log(f"Hung up on {self.address}: {reason}")
        if self._started:
            self._wire.hang_up(reason)
        else:
            self._transport.abort()

    # What asyncio calls

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.address, *_ = transport.get_extra_info("peername") or ["0.0.0.0"]
        self.origin = origin(self.address)
        if reason := self._everyone.admit(self):
            self._transport.write(self._wire.refusal(reason))
            # Closing at once would reset the connection before the client had read that.
            self.set_deadline(self._everyone.linger(self))
            return
        self.allow_time_to_log_in()
        logins = self._everyone.logins[self.origin]
        self._pause(logins.wait(1), then=self._start)
        logins.spend(1)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        began = thread_time()
        if self._started:
            self._wire.data_received(bytes(self._buffer[:nbytes]))
        self.share.time.spend(thread_time() - began)
        self._bytes.spend(nbytes)
        rest = min(_LONGEST_REST, self.share.time.wait())
        if wait := max(self._bytes.wait(), rest):
            self._pause(wait, then=self._read_on)

    def pause_writing(self) -> None:
        # Each request has an answer, which would pile up too.
        self.blocked = True
        self._transport.pause_reading()

    def resume_writing(self) -> None:
        self.blocked = False
        if not self._paused:
            self._read_on()
        self.on_unblocked()

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in (self._paused, self._deadline):
            if timer:
                timer.cancel()
        self._everyone.forget(self)
        if self._started:
            self._wire.connection_lost(exc)

    def _start(self) -> None:
        self._started = True
        self._wire.start(self._transport)
        self._read_on()

    def _pause(self, seconds: float, then: Callable[[], None]) -> None:
        self._transport.pause_reading()
        self._paused = self._loop.call_later(seconds, then)

    def _read_on(self) -> None:
        self._paused = None
        if not self.blocked:
            self._transport.resume_reading()


def origin(address: str) -> str:
    """What counts as one address. One IPv6 machine has a whole /64 to choose from."""
    without_zone, _, _ = address.partition("%")
    found = ip_address(without_zone)
    if isinstance(found, IPv6Address) and not found.is_loopback:
        return str(found.ipv4_mapped or ip_network((found, 64), strict=False))
    return str(found)


def is_loopback(address: str) -> bool:
    return "/" not in origin(address) and ip_address(origin(address)).is_loopback
