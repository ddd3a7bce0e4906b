"""Putting names, numbers and lists into sentences."""

import unicodedata
from collections.abc import Iterable

JOINER = "\u200d"
_NON_JOINER = "\u200c"


def plain(text: str) -> str:
    """The text with anything that could steer a terminal made visible instead."""
    if text.isprintable():
        return text
    # Joiners are part of some scripts and emoji, but terminals disagree about their width.
    text = text.replace(_NON_JOINER, "").replace(JOINER, "")
    return "".join(map(_visible, text))


def writing(text: str) -> str:
    """As `plain`, but keeping all that belongs to a script or an emoji."""
    if text.isprintable():
        return text
    return "".join(char if is_writing(char) else _visible(char) for char in text)


def is_writing(char: str) -> bool:
    """Printable, or part of a word or an emoji, or newer than this Python's tables of Unicode."""
    spells_a_flag = "\U000e0020" <= char <= "\U000e007f"
    if char.isprintable() or char in (JOINER, _NON_JOINER) or spells_a_flag:
        return True
    # Unicode keeps this block's unassigned places for more controls of direction and the like.
    return unicodedata.category(char) == "Cn" and not "\u2060" <= char <= "\u206f"


def _visible(char: str) -> str:
    if char.isprintable():
        return char
    return " " if char.isspace() else "?"


def quoted(typed: object) -> str:
    """What somebody typed, made safe and short enough to repeat in a message."""
    text = str(typed)
    return f"'{plain(text[:40])}{'...' if len(text) > 40 else ''}'"


def listed(items: Iterable[object], last: str = "and") -> str:
    """'a, b and c'."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def capital(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the cards in them alone."""
    return words[:1].upper() + words[1:]


def counted(number: int, noun: str) -> str:
    """'1 card', '2 cards'."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def ordinal(place: int) -> str:
    endings = {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place, 'th')}"
