"""People's names: reading one, and telling which look the same (Unicode's UTS #39)."""

import json
import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import resources
from typing import Any

from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import LONGEST_NAME, folded
from cardtable.engine.text import plain

_BLANK_LETTERS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
"""They draw nothing, though their category does not say so."""
_NUMBER = re.compile(r" \(\d+\)$")


def cleaned(typed: str) -> str:
    """Safe to print, with single spaces, and without zero-width characters."""
    visible = "".join(char for char in typed if unicodedata.category(char) != "Cf")
    return " ".join(plain(visible).split())


def read_name(user: str) -> str:
    """What to call whoever logs in as `user`."""
    name = cleaned(user) or "guest"
    name = name[0].upper() + name[1:]
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name can have {LONGEST_NAME} characters at most. Try ssh ann@HOST.")
    return name


@lru_cache(maxsize=64)
def looks(name: str) -> frozenset[str]:
    """Two names look the same if they share one of these.

    Case is dropped in only one of the two. Else I, which looks like l, would make Ian the same
    as Lan.
    """
    visible = cleaned(_BLANK_LETTERS.sub("", name))
    as_written = _skeleton(visible)
    in_any_case = _skeleton(folded(visible))
    return frozenset([f"1{as_written}", f"2{in_any_case}"])


def told_apart(name: str, is_free: Callable[[str], bool]) -> str:
    """The name itself if it is free, or else 'Ann (2)', 'Ann (3)' and so on."""
    stem = without_number(name)[: LONGEST_NAME - 8]
    number = 1
    while not is_free(name):
        number += 1
        name = f"{stem} ({number})"
    return name


def without_number(name: str) -> str:
    return _NUMBER.sub("", name)


def _skeleton(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name)
    return unicodedata.normalize("NFD", letters.translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """For each character, the text that stands for all that look like it.

    The library lists each of Unicode's pairs from both sides, and has no skeleton of its own. Its
    data is read without the characters' names, which would hold 15 MB.
    """
    data = resources.files("confusable_homoglyphs").joinpath("confusables.json").read_bytes()
    alike: dict[str, list[str]] = json.loads(data, object_hook=_character_only)

    def centrality(text: str) -> tuple[int, int, str]:
        """A prototype is listed with all its look-alikes, and they only with it."""
        return len(alike.get(text, ())), len(text), text

    prototypes = {}
    for text, others in alike.items():
        # Right-to-left letters are listed between two marks of direction.
        character = text.strip("\u200e")
        if len(character) == 1:
            prototype = max([text, *others], key=centrality)
            prototypes[ord(character)] = prototype.strip("\u200e")
    return prototypes


def _character_only(entry: dict[str, Any]) -> Any:
    return entry["c"] if entry.keys() == {"c", "n"} else entry
