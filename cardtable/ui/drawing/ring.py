"""Seats round the rim of the table, with the holder's at the bottom and play going clockwise."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.faces import fitting
from cardtable.ui.drawing.hand import backs
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.drawing.plates import Plate, name_plate, open_hands, plate_row

_HEADS = {(1, 0): "►", (-1, 0): "◄", (0, 1): "▼", (0, -1): "▲"}
_Cell = tuple[int, int, str, str]


class FreeSpace(NamedTuple):
    """What the seats leave free. The sides are for piles, and are empty in a narrow window."""

    middle: Region
    left: Region = Region()
    right: Region = Region()


def seat_round(
    board: Board,
    area: Region,
    plates: Sequence[Plate],
    holder: int | None,
    keep: int,
    arrow: tuple[int, int] | None = None,
) -> FreeSpace:
    """`keep` is the rows that the middle wants. `arrow` runs from one seat to another."""
    bottom = holder or 0
    own, *others = (*plates[bottom:], *plates[:bottom])
    board.anchor(own.seat, area.x + area.width // 2 - 3, area.bottom)
    listed = others if holder is not None else [own, *others]
    if own.hand is not None:
        # The middle gives up its larger cards sooner than a hand its frames.
        keep = min(keep, max(5, area.height - 4 * len(listed)))
        return _with_sides(open_hands(board, area, listed, keep))
    if area.width < NARROW or area.height < 8:
        return _with_sides(plate_row(board, area, listed, area.height - 5))
    rim = area.shrink((0, 1, 0, 1))
    side = max(15, area.width // 6)
    board.panel(rim, paper="felt")
    last_row = Region(rim.x + side, rim.bottom - 1, rim.width - 2 * side, 1)
    own_words = own.detail if holder is not None else own.words
    places = {own.seat: name_plate(board, last_row, own, own_words, own.tag)}
    left, middle, right = _thirds(rim.shrink((1, 0, 1, 0)), side)
    spare = middle.height - keep - 2
    size = fitting(side // 2, min(spare, 7)) if spare > 2 else Size(2, 0)
    across = others[1:-1] if len(others) > 2 else others
    for at, plate in enumerate(across):
        columns = (middle.width if len(others) > 2 else rim.width - 8) // len(across)
        x = rim.x + (rim.width - columns * len(across)) // 2 + at * columns
        places[plate.seat] = _seat(board, Region(x, rim.y, columns, 1), plate, size)
    if len(others) > 2:
        for plate, box in ((others[0], left), (others[-1], right)):
            _seat(board, box, plate, size)
            places[plate.seat] = Region(box.x, box.y + 1, box.width, 1)
    if arrow:
        for x, y, char, ink in _arrow(rim, places[arrow[0]], places[arrow[1]], *places.values()):
            board.chars[y][x] = char
            board.inks[y][x] = ink
    below = size.height + 1 + (len(others) > 2) * (1 if size.height else 2)
    left = left.shrink((below, 0, 0, 1))
    right = right.shrink((below, 1, 0, 0))
    return FreeSpace(middle.shrink((size.height + 1, 0, 0, 0)), left, right)


def _with_sides(area: Region) -> FreeSpace:
    if area.width < NARROW:
        return FreeSpace(area.shrink((0, 1, 0, 1)))
    left, middle, right = _thirds(area.shrink((0, 1, 0, 1)), max(15, area.width // 6))
    return FreeSpace(middle, left, right)


def _thirds(area: Region, side: int) -> tuple[Region, Region, Region]:
    left, rest = area.split_vertical(side)
    return (left, *rest.split_vertical(-side))


def _seat(board: Board, box: Region, plate: Plate, size: Size) -> Region:
    """The name, and under it the hand face down. With no height for cards, that is a strip."""
    box = box.shrink((0, 1, 0, 1))
    count = plate.held or 0
    words = plate.words
    if size.height:
        under = Region(box.x + 1, box.y + 2, box.width - 2, size.height)
        backs(board, under, size, count, plate.seat, gap=2 - size.width)
        count = 0
    room = max(0, min(24, box.width - len(words) - 1))
    strip = "│╳" * count if 2 * count <= room else "│" * min(count, room)
    strip = strip if room >= 8 else ""  # A stub would miscount, and merge with the pile under it.
    x = box.x + (box.width - len(strip) - len(words) - bool(strip)) // 2
    x = board.text(x, box.y + 1, strip, "weave on back")
    board.text(x + bool(strip), box.y + 1, words, "text" if plate.to_move else "dim")
    return name_plate(board, box, plate, plate.tag)


@lru_cache(maxsize=256)
def _arrow(rim: Region, start: Region, end: Region, *seats: Region) -> list[_Cell]:
    """Its cells: along the rim, clockwise, passing under any seat on the way."""
    left = rim.x
    top = rim.y
    right = rim.right - 1
    low = rim.bottom - 1
    path = [Offset(x, top) for x in range(left, right)]
    path += [Offset(right, y) for y in range(top, low)]
    path += [Offset(x, low) for x in range(right, left, -1)]
    path += [Offset(left, y) for y in range(low, top, -1)]
    first = next(at for at, cell in enumerate(path) if start.contains(*cell))
    path = path[first:] + path[:first]
    last = next(at for at, cell in enumerate(path) if end.contains(*cell))
    corners = {(left, top): "┏", (right, top): "┓", (left, low): "┗", (right, low): "┛"}
    cells = [
        (x, y, corners.get((x, y), "━" if y in (top, low) else "┃"), "text") for x, y in path[:last]
    ]
    if last:
        cells[-1] = (*path[last - 1], _HEADS[path[last] - path[last - 1]], "text bold")
    return [cell for cell in cells if not any(seat.contains(*cell[:2]) for seat in seats)]
