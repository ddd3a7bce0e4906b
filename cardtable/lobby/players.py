"""A person as one connection knows them, and as the others reach them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from cardtable.lobby import codes, credentials
from cardtable.lobby.codes import Code
from cardtable.lobby.credentials import Credential

OWNER = "owner"
"""The id of the person at the server's own terminal, which no credential can give."""


class Player(NamedTuple):
    id: str
    """The person's, and the name of their folder. Nothing that a client types is in it unhashed."""
    name: str
    private_code: Code | None = None
    """Only a connection that came with it, or was given it, knows it."""
    device: Credential | None = None
    """What this connection proved. None at the server's own terminal."""

    @property
    def in_a_browser(self) -> bool:
        return self.device is not None and self.device.kind is credentials.Kind.TOKEN


class Notice(NamedTuple):
    text: str
    bell: bool = False


@dataclass(eq=False)
class Visit:
    """One connection."""

    player: Player
    leave: Callable[[], object]
    """Takes it out of the lobby and its rooms."""
    doing: str = ""
    tell: Callable[[Notice], object] | None = None
    """None until their screen is up."""


def key_holder(public_key: bytes, name: str) -> Player:
    return holder_of(credentials.key(public_key), name)


def holder_of(device: Credential, name: str) -> Player:
    return Player(device.id, name, None, device)


def keyless(name: str, code: Code | None = None) -> Player:
    code = code or codes.new(codes.Kind.PRIVATE)
    device = credentials.private_code(code)
    return Player(device.id, name, code, device)
