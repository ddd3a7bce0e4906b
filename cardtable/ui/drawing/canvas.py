"""A grid of cells to draw on, which also remembers what can be clicked."""

import re
from collections.abc import Hashable, Sequence
from functools import cache
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from cardtable.ui.drawing.columns import cells, clip, width

_CARD = re.compile(r"((?:10|[2-9AJQK])?[♠♥♣♦])")
_TINTS = {"♠": "s", "♥": "h", "♣": "c", "♦": "d"}


class Action(NamedTuple):
    """A target that runs one of the screen's actions."""

    name: str


class Key(NamedTuple):
    """An entry in the bar of keys. With a target, it can be clicked."""

    shown: str
    does: str
    target: Hashable = None


@cache
def paper_of(ink: str) -> str:
    _, on, rest = ink.partition(" on ")
    return rest.removesuffix(" bold") if on else "felt"


@cache
def on_paper(ink: str, paper: str) -> str:
    """The ink on this paper, unless it names one itself."""
    if " on " in ink:
        return ink
    role, _, bold = ink.partition(" ")
    return f"{role} on {paper} {bold}".rstrip()


class Canvas:
    """An ink is 'role', 'role on role', or either with ' bold': see palette.py."""

    def __init__(self, size: Size) -> None:
        self.area = size.region
        self.chars = [[" "] * size.width for _ in range(size.height)]
        self.inks = [["text"] * size.width for _ in range(size.height)]
        self.grounds = ["felt"] * size.height
        """For each row, the paper of any ink that names none."""
        self.targets: list[tuple[Region, Hashable]] = []
        self.pixels = False
        """Whether the terminal can show pictures made of half blocks."""
        self.touch = False
        """It is for a touch screen, which has no keys to name."""
        self.caret: Offset | None = None
        """Where the terminal's cursor goes, for magnifiers: on whatever is chosen."""

    def put(self, x: int, y: int, chars: Sequence[str], inks: Sequence[str]) -> None:
        """Set cells in a row. Whatever falls outside the canvas is dropped."""
        _, _, columns, rows = self.area
        end = x + len(chars)
        if not 0 <= y < rows or end <= 0 or x >= columns or not chars:
            return
        if x < 0 or end > columns:
            inside = slice(max(0, -x), columns - x)
            chars = chars[inside]
            inks = inks[inside]
            x = max(0, x)
            end = min(end, columns)
        row = self.chars[y]
        # Half a wide character can't stay.
        if not row[x]:
            row[x - 1] = " "
        if end < columns and not row[end]:
            row[end] = " "
        row[x:end] = chars
        self.inks[y][x:end] = inks

    def paste(self, x: int, y: int, rows: Sequence[tuple[Sequence[str], Sequence[str]]]) -> None:
        """Rows of one length, each as `put` takes it. This is most of a table's drawing."""
        end = x + len(rows[0][0])
        if x < 1 or y < 0 or end >= self.area.width or y + len(rows) > self.area.height:
            for row, (chars, inks) in enumerate(rows, y):
                self.put(x, row, chars, inks)
            return
        for row, (chars, inks) in enumerate(rows, y):
            line = self.chars[row]
            if line[x] and line[end]:
                line[x:end] = chars
                self.inks[row][x:end] = inks
            else:
                self.put(x, row, chars, inks)

    def grounded(self, ink: str, y: int) -> str:
        """The ink as it is written in this row."""
        if 0 <= y < len(self.grounds) and self.grounds[y] != "felt":
            return on_paper(ink, self.grounds[y])
        return ink

    def half_row(self, x: int, y: int, columns: int, *, upper: str = "", lower: str = "") -> None:
        """Colour the upper or the lower half of some cells. The other half is the row's ground."""
        ground = self.grounds[y] if 0 <= y < len(self.grounds) else "felt"
        self.put(x, y, "▄" * columns, [f"{lower or ground} on {upper or ground}"] * columns)

    def paper_at(self, x: int, y: int) -> str:
        _, _, columns, rows = self.area
        return paper_of(self.inks[y][x]) if 0 <= x < columns and 0 <= y < rows else "felt"

    def text(self, x: int, y: int, text: str, ink: str = "text") -> int:
        """Write text, and give the column after it."""
        chars = cells(text)
        self.put(x, y, chars, (self.grounded(ink, y),) * len(chars))
        return x + len(chars)

    def prose(self, x: int, y: int, text: str, ink: str = "text") -> int:
        """Like `text`, with any card in the colour of its suit."""
        paper = f" on {paper_of(ink)}" if " on " in ink else ""
        for part in filter(None, _CARD.split(text)):
            tint = _TINTS.get(part[-1])
            x = self.text(x, y, part, f"{tint}{paper} bold" if tint else ink)
        return x

    def centre(self, area: Region, y: int, text: str, ink: str = "text") -> None:
        text = clip(text, area.width)
        self.prose(area.x + (area.width - width(text)) // 2, y, text, ink)

    def fill(self, area: Region, ink: str, char: str = " ") -> None:
        chars = (char,) * area.width
        for y in area.line_range:
            self.put(area.x, y, chars, (self.grounded(ink, y),) * area.width)

    def panel(
        self, area: Region, title: str = "", edge: str = "line", paper: str = "shade"
    ) -> None:
        ink = f"{edge} on {paper}"
        inside = area.width - 2
        self.text(area.x, area.y, f"╭{'─' * inside}╮", ink)
        for y in range(area.y + 1, area.bottom - 1):
            self.text(area.x, y, f"│{' ' * inside}│", ink)
        self.text(area.x, area.bottom - 1, f"╰{'─' * inside}╯", ink)
        if title:
            self.text(area.x + 2, area.y, f" {title} ", f"dim on {paper}")

    def target(self, area: Region, target: Hashable) -> None:
        """Make an area clickable. Later ones lie on top."""
        self.targets.append((area, target))

    def target_at(self, point: Offset) -> Hashable:
        return next((t for area, t in reversed(self.targets) if area.contains_point(point)), None)
