"""The bars at the top and the bottom of every screen."""

from collections.abc import Hashable, Iterable, Sequence

from textual.geometry import Size

from cardtable.ui.actions import Offer
from cardtable.ui.drawing.bars import TALL, is_phone, key_bar, key_lines, title_bar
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

    def __init__(self) -> None:
        super().__init__()
        self._keys: list[Key] = []
        self._most_lines: dict[int, int] = {}
        """At each width. The bar never shrinks, so that what is above it keeps still."""

    def show(self, offers: Iterable[Offer]) -> None:
        keys: dict[str, Key] = {}
        for offer in offers:
            shown = offer.shown
            if shown not in keys and (label := offer.label):
                # A click could not say which of several arrows it stands for.
                arrows = len(shown) > 1 and not shown.strip("←↑↓→")
                keys[shown] = Key(shown, label, None if arrows else offer)
        listed = list(keys.values())
        if self.app.capabilities.touch:
            listed = _for_fingers(listed)
        if listed == self._keys:
            return
        self._keys = listed
        columns = self.app.size.width
        if len(key_lines(self._keys, columns)) > self._most_lines.get(columns, 1):
            self.refresh(layout=True)
        self.redraw()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        lines = max(len(key_lines(self._keys, width)), self._most_lines.get(width, 1))
        self._most_lines[width] = lines
        if not is_phone(viewport):
            return lines
        return TALL if lines == 1 and viewport.height >= 40 else 2 * lines

    def draw(self, board: Board) -> None:
        key_bar(board, self._keys)

    async def choose(self, target: Hashable) -> None:
        if isinstance(target, Offer):
            await self.app.run_action(target.binding.action, target.owner)


def _for_fingers(keys: Sequence[Key]) -> list[Key]:
    """Words only, and nothing for moving a cursor or choosing what it is on: a tap does both."""
    tappable = [key for key in keys if key.target is not None and key.does != "Select"]
    return [key._replace(shown="") for key in tappable]
