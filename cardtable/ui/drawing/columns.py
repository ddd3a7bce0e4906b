"""Text measured in terminal cells, so that CJK and accents keep columns aligned."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len, get_character_cell_size

from cardtable.engine.text import JOINER, plain, writing
from cardtable.ui.terminal.widths import SPARE, unsure, widest

_IDLE_JOINERS = re.compile(rf"(?:^|(?<=\s)){JOINER}+|{JOINER}+(?=[\0-\x7f]|$)|{JOINER}(?={JOINER})")
"""Those that join nothing. Rich would take the character after one for part of an emoji."""


@lru_cache(maxsize=2048)
def cells(text: str) -> tuple[str, ...]:
    """One string a cell. A wide character is followed by an empty one.

    Text gets the room that any terminal needs for it, and Rich must measure the same.
    """
    if text.isascii() or not unsure(text):
        return tuple(plain(text))
    found: list[str] = []
    # A variation selector makes terminals disagree about the width of what it follows.
    kept = _IDLE_JOINERS.sub("", writing(text).replace("\ufe0f", ""))
    for at, char in enumerate(kept):
        joined = kept[at - 1 : at] == JOINER
        size = cell_len(JOINER + char) if joined else get_character_cell_size(char)
        if size:
            found += [char, ""][:size]
        elif found:
            found[-1 if found[-1] else -2] += char
        found += [SPARE] * (widest(char) - size)
    return tuple(found)


def width(text: str) -> int:
    return len(cells(text))


def clip(text: str, most: int) -> str:
    if width(text) <= most:
        return text
    whole = cells(text)
    cut = max(0, most - 1)
    while cut and whole[cut][:1] in ("", SPARE):
        cut -= 1
    return "".join(whole[:cut]).replace(SPARE, "").rstrip() + ("…" if most > 0 else "")


def clip_apart(names: Sequence[str], most: int) -> list[str]:
    """Clip each name. Those that would then be alike keep where they differ: 'Alex…Smith'."""
    clipped = [clip(name, most) for name in names]
    apart = []
    for name, short in zip(names, clipped, strict=True):
        alike = [other for other, its in zip(names, clipped, strict=True) if its == short]
        rivals = [other for other in alike if other != name]
        apart.append(_telling_part(name, rivals, most) if rivals and short != name else short)
    return apart


def _telling_part(name: str, rivals: Sequence[str], most: int) -> str:
    """The start of the name, and then from where it parts from the nearest of its rivals."""
    common = max(_in_common(name, rival) for rival in rivals)
    if common == len(name):
        return clip(name, most)
    room = max(1, most - 3)
    word = name.rfind(" ", 0, common + 1) + 1
    start = word if width(name[word : common + 1]) <= room else common
    tail = clip(name[start:], room + 1).removesuffix("…") or name[common]
    return clip(name[:start] + "……", most - width(tail)) + tail


def _in_common(one: str, other: str) -> int:
    """How many characters they start with alike."""
    shorter = min(len(one), len(other))
    return next((at for at in range(shorter) if one[at] != other[at]), shorter)


def flow(items: Iterable[str], most: int, between: str = " ") -> list[str]:
    """As many items on each line as fit."""
    lines: list[str] = []
    for item in items:
        if lines and width(lines[-1]) + width(between) + width(item) <= most:
            lines[-1] += between + item
        else:
            lines.append(clip(item, most))
    return lines


def tabulate(titles: Sequence[str], rows: Sequence[Sequence[str | int]]) -> list[str]:
    """A line of titles and a line a row, with numbers to the right."""
    table = [titles, *rows]
    widths = [max(width(str(row[at])) for row in table) for at in range(len(titles))]
    numeric = [isinstance(value, int) for value in table[-1]]

    def padded(at: int, text: str) -> str:
        fill = " " * (widths[at] - width(text))
        return fill + text if numeric[at] else text + fill

    return ["  ".join(padded(at, str(value)) for at, value in enumerate(row)) for row in table]
