"""Who sits at a table: named people, and computers of some level."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from cardtable.engine.refusal import Refusal, unknown
from cardtable.engine.text import plain, quoted

LADDER = ("easy", "2", "3", "normal", "5", "6", "7", "expert")
"""Levels 1 to 8, as records and JSON call them."""
LEVELS = ("random", *LADDER)
_ROBOTS = ("Robo", "Beep", "Gizmo", "Cog", "Zap", "Servo", "Nano", "Dynamo", "Pixel")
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
    """A level from its name or its number."""
    level = str(typed).strip().lower()
    level = {"1": "easy", "4": "normal", "8": "expert"}.get(level, level)
    if level not in LEVELS:
        raise unknown("computer level", typed, ["random", "easy", "normal", "expert", "1 to 8"])
    return level


def level_number(level: str) -> int:
    """From 1 to 8, and 0 for random."""
    return LEVELS.index(level)


def level_title(level: str) -> str:
    """For a screen: 'easy', or 'level 6'."""
    return f"level {level}" if level.isdigit() else level


def read_seat(text: str) -> Seat:
    """A seat from a name, 'bot' or 'bot:LEVEL'."""
    word, colon, level = text.strip().partition(":")
    if word.lower() == "bot":
        return Seat(level=read_level(level) if colon else "normal")
    return person(text)


def names(seats: Sequence[Seat]) -> tuple[str, ...]:
    """What JSON and the Python interface call each seat, where every computer is 'Computer'."""
    return _told_apart(["Computer" if seat.level else plain(seat.name) for seat in seats])


def table_names(seats: Sequence[Seat]) -> tuple[str, ...]:
    """What players call each seat. The first computer is always Robo, the second Beep, and on."""
    people = {folded(seat.name) for seat in seats}
    robots = (name for name in _ROBOTS if folded(name) not in people)
    return _told_apart([next(robots, "Bot") if seat.level else plain(seat.name) for seat in seats])


def _told_apart(called: list[str]) -> tuple[str, ...]:
    """Numbered where two would be alike."""
    total = Counter(called)
    so_far = Counter[str]()
    for at, name in enumerate(called):
        if total[name] > 1:
            so_far[name] += 1
            called[at] = f"{name} {so_far[name]}"
    return tuple(called)
