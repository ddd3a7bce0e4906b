"""A code, laid out as one card for each letter."""

from textual.geometry import Region, Size

from cardtable.lobby.codes import TABLE
from cardtable.ui.drawing.board import Board, Sprite


def tiles(board: Board, area: Region, code: str, slots: int, size: Size) -> None:
    """The letters so far, then empty slots. A long code is in groups of four."""
    lefts = [at * (size.width + 1) + at // 4 * 2 * (slots > TABLE) for at in range(slots)]
    start = area.x + (area.width - lefts[-1] - size.width) // 2
    for at, left in enumerate(lefts):
        box = Region(start + left, area.y, *size)
        middle = box.y + box.height // 2
        if at < len(code):
            board.panel(box, edge="edge", paper="paper")
            board.centre(box, middle, code[at], "S on paper bold")
        else:
            board.stamp(Sprite(None, box.x, box.y, size, "slot"))
            board.centre(box, middle, "_" * (at == len(code)), "accent bold")
