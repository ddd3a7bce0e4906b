"""Cards in a heap on the table."""

from collections.abc import Hashable

from textual.geometry import Region, Size

from cardtable.engine.cards import Card
from cardtable.ui.drawing.board import Board, Sprite


def pile(board: Board, x: int, y: int, size: Size, count: int, name: Hashable) -> Region:
    """A face-down pile, thicker when it holds more. It is the anchor `name`."""
    board.anchor(name, x, y)
    for depth in reversed(range(min(count, 2 if count < 12 else 3))):
        board.stamp(Sprite(None, x - depth, y, size))
    if not count:
        board.stamp(Sprite(None, x, y, size, "slot"))
    return Region(x, y, *size)


def crosswise(board: Board, x: int, y: int, size: Size, card: Card) -> None:
    """A card on its side, whose corner will show from under a pile drawn at the same place."""
    inside = size.width + 1
    rows = max(1, size.height - 4)
    top = y + (size.height - rows - 2) // 2
    lines = [f"╭{'─' * inside}╮", *[f"│{' ' * inside}│"] * rows, f"╰{'─' * inside}╯"]
    for row, line in enumerate(lines, top):
        board.text(x + 1, row, line, "edge on paper")
    board.text(x + inside - 1, top + 1, card.face.rjust(3), f"{card.suit} on paper bold")


def spread(count: int, columns: int, size: Size, gap: int = 1) -> tuple[int, int]:
    """The step from card to card that fits this many in the columns, and the width they take."""
    step = max(1, min(size.width + gap, (columns - size.width) // max(1, count - 1)))
    return step, size.width + step * (count - 1)
