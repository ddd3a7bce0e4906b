"""A row of cards among ordinary widgets."""

from collections.abc import Callable, Sequence

from textual.strip import Strip
from textual.widget import Widget

from cardtable.engine.cards import Card
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import fitting
from cardtable.ui.drawing.palette import Palette
from cardtable.ui.drawing.strips import strip_of


class Sample(Widget):
    def __init__(self, cards: Sequence[Card | None], palette: Callable[[], Palette]) -> None:
        super().__init__()
        self._cards = cards
        self._palette = palette

    def render_line(self, y: int) -> Strip:
        board, size = Board(self.size), fitting(*self.size)
        left = (self.size.width - len(self._cards) * (size.width + 1)) // 2
        for at, card in enumerate(self._cards):
            board.stamp(Sprite(card, left + at * (size.width + 1), 0, size))
        return strip_of(board, y, self._palette().style)
