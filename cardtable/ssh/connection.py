"""One TCP connection, between the socket and asyncssh, which has no limits of its own."""

import asyncio
import struct
from collections.abc import Callable
from ipaddress import IPv6Address, ip_address, ip_network
from time import thread_time
from typing import TYPE_CHECKING, cast

import asyncssh

from cardtable.lobby.limits import TokenBucket
from cardtable.ssh.fairness import Share

if TYPE_CHECKING:
    from cardtable.ssh.server import Server

PIECE = 4096
"""The most that is read at once. asyncio's own 256 KB could hold a second's worth of packets."""
VERSION = "cardtable"
_OVERHEAD = 16
"""Bytes on the connection for each byte of input that a client may send."""


class Connection(asyncio.BufferedProtocol):
    def __init__(self, server: "Server") -> None:
        self.server = server
        self.address = self.origin = ""
        self.share = Share(server.limits.processor, server.load)
        self.blocked = False
        """The client is not reading, and the socket's buffer is full."""
        self.on_clear: Callable[[], object] = lambda: None
        self._ssh: asyncssh.SSHServerConnection | None = None
        self._buffer = bytearray(PIECE)
        rate = server.limits.input_rate * _OVERHEAD
        self._bytes = TokenBucket(rate, max(rate, 16 * PIECE))
        self._loop = asyncio.get_running_loop()
        self._paused: asyncio.TimerHandle | None = None
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.address = (transport.get_extra_info("peername") or ["0.0.0.0"])[0]
        self.origin = origin(self.address)
        if reason := self.server.admit(self):
            self._turn_away(reason)
            return
        seconds = self.server.limits.login_time
        self.set_deadline(seconds, f"No game was started within the {seconds} s allowed to log in.")
        turns = self.server.logins[self.origin]
        self._pause(turns.wait(1), self._begin)
        turns.spend(1)

    def set_deadline(self, seconds: float | None, reason: str = "") -> None:
        if self._deadline:
            self._deadline.cancel()
        if seconds is not None and not self._transport.is_closing():
            self._deadline = self._loop.call_later(seconds, self.hang_up, reason)

    def hang_up(self, reason: str = "", code: int = asyncssh.DISC_BY_APPLICATION) -> None:
        if reason:
            self.server.log(f"Hung up on {self.address}: {reason}")
        if self._ssh:
            self._ssh.disconnect(code, reason or "Goodbye")
        else:
            self._transport.abort()

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        began = thread_time()
        if self._ssh:
            self._ssh.data_received(bytes(self._buffer[:nbytes]))
        self.share.time.spend(thread_time() - began)
        self._bytes.spend(nbytes)
        if wait := max(self._bytes.wait(), min(0.2, self.share.time.wait())):
            self._pause(wait, self._read_on)

    def pause_writing(self) -> None:
        # Each request has an answer, which would pile up too.
        self.blocked = True
        self._transport.pause_reading()

    def resume_writing(self) -> None:
        self.blocked = False
        if not self._paused:
            self._read_on()
        self.on_clear()

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in (self._paused, self._deadline):
            if timer:
                timer.cancel()
        self.server.forget(self)
        if self._ssh:
            self._ssh.connection_lost(exc)

    def _begin(self) -> None:
        self._ssh = asyncssh.SSHServerConnection(self._loop, self.server.options)
        self._ssh.set_extra_info(connection=self)
        self._ssh.connection_made(self._transport)
        self._read_on()

    def _pause(self, seconds: float, then: Callable[[], None]) -> None:
        self._transport.pause_reading()
        self._paused = self._loop.call_later(seconds, then)

    def _read_on(self) -> None:
        self._paused = None
        if not self.blocked:
            self._transport.resume_reading()

    def _turn_away(self, reason: str) -> None:
        """With a message that ssh prints, and without the cost of a key exchange (RFC 4253)."""
        text, code = reason.encode(), asyncssh.DISC_TOO_MANY_CONNECTIONS
        payload = struct.pack(f">BII{len(text)}sI", 1, code, len(text), text, 0)
        padding = 4 + -(len(payload) + 9) % 8
        packet = struct.pack(">IB", len(payload) + padding + 1, padding) + payload + bytes(padding)
        self._transport.write(f"SSH-2.0-{VERSION}\r\n".encode() + packet)
        # Closing at once would reset the connection before the client had read that.
        self.set_deadline(self.server.linger(self))


def origin(address: str) -> str:
    """What counts as one address. One IPv6 machine has a whole /64 to choose from."""
    found = ip_address(address.partition("%")[0])
    if isinstance(found, IPv6Address) and not found.is_loopback:
        return str(found.ipv4_mapped or ip_network((found, 64), strict=False))
    return str(found)


def is_loopback(address: str) -> bool:
    return "/" not in origin(address) and ip_address(origin(address)).is_loopback
