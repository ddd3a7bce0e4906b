"""Who sits at a table: named people, and computers of some level."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from cardtable.engine.refusal import Refusal, unknown
from cardtable.engine.text import plain, quoted

LEVELS = ("random", "easy", "normal", "expert")
LONGEST_NAME = 40
YOU = "You"
"""The name of a lone player who has given none."""


class Seat(NamedTuple):
    name: str = ""
    level: str = ""
    """Empty for a person."""

    def __str__(self) -> str:
        return f"bot:{self.level}" if self.level else self.name


class SeatState(Enum):
    FREE = auto()
    PRESENT = auto()
    """Also a computer in a seat of its own."""
    IDLE = auto()
    """Connected, but long silent while the table waits for them."""
    AWAY = auto()
    STOOD_IN = auto()
    """A computer plays until they are back."""
    GIVEN_UP = auto()
    """A computer plays to the end of the game, and they can't come back."""


class Sitter(NamedTuple):
    """What anyone may know of a seat just now."""

    name: str
    level: str
    """Of the computer that plays it, in its own name or a person's."""
    state: SeatState


def person(name: str) -> Seat:
    name = name.strip()
    if not name:
        raise Refusal("A player's name can't be empty")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"The name {quoted(name)} is over {LONGEST_NAME} characters")
    return Seat(name)


def folded(name: str) -> str:
    """The same for names that differ only in case or in how a letter is encoded."""
    return unicodedata.normalize("NFKC", name).casefold()


def read_level(typed: str) -> str:
    level = str(typed).strip().lower()
    if level not in LEVELS:
        raise unknown("computer level", typed, LEVELS)
    return level


def read_seat(text: str) -> Seat:
    """A seat from a name, 'bot' or 'bot:LEVEL'."""
    word, colon, level = text.strip().partition(":")
    if word.lower() == "bot":
        return Seat(level=read_level(level) if colon else "normal")
    return person(text)


def names(seats: Sequence[Seat]) -> tuple[str, ...]:
    """What to call each seat: safe to print, and numbered where two would be alike."""
    called = ["Computer" if seat.level else plain(seat.name) for seat in seats]
    total = Counter(called)
    so_far = Counter[str]()
    for at, name in enumerate(called):
        if total[name] > 1:
            so_far[name] += 1
            called[at] = f"{name} {so_far[name]}"
    return tuple(called)
