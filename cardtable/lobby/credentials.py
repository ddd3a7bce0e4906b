"""What a device proves, to be a person. Only a hash of each is stored."""

from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from cardtable.engine.text import plain
from cardtable.lobby.codes import Code


class Kind(StrEnum):
    """Each is the start of its credentials' ids, which stored folders are named by."""

    KEY = "key"
    PRIVATE_CODE = "guest"
    TOKEN = "token"


class Credential(NamedTuple):
    id: str
    kind: Kind
    label: str = ""
    """A key's fingerprint, or a browser's name."""
    public_data: bytes = b""
    """Of a key that has just been proved. It is not stored."""


def key(public_data: bytes, fingerprint: str = "") -> Credential:
    return Credential(_id(Kind.KEY, public_data), Kind.KEY, fingerprint, public_data)


def private_code(code: Code) -> Credential:
    return Credential(_id(Kind.PRIVATE_CODE, code.letters.encode()), Kind.PRIVATE_CODE)


def token(secret: str, label: str = "") -> Credential:
    """A browser's."""
    data = secret.encode(errors="replace")
    return Credential(_id(Kind.TOKEN, data), Kind.TOKEN, plain(label)[:40])


def link_id(code: Code) -> str:
    """What is stored of a device link."""
    return sha256(code.letters.encode()).hexdigest()


def _id(kind: Kind, data: bytes) -> str:
    return f"{kind}-{sha256(data).hexdigest()[:32]}"
