"""Saying no, in a player's words."""

from collections.abc import Iterable

from cardtable.engine.text import listed, quoted


class Refusal(ValueError):
    """Something that can't be done. The message says why, and nothing has changed."""


def unknown(kind: str, typed: object, known: Iterable[str]) -> Refusal:
    """Refuse a word, suggesting the nearest one and listing them all."""
    from difflib import get_close_matches  # Slow to import, and needed only on a mistake.

    words = list(known)
    near = get_close_matches(str(typed)[:40].lower(), words, n=1, cutoff=0.6)
    guess = f" Did you mean {near[0]}?" if near else ""
    choose = f" Choose from {listed(words, 'or')}." if words else ""
    return Refusal(f"There is no {kind} {quoted(typed)}.{guess}{choose}")
