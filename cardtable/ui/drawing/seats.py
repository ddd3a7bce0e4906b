"""The table itself, and the seats round it: the holder's below, and the rest above in turn."""

from collections.abc import Sequence
from functools import cache, lru_cache

from textual.geometry import Region, Size

from cardtable.ui.drawing import art
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.columns import width
from cardtable.ui.drawing.faces import CHIP, SMALL, TINY, fitting
from cardtable.ui.drawing.hand import Held, backs, hand
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.drawing.plates import Plate, fits_one_row, name_plate, side_by_side

_CORNER = (4, 2, 1, 1)
"""How far the table's edge is drawn in, in the first rows of pixels and in the last."""


def baize(board: Board, area: Region) -> Region:
    """A table that fills the area, with its rail in the first and last rows. Gives the inside."""
    narrow = area.width < NARROW
    # In a narrow window its ends lie out of sight.
    table = area.grow((0, 6, 0, 6)) if narrow else area.shrink((0, 1, 0, 1))
    if board.pixels:
        board.paste(table.x, table.y, _table_top(table.size))
        for y in table.line_range:
            board.grounds[y] = "baize"
    else:
        board.panel(table, paper="felt")
    return area.shrink((1, 1, 1, 1)) if narrow else table.shrink((1, 3, 1, 3))


@lru_cache(maxsize=64)
def _table_top(size: Size) -> list[art.Row]:
    tall = 2 * size.height
    insets = [0] * tall
    for y, inset in enumerate(_CORNER[: tall // 2]):
        insets[y] = insets[tall - 1 - y] = inset
    pixels = []
    for y, inset in enumerate(insets):
        # The rail covers whatever has felt above it, below it or beside it.
        inner = max(inset + 1, insets[y - 1], insets[y + 1]) if 0 < y < tall - 1 else size.width
        half = ["felt"] * inset + ["rail"] * (inner - inset) + ["baize"] * size.width
        pixels.append([half[min(x, size.width - 1 - x)] for x in range(size.width)])
    return art.to_cells(pixels)


def seat_round(
    board: Board,
    area: Region,
    plates: Sequence[Plate],
    holder: int | None,
    keep: int,
    indent: int = 0,
) -> Region:
    """Gives the middle of the table, which gets `keep` rows before the seats get more than one.

    The holder's plate leaves `indent` columns free at the left of its rail.
    """
    bottom = holder or 0
    own, *others = (*plates[bottom:], *plates[:bottom])
    if own.hand is not None:
        board.anchor(own.seat, area.x + area.width // 2 - 3, area.bottom)
        listed = plates if holder is None else others
        # The middle gives up its rails and its larger cards sooner than a hand its frames.
        rest = open_hands(board, area, listed, min(keep + 2, max(5, area.height - 4 * len(listed))))
        if rest.height < keep + 2:
            return rest.shrink((0, 1, 0, 1))
        middle = baize(board, rest)
        _own_seat(board, middle, own, plates)
        return middle
    across = area.shrink((0, 4, 0, 4)) if len(others) < 4 and area.width >= NARROW else area
    boxes = side_by_side(across, len(others))
    spare = area.height - keep - 2
    crowded = not fits_one_row(others, boxes[0].width)
    role_rows = 1 if (crowded and area.height > 7) or spare > 4 else 0
    hand_rows = min(spare - role_rows, SMALL.height)
    if hand_rows < TINY.height or not any(plate.held or plate.label.computer for plate in others):
        hand_rows = 0
    middle = baize(board, area.shrink((hand_rows, 0, 0, 0)))
    for plate, box in zip(others, boxes, strict=True):
        if hand_rows:
            _hidden_hand(board, Region(box.x + 1, box.y, box.width - 2, hand_rows), plate)
        name_plate(board, box.translate((0, hand_rows)), plate, plates, role_at=role_rows)
    _own_seat(board, middle.shrink((0, 0, 0, indent)), own, plates)
    return middle.shrink((role_rows, 0, 0, 0))


def _own_seat(board: Board, middle: Region, own: Plate, plates: Sequence[Plate]) -> None:
    name_plate(board, Region(middle.x, middle.bottom, middle.width, 1), own, plates)


@cache
def _robot() -> list[art.Row]:
    return art.to_cells(art.colours(art.picture("robots", "head"), paper="felt"))


def _hidden_hand(board: Board, area: Region, plate: Plate) -> None:
    """The backs of a seat's cards, and beside a computer's its head, where there is room."""
    size = fitting(area.width, area.height)
    wide = min(area.width, size.width + 2 * max(0, plate.held - 1))
    beside = len(_robot()[0].chars) + 1
    if not (plate.label.computer and board.pixels and area.width >= beside + size.width + 5):
        beside = 0
    wide = min(wide, area.width - beside) if plate.held else 0
    left = area.x + (area.width - wide - beside) // 2
    if beside:
        rows = _robot()[-area.height :]
        board.paste(left, area.bottom - len(rows), rows)
    cards = Region(left + beside, area.bottom - size.height, wide, size.height)
    backs(board, cards, size, plate.held, plate.seat)


def open_hands(board: Board, area: Region, plates: Sequence[Plate], keep: int) -> Region:
    """Each seat's cards beside its name, leaving `keep` rows of the area. Gives those."""
    each = max(1, (area.height - keep) // len(plates))
    gap = 1 if each > 3 else 0
    size = fitting(area.width // 7, each - gap) if each > 2 else CHIP
    longest = max(max(width(plate.label.name) + 8, width(plate.role.words) + 2) for plate in plates)
    named = min(area.width // 4, longest)
    # As wide as a usual hand at least, so that the names keep still from move to move.
    wide = max(6, *[len(plate.hand or ()) for plate in plates]) * (size.width + 1)
    left = area.x + max(0, (area.width - wide) // 2 - named - 2)
    y = area.y
    for plate in plates:
        cards = [Held(card) for card in plate.hand or ()]
        room = Region(left + named + 2, y, min(wide, area.right - left - named - 3), size.height)
        if size == CHIP and len(cards) * CHIP.width > room.width:
            room = room.grow((0, 0, len(cards) * CHIP.width // room.width, 0))
        box = Region(left + 1, y + (size.height - 1) // 2, named, 1)
        name_plate(board, box, plate._replace(score=""), plates, role_at=0 if size == CHIP else 1)
        hand(board, room, size, cards)
        y = room.bottom + gap
    return area.shrink((min(y - area.y, area.height - 3), 0, 0, 0))
