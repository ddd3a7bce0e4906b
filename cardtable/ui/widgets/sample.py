"""A row of cards among ordinary widgets."""

from collections.abc import Sequence

from cardtable.engine.cards import Card
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import fitting
from cardtable.ui.widgets.canvas import CanvasWidget


class Sample(CanvasWidget):
    def __init__(self, cards: Sequence[Card | None]) -> None:
        super().__init__()
        self._cards = cards

    def draw(self, board: Board) -> None:
        size = fitting(*board.area.size)
        left = (board.area.width - len(self._cards) * (size.width + 1)) // 2
        for at, card in enumerate(self._cards):
            board.stamp(Sprite(card, left + at * (size.width + 1), 0, size))
