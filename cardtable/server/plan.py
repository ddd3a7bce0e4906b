"""What the owner asks of a server, and what has come of it once it runs."""

import socket
from pathlib import Path
from typing import NamedTuple

from cardtable.lobby.limits import Limits
from cardtable.server.address import Destination
from cardtable.server.server import Server


class Plan(NamedTuple):
    """What the owner has asked for."""

    folder: Path
    host: str
    port: int
    limits: Limits
    destination: Destination = Destination()
    keys: Path | None = None
    invite: bool = False
    web_port: int | None = None
    """None, unless the page for browsers is to be served."""
    web_address: str = ""
    """The page's public address, if it is not the plain one."""


class Running(NamedTuple):
    server: Server
    sockets: list[socket.socket]
    destination: Destination
    fingerprints: list[str]
    """Of the host keys."""
