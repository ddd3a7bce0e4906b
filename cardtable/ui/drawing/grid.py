"""Cards at named places, such as 'B7', laid in whichever grid makes them largest."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from textual.geometry import Region, Size

from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.faces import HUGE, LARGE, MEDIUM, SHORT, SLIM, SMALL, TINY

_SIZES = (
    *(HUGE, LARGE, Size(11, 8), MEDIUM, SLIM, SMALL, Size(7, 4), SHORT, TINY),
    *(Size(5, 2), Size(4, 2), Size(3, 2), Size(2, 2)),
)
_FEW = 16
"""So few cards are found by eye, and their names would only be something to decode."""
_FINGER = 4
"""Columns: for narrower cards, it is not worth giving up the rows and their names."""
_MARGIN = 3
"""Columns for a row's letter."""


class Grid(NamedTuple):
    lines: list[list[str]]
    """The places, as they lie on the screen."""
    size: Size
    named: bool = False
    """Each line is a row, with its letter beside it and the columns' numbers above."""

    @property
    def height(self) -> int:
        """With a row between the lines, so that no two cards touch."""
        return len(self.lines) * (self.size.height + 1) - 1

    @property
    def width(self) -> int:
        return len(self.lines[0]) * (self.size.width + 1) - 1

    def order(self, down: bool) -> list[str]:
        """Every place, across and then down, or the other way."""
        lines = zip_longest(*self.lines) if down else self.lines
        return [place for line in lines for place in line if place]

    def lay(self, area: Region) -> dict[str, Region]:
        """Where each place lies, with the grid in the middle of the area."""
        if self.named:
            area = area.shrink((1 if area.height > self.height else 0, 0, 0, _MARGIN - 1))
        count = len(self.lines[0])
        gap = 2 if self.width + count + 2 <= area.width else 1
        across = self.size.width + gap
        left = area.x + (area.width - across * count + gap + 1) // 2
        top = area.y + (area.height - self.height) // 2
        return {
            place: Region(left + at * across, top + number * (self.size.height + 1), *self.size)
            for number, line in enumerate(self.lines)
            for at, place in enumerate(line)
        }


@lru_cache(maxsize=64)
def fit(area: Size, rows: str, columns: int) -> Grid:
    upright = [[f"{row}{column + 1}" for column in range(columns)] for row in rows]
    for size in _SIZES:
        for grid in _shapes(upright, size):
            margin = _MARGIN - 1 if grid.named else 0
            if grid.height <= area.height and grid.width + margin <= area.width:
                return grid
    return Grid(upright, _SIZES[-1], named=True)


def _shapes(upright: list[list[str]], size: Size) -> Iterator[Grid]:
    """As dealt, and then in lines of every length, with even lines first."""
    places = [place for line in upright for place in line]
    few = len(places) <= _FEW
    if not few:
        yield Grid(upright, size, named=True)
    lengths = sorted(range(2, len(places) // 2 + 1), key=lambda n: (-len(places) % n, -n))
    for length in lengths:
        if size.width >= _FINGER and not (few and len(places) % length):
            yield Grid([places[at : at + length] for at in range(0, len(places), length)], size)


def draw_names(board: Board, grid: Grid, laid: dict[str, Region], top: int, cursor: str) -> None:
    """In the margins. With no row to spare above, the numbers go under the first line."""
    for line in grid.lines:
        letter = line[0][0]
        first = laid[line[0]]
        y = first.y + (first.height - 1) // 2
        board.text(first.x - 2, y, letter, _ink(letter == cursor[:1]))
    for place in grid.lines[0]:
        card = laid[place]
        number = place[1:].center(min(3, card.width))
        y = card.y - 1 if card.y > top else card.bottom
        x = card.x + (card.width - len(number)) // 2
        board.text(x, y, number, _ink(place[1:] == cursor[1:]))


def _ink(chosen: bool) -> str:
    return "ongold on gold bold" if chosen else "dim"
