"""Saying no, in a player's words."""

from collections.abc import Iterable


class Refusal(ValueError):
    """Something that can't be done. The message says why, and nothing has changed."""


def plain(text: str) -> str:
    """The text with anything that could steer a terminal made visible instead."""
    if text.isprintable():
        return text
    # Joiners are part of some scripts and emoji, but terminals disagree about their width.
    text = text.replace("\u200c", "").replace("\u200d", "")
    return "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in text)


def quoted(typed: object) -> str:
    """What somebody typed, made safe and short enough to repeat in a message."""
    text = str(typed)
    return f"'{plain(text[:40])}{'...' * (len(text) > 40)}'"


def listed(items: Iterable[object], last: str = "and") -> str:
    """'a, b and c'."""
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    """'1 card', '2 cards'."""
    return f"{number} {noun}{'s' * (number != 1)}"


def unknown(kind: str, typed: object, known: Iterable[str]) -> Refusal:
    """Refuse a word, suggesting the nearest one and listing them all."""
    from difflib import get_close_matches  # Slow to import, and needed only on a mistake.

    words = list(known)
    near = get_close_matches(str(typed)[:40].lower(), words, n=1, cutoff=0.6)
    guess = f" Did you mean {near[0]}?" if near else ""
    choose = f" Choose from {listed(words, 'or')}." if words else ""
    return Refusal(f"There is no {kind} {quoted(typed)}.{guess}{choose}")
