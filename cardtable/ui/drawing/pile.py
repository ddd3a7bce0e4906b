"""Cards in a heap on the table."""

from collections.abc import Hashable

from textual.geometry import Offset, Region, Size

from cardtable.engine.cards import SUITS
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.columns import width
from cardtable.ui.drawing.pixel_faces import emblem

SIGN = Size(9, 5)
"""The smallest piece of card on which a suit is drawn in pixels."""


def pile(board: Board, x: int, y: int, size: Size, count: int, name: Hashable) -> Region:
    """A face-down pile, thicker to the left when it holds more. It is the anchor `name`."""
    board.anchor(name, x, y)
    layers = min(count, 2 if count < 12 else 3)
    for depth in reversed(range(layers)):
        board.stamp(Sprite(None, x - depth, y, size))
    if not count:
        board.stamp(Sprite(None, x, y, size, "slot"))
    return Region(x, y, *size)


def suit_sign(board: Board, area: Region, suit: str, words: str = "") -> None:
    """A piece of card that shows a suit, as large as it can, and a few words."""
    if board.pixels and area.width >= SIGN.width and area.height >= SIGN.height:
        board.paste(area.x, area.y, emblem(suit, area.size, words))
    else:
        words = words or SUITS[suit]
        board.panel(area, edge="edge", paper="paper")
        x = area.x + (area.width - len(words) + 1) // 2
        board.text(x, area.y + area.height // 2, words, f"{suit} on paper bold")


def caption(board: Board, under: Region, words: str, ink: str = "dim") -> None:
    """Centred in the row below a card or a pile, and wider than it if need be."""
    board.fill(Region(under.x - 2, under.bottom, under.width + 2, 1), "text")  # Its shadow.
    board.prose(max(0, under.x + (under.width - width(words)) // 2), under.bottom, words, ink)


def centred(area: Region, size: Size, count: int = 1) -> list[Offset]:
    """The places of this many cards in a row, in the middle of the area."""
    step, wide = spread(count, area.width, size)
    left = area.x + (area.width - wide) // 2
    top = area.y + (area.height - size.height) // 2
    return [Offset(left + at * step, top) for at in range(count)]


def spread(count: int, columns: int, size: Size, gap: int = 1) -> tuple[int, int]:
    """The step from card to card that fits this many in the columns, and the width they take."""
    step = max(1, min(size.width + gap, (columns - size.width) // max(1, count - 1)))
    return step, size.width + step * (count - 1)
