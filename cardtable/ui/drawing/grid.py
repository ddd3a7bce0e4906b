"""Cards in lettered rows and numbered columns, laid whichever way makes them largest."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Region, Size

from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import SHORT, SIZES, TINY

_SIZES = (*SIZES[:-2], Size(7, 4), SHORT, TINY, Size(4, 2), Size(3, 2), Size(2, 2))


class Grid(NamedTuple):
    lines: list[list[str]]
    """The places, such as 'B7', as they lie on the screen."""
    size: Size
    upright: bool = False
    """Each line is a row. Otherwise a place has its name on it, rather than in the margins."""

    @property
    def height(self) -> int:
        """With a row between the lines, so that no two cards touch."""
        return len(self.lines) * (self.size.height + 1) - 1

    @property
    def width(self) -> int:
        return len(self.lines[0]) * (self.size.width + 1) - 1

    def order(self, down: bool) -> list[str]:
        """Every place, across and then down, or the other way."""
        lines = zip(*self.lines, strict=True) if down else self.lines
        return [place for line in lines for place in line]


def fit(area: Size, rows: str, columns: int) -> Grid:
    upright = [[f"{row}{column + 1}" for column in range(columns)] for row in rows]
    on_its_side = [list(line) for line in zip(*upright, strict=True)]
    folded = [left + right for left, right in zip(upright[::2], upright[1::2], strict=True)]
    grids = (
        Grid(lines, size, lines is upright)
        for size in _SIZES
        for lines in (upright, on_its_side, folded)
        if lines is upright or size.height > 2
    )
    fitting = (g for g in grids if g.height <= area.height and g.width + 2 <= area.width)
    return next(fitting, Grid(upright, _SIZES[-1], True))


def draw(
    board: Board,
    area: Region,
    grid: Grid,
    cursor: str,
    card_at: Callable[[str, int, int, Size], Sprite | None],
) -> None:
    """`card_at` gives what lies at a place, which is also its target."""
    size = grid.size
    count = len(grid.lines[0])
    across = size.width + 1 + (grid.width + count + 2 <= area.width)
    wide = across * (count - 1) + size.width
    left = area.x + (area.width - wide + (2 if grid.upright else 0)) // 2
    # With no row to spare, the columns are numbered in the gap under the first line.
    headed = grid.upright and area.height > grid.height
    top = area.y + headed + (area.height - headed - grid.height) // 2
    board.anchor("deck", left + (wide - size.width) // 2, area.bottom - size.height)
    for number, line in enumerate(grid.lines):
        y = top + number * (size.height + 1)
        if grid.upright:
            board.text(left - 2, y + (size.height - 1) // 2, line[0][0], _ink(line[0][0], cursor))
        for at, place in enumerate(line):
            x = left + at * across
            if grid.upright and not number:
                name = place[1:].center(min(3, size.width))
                row = y - 1 if headed else y + size.height
                board.text(x + (size.width - len(name)) // 2, row, name, _ink(place[1:], cursor))
            if sprite := card_at(place, x, y, size):
                board.card(sprite)
            else:
                board.text(x + size.width // 2, y + (size.height - 1) // 2, "·", "line")
            board.target(Region(x, y, max(3, size.width), size.height), place)


def _ink(name: str, cursor: str) -> str:
    return "ongold on gold bold" if name in (cursor[:1], cursor[1:]) else "dim"
