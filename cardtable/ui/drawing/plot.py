"""A game from left to right: bars over a track, on which the present step and a few others show."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from textual.geometry import Region

from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.drawing.columns import flow
from cardtable.ui.drawing.layout import NARROW

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_CAPTION = 9


class Axis(NamedTuple):
    """The area's last row is the track. If it is the only one, any bars take its place."""

    area: Region
    steps: int

    def column(self, step: int) -> int:
        return self.area.x + round((self.area.width - 1) * step / max(1, self.steps))

    def step(self, column: int) -> int:
        return round(self.steps * (column - self.area.x) / max(1, self.area.width - 1))


def scale(canvas: Canvas, area: Region, caption: str) -> Region:
    """Say at the left what is plotted, and give the room that is left."""
    columns = _CAPTION - 2 if area.width < NARROW else _CAPTION + 1
    lines = flow(caption.split(), columns - 1)[: area.height]
    for y, line in enumerate(lines, area.y + (area.height - len(lines)) // 2):
        canvas.text(area.x, y, line, "dim")
    area = area.shrink((0, 0, 0, columns))
    if area.height < 4:
        return area
    canvas.text(area.right - 4, area.y, "100%", "dim")
    canvas.text(area.right - 4, area.bottom - 2, "0%", "dim")
    return area.shrink((0, 5, 0, 0))


def bars(canvas: Canvas, axis: Axis, heights: Sequence[float], now: int) -> None:
    area = axis.area
    rows = max(1, axis.area.height - 1)
    for x in area.column_range:
        here = x == axis.column(now)
        eighths = round(8 * rows * heights[now if here else axis.step(x)]) if heights else 0
        for row in range(rows):
            block = _EIGHTHS[max(0, min(8, eighths - 8 * row))]
            canvas.text(x, area.y + rows - 1 - row, block, f"{'text' if here else 'line'} on shade")


def track(canvas: Canvas, axis: Axis, now: int) -> None:
    area = axis.area
    y = axis.area.bottom - 1
    canvas.text(area.x, y, "─" * area.width, "line")
    canvas.text(area.x, y, "━" * (axis.column(now) - area.x), "dim")


def marks(canvas: Canvas, axis: Axis, now: int, steps: Collection[int]) -> None:
    y = axis.area.bottom - 1
    for step in steps:
        canvas.text(axis.column(step), y, "▲", "warn bold")
    canvas.text(axis.column(now), y, "●", "warn bold" if now in steps else "text")
