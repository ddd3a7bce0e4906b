"""SSH on one connection, and what all such connections share."""

import asyncio
import struct
from functools import partial

import asyncssh

from cardtable.server.connections import Connection, NewWire
from cardtable.server.session import Shared
from cardtable.server.ssh import protocol
from cardtable.server.ssh.authenticator import Authenticator
from cardtable.server.ssh.keys_file import KeysFile

_DISCONNECT = 1


def ssh_wires(shared: Shared, keys: list[asyncssh.SSHKey], keys_file: KeysFile | None) -> NewWire:
    """`keys` are the server's own."""
    authenticator = partial(Authenticator, shared, keys_file)
    return partial(SshWire, protocol.options(authenticator, keys, shared.lobby.limits.keepalive))


class SshWire:
    def __init__(
        self, options: asyncssh.SSHServerConnectionOptions, connection: Connection
    ) -> None:
        self._options = options
        self._connection = connection

    def refusal(self, reason: str) -> bytes:
        """A message that ssh prints, without the cost of a key exchange (RFC 4253, 6 and 11.1)."""
        text = reason.encode()
        code = asyncssh.DISC_TOO_MANY_CONNECTIONS
        payload = struct.pack(f">BII{len(text)}sI", _DISCONNECT, code, len(text), text, 0)
        padding = 4 + -(len(payload) + 9) % 8
        packet = struct.pack(">IB", len(payload) + padding + 1, padding) + payload + bytes(padding)
        return f"SSH-2.0-{protocol.VERSION}\r\n".encode() + packet

    def start(self, transport: asyncio.Transport) -> None:
        self._ssh = protocol.ServerConnection(asyncio.get_running_loop(), self._options)
        self._ssh.set_extra_info(connection=self._connection)
        self._ssh.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._ssh.data_received(data)

    def hang_up(self, reason: str) -> None:
        self._ssh.disconnect(asyncssh.DISC_BY_APPLICATION, reason or "Goodbye")

    def connection_lost(self, error: Exception | None) -> None:
        self._ssh.connection_lost(error)
