"""The bars at the top and the bottom of every screen."""

from collections.abc import Hashable, Iterable, Sequence

from cardtable.ui.actions import Offer
from cardtable.ui.drawing.bars import key_bar, title_bar
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Key
from cardtable.ui.widgets.canvas import CanvasWidget


class TitleBar(CanvasWidget):
    _words: tuple[str, Sequence[str], str] = ("", (), "")

    def show(self, title: str, details: Sequence[str] = (), status: str = "") -> None:
        if self._words != (title, details, status):
            self._words = title, details, status
            self.redraw()

    def draw(self, board: Board) -> None:
        title_bar(board, *self._words)


class KeyBar(CanvasWidget):
    """Textual's Footer would rebuild a widget for each key at every change of focus."""

    _keys: list[Key] = []

    def show(self, offers: Iterable[Offer]) -> None:
        keys: dict[str, Key] = {}
        for offer in offers:
            if (shown := offer.shown) not in keys and (label := offer.label):
                # A click could not say which of several arrows it stands for.
                arrows = len(shown) > 1 and not shown.strip("←↑↓→")
                keys[shown] = Key(shown, label, None if arrows else offer)
        if self._keys != list(keys.values()):
            self._keys = list(keys.values())
            self.redraw()

    def draw(self, board: Board) -> None:
        key_bar(board, self._keys)

    async def choose(self, target: Hashable) -> None:
        if isinstance(target, Offer):
            await self.app.run_action(target.binding.action, target.owner)
