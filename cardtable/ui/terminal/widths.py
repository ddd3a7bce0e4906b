"""Text whose width terminals disagree about, with Rich and with each other."""

import re
import unicodedata

from rich.cells import get_character_cell_size

from cardtable.engine.text import JOINER, is_writing

SPARE = "\u2800"
"""A blank that keeps a cell free for terminals that draw the text before it wider than Rich."""
# Latin, Greek, Cyrillic, punctuation and the symbols that cardtable draws are one cell anywhere.
_UNSURE = (
    "[^\0-\xac\xae-\u02ff\u0370-\u0482\u048a-\u052f\u2010-\u2027\u2030-\u205e\u2190-\u22ff"
    "\u2500-\u25fc\u2605\u2606\u2654-\u2667\u2713-\u2727\u2800-\u28ff]"
)
unsure = re.compile(_UNSURE).search
_WORDS = rf"(?:\b\w+)?(?:{_UNSURE}{SPARE}*| (?={_UNSURE}))*{_UNSURE}{SPARE}*"


def unsure_words(text: str) -> list[re.Match[str]]:
    """Kept whole, since a terminal joins and shapes only letters that are sent together."""
    return list(re.finditer(_WORDS, text))


def widest(char: str) -> int:
    """The most cells that a terminal gives this character."""
    kind = unicodedata.category(char)
    if kind in ("Mn", "Me", "Cf"):
        return 0
    if kind == "Cn" or "\U0001f000" <= char <= "\U0001faff":
        return 2
    return 2 if unicodedata.east_asian_width(char) in "WF" else get_character_cell_size(char) or 1


def fit(text: str, room: int) -> str:
    """As much of the text as no terminal draws in more than `room` cells."""
    kept = ""
    for char in text:
        # Selectors widen their neighbours. A joiner can only narrow them.
        if is_writing(char) and char not in SPARE + "\ufe0e\ufe0f":
            size = widest(char)
            if (room := room - size) < 0:
                break
            # A mark with nothing before it would land on the cell to the left.
            kept += char if kept or size else ""
    return kept.rstrip(JOINER)
