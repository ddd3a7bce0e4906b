"""Every kind of code that a person can type, and the one parser that tells them apart."""

import re
import secrets
from enum import Enum
from typing import NamedTuple

LETTERS = "BCDFGHJKMNPQRSTVWXZ"
"""No vowels, so no code spells a word, and nothing that looks like a digit."""
_LINK_LABEL = "DEVICE"
_SHORTEST_SECRET = 12
_LIKE_A_SECRET = re.compile(
    rf"(?<![A-Z0-9+/])(?:[{LETTERS}]-?){{{_SHORTEST_SECRET},}}(?!\w)", re.IGNORECASE
)


class Kind(Enum):
    """The value is the number of letters, each of which is worth 4.2 bits."""

    TABLE = 5
    """Leads to a room, and lets nobody into the server."""
    PRIVATE = 12
    """Stands in for a key."""
    LINK = 14
    """Makes one more device a person's."""
    INVITATION = 16
    ROOM_INVITATION = 20
    """Starts with the table's code. To its users it is the same invitation, a little longer."""
    MISTYPED = 0
    """As long as a secret, but of no kind's length."""


class Code(NamedTuple):
    kind: Kind
    letters: str
    """In capitals, without dashes."""

    def __str__(self) -> str:
        """As it is shown. A private one is in capitals, so that it looks unlike an invitation."""
        match self.kind:
            case Kind.PRIVATE:
                return _in_groups(self.letters, 4)
            case Kind.LINK:
                return f"{_LINK_LABEL}-{_in_groups(self.letters, 7)}"
            case Kind.INVITATION | Kind.ROOM_INVITATION:
                return _in_groups(self.letters, 4).lower()
        return self.letters

    @property
    def table(self) -> str:
        """The code of the table that it leads to, if any."""
        if self.kind in (Kind.TABLE, Kind.ROOM_INVITATION):
            return self.letters[: Kind.TABLE.value]
        return ""

    @property
    def is_private(self) -> bool:
        """Whether it makes its user someone."""
        return self.kind in (Kind.PRIVATE, Kind.LINK)


def new(kind: Kind) -> Code:
    return Code(kind, "".join(secrets.choice(LETTERS) for _ in range(kind.value)))


def read(typed: str) -> Code | None:
    """A code in any case, with or without its dashes. None if this can't be one."""
    letters = re.sub(r"[\s-]", "", typed).upper().removeprefix(_LINK_LABEL)
    if not re.fullmatch(f"[{LETTERS}]+", letters):
        return None
    for kind in Kind:
        if len(letters) == kind.value:
            return Code(kind, letters)
    return Code(Kind.MISTYPED, letters) if len(letters) > _SHORTEST_SECRET else None


def read_pasted(typed: str) -> Code | None:
    """As `read`, but also from a whole line, which ends in its code."""
    last_word = typed.strip().rpartition(" ")[2]
    return read(typed) or read(last_word)


def without_words(text: str) -> str:
    """For the log: a secret may have been typed where a name belongs."""
    return _LIKE_A_SECRET.sub("...", text)


def _in_groups(letters: str, size: int) -> str:
    return "-".join(letters[at : at + size] for at in range(0, len(letters), size))
