"""Cards in lettered rows and numbered columns, turned on their side if that makes them larger."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Region, Size

from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import SIZES

_SIZES = (*SIZES, Size(4, 2), Size(3, 2), Size(2, 2))


class Grid(NamedTuple):
    lines: list[str]
    columns: list[str]
    size: Size

    @property
    def turned(self) -> bool:
        return self.lines[0].isdigit()

    @property
    def height(self) -> int:
        """With a row between the lines, so that no two cards touch."""
        return len(self.lines) * (self.size.height + 1) - 1

    def place(self, line: str, column: str) -> str:
        """Such as 'B7', whichever way the grid lies."""
        return column + line if self.turned else line + column


def fit(area: Size, rows: str, columns: int) -> Grid:
    letters, numbers = list(rows), [str(number + 1) for number in range(columns)]
    grids = [
        Grid(*axes, size) for size in _SIZES for axes in ((letters, numbers), (numbers, letters))
    ]
    return next(
        (
            grid
            for grid in grids
            if grid.height <= area.height
            and len(grid.columns) * (grid.size.width + 1) < area.width - 1
        ),
        grids[-2],
    )


def draw(
    board: Board,
    area: Region,
    grid: Grid,
    cursor: str,
    card_at: Callable[[str, int, int, Size], Sprite | None],
) -> None:
    """`card_at` gives what lies at a place, which is also its target."""
    size, count = grid.size, len(grid.columns)
    across = size.width + 1 + ((size.width + 2) * count + 2 <= area.width)
    left = area.x + 2 + (area.width - across * count - 1) // 2
    # With no row to spare, the columns are named in the gap under the first line.
    headed = area.height > grid.height
    top = area.y + headed + (area.height - headed - grid.height) // 2
    board.anchor("deck", left + across * (count - 1) // 2, area.bottom - size.height)
    for at, column in enumerate(grid.columns):
        name = column.center(min(3, size.width))
        x, y = left + at * across + (size.width - len(name)) // 2, top - 1
        board.text(x, y if headed else top + size.height, name, _ink(column, cursor))
    for number, line in enumerate(grid.lines):
        y = top + number * (size.height + 1)
        board.text(left - 2, y + (size.height - 1) // 2, line, _ink(line, cursor))
        for at, column in enumerate(grid.columns):
            place, x = grid.place(line, column), left + at * across
            if sprite := card_at(place, x, y, size):
                board.card(sprite)
            else:
                board.text(x + size.width // 2, y + (size.height - 1) // 2, "·", "line")
            board.target(Region(x, y, max(3, size.width), size.height), place)


def _ink(name: str, cursor: str) -> str:
    return "ongold on gold bold" if name in (cursor[:1], cursor[1:]) else "dim"
