"""From a canvas to Textual: its lines, and where it differs from the last one."""

from collections.abc import Callable, Iterator
from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region
from textual.strip import Strip

from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.terminal.encoder import Run
from cardtable.ui.terminal.widths import unsure

_GAP = 8
"""Unchanged cells that cost about as much to resend as to jump over."""


def strip_of(canvas: Canvas, y: int, style: Callable[[str], Style]) -> Strip:
    return Strip(_segments(canvas, 0, y, canvas.area.width, style), canvas.area.width)


def runs(
    canvas: Canvas, regions: list[Region], style: Callable[[str], Style], at: Offset
) -> Iterator[Run]:
    """`at` is where the canvas lies on the screen."""
    for x, y, wide, _ in regions:
        yield Run(at.x + x, at.y + y, wide, _segments(canvas, x, y, wide, style))


def _segments(
    canvas: Canvas, x: int, y: int, wide: int, style: Callable[[str], Style]
) -> list[Segment]:
    chars, segments = canvas.chars[y], []
    for ink, run in groupby(canvas.inks[y][x : x + wide]):
        end = x + len(tuple(run))
        segments.append(Segment("".join(chars[x:end]), style(ink)))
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
        differ = [x for x in range(len(new)) if old[x] != new[x] or old_inks[x] != new_inks[x]]
        start = last = differ[0]
        for x in (*differ, len(new) + _GAP):
            if x - last > _GAP:
                regions.append(Region(start, y, last + 1 - start, 1))
                start = x
            last = x
    return regions
