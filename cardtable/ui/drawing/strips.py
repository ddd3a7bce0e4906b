"""From a canvas to Textual: its lines, and where it differs from the last one."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from operator import ne, or_

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region
from textual.strip import Strip

from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.terminal.encoder import Run
from cardtable.ui.terminal.widths import unsure

_CHANGED = re.compile(rb"\x01+(?:\x00{1,7}\x01+)*")
"""A stretch of changed cells. Up to seven unchanged ones cost less to resend than to jump over."""


class LazyStrip(Strip):
    """A canvas's row, which is made into a real Strip only if Textual has to look inside.

    Textual asks every widget for all its lines, even to paint one letter elsewhere. It then cuts
    each to size, which leaves a real one in a reference cycle, for the garbage collector.
    """

    __slots__ = ("_canvas", "_style", "_y")

    def __init__(self, canvas: Canvas, y: int, style: Callable[[str], Style]) -> None:
        self._canvas = canvas
        self._y = y
        self._style = style

    def __getattr__(self, name: str) -> object:
        super().__init__(self, self.cell_length)
        return object.__getattribute__(self, name)

    def __iter__(self) -> Iterator[Segment]:
        return iter(_segments(self._canvas, 0, self._y, self.cell_length, self._style))

    def __len__(self) -> int:
        return sum(1 for _ in groupby(self._canvas.inks[self._y]))

    @property
    def cell_length(self) -> int:
        return self._canvas.area.width

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


def strip_of(canvas: Canvas, y: int, style: Callable[[str], Style]) -> Strip:
    return Strip(LazyStrip(canvas, y, style), canvas.area.width)


def runs(
    canvas: Canvas, regions: list[Region], style: Callable[[str], Style], at: Offset
) -> Iterator[Run]:
    """`at` is where the canvas lies on the screen."""
    for x, y, wide, _ in regions:
        yield Run(at.x + x, at.y + y, wide, _segments(canvas, x, y, wide, style))


def _segments(
    canvas: Canvas, x: int, y: int, wide: int, style: Callable[[str], Style]
) -> list[Segment]:
    chars = canvas.chars[y]
    segments = []
    for ink, run in groupby(canvas.inks[y][x : x + wide]):
        end = x + len(list(run))
        # Segment's own constructor would take as long as the rest.
        segments.append(tuple.__new__(Segment, ("".join(chars[x:end]), style(ink), None)))
        x = end
    return segments


def changes(before: Canvas, after: Canvas) -> list[Region]:
    """Regions, each one row high, that cover every cell that differs."""
    regions = []
    rows = zip(before.chars, after.chars, before.inks, after.inks, strict=True)
    for y, (old, new, old_inks, new_inks) in enumerate(rows):
        if old == new and old_inks == new_inks:
            continue
        if unsure("".join(old + new)):
            # Where the terminal has put each half of such a word is not known.
            regions.append(Region(0, y, len(new), 1))
            continue
        unlike = bytes(map(or_, map(ne, old, new), map(ne, old_inks, new_inks)))
        regions += [Region(each.start(), y, len(each[0]), 1) for each in _CHANGED.finditer(unlike)]
    return regions
