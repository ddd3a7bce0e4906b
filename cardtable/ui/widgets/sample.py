"""A row of cards among ordinary widgets."""

from collections.abc import Sequence

from cardtable.engine.cards import Card
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import LARGE, SMALL, fitting
from cardtable.ui.widgets.canvas import CanvasWidget


class Sample(CanvasWidget):
    """It takes the rows that a page has to spare, and is blank if those are too few."""

    def __init__(self, cards: Sequence[Card | None]) -> None:
        super().__init__()
        self._cards = cards

    def show(self, cards: Sequence[Card | None]) -> None:
        self._cards = cards
        self.redraw()

    def draw(self, board: Board) -> None:
        columns, rows = board.area.size
        room = rows - 1  # The last is left blank.
        if room < SMALL.height:
            return
        size = fitting(columns // len(self._cards) - 1, room, LARGE)
        step = size.width + 1
        left = (columns - len(self._cards) * step + 1) // 2
        for at, card in enumerate(self._cards):
            board.stamp(Sprite(card, left + at * step, rows - size.height - 1, size))
