"""Drawing the pairs that the seats have won. One card stands for each."""

from collections.abc import Sequence
from math import ceil

from textual.geometry import Region, Size

from cardtable.engine.cards import Cards
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import CHIP, SHORT, SIZES, UNCOVERED, fitting
from cardtable.ui.drawing.pile import spread
from cardtable.ui.drawing.plates import Plate, name_plate, side_by_side
from cardtable.ui.drawing.seats import baize


def draw_latest(board: Board, area: Region, taken: Cards) -> None:
    """As many of a seat's latest pairs as fit in a row."""
    size = fitting(*area.size)
    cards = taken[::2][-max(1, (area.width - size.width) // 3 + 1) :]
    step, wide = spread(len(cards), area.width, size, gap=4 - size.width)
    for at, card in enumerate(cards):
        x = area.x + (area.width - wide) // 2 + at * step
        showing = UNCOVERED if at == len(cards) - 1 else step
        board.stamp(Sprite(card, x, area.y, size, showing=showing))


def draw_winnings(
    board: Board, area: Region, plates: Sequence[Plate], taken: Sequence[Cards]
) -> None:
    """At the end: all the pairs under each name, at one size, so that the heaps compare."""
    boxes = side_by_side(baize(board, area), len(plates))
    most = max(len(cards) // 2 for cards in taken)
    # Columns part one seat's cards from the next one's, and a row from the name.
    margin = 1 if boxes[0].width > 4 * CHIP.width else 0
    rooms = [box.shrink((margin, margin, 0, margin)) for box in boxes]
    size = next((size for size in SIZES if _holds(rooms[0], size).area >= most), CHIP)
    across = min(most, _holds(rooms[0], size).width)
    across = ceil(most / ceil(most / across))  # In even lines.
    pitch = _pitch(size)
    top = rooms[0].y + max(0, rooms[0].height - ceil(most / across) * pitch.height) // 2
    for plate, box, room in zip(plates, boxes, rooms, strict=True):
        name_plate(board, box.translate((0, -1)), plate, plates)
        cards = taken[plate.seat][::2][: _holds(room, size).area]
        left = room.x + (room.width + 1 - min(across, len(cards)) * pitch.width) // 2
        for at, card in enumerate(cards):
            line, column = divmod(at, across)
            x = left + column * pitch.width
            y = top + line * pitch.height
            board.card(Sprite(card, x, y, size, key=card, source=plate.seat))


def _pitch(size: Size) -> Size:
    """A card with the gap after it. A chip has its own, and small cards' frames part the lines."""
    if size == CHIP:
        return size
    return size + Size(1, 1 if size.height > SHORT.height else 0)


def _holds(room: Region, size: Size) -> Size:
    """How many cards fit across, and how many down. The last needs no gap."""
    pitch = _pitch(size)
    spare = room.size + pitch - size
    return Size(spare.width // pitch.width, spare.height // pitch.height)
