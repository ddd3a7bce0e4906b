"""Buttons, spinners and captions for screens that keep a cursor of their own."""

from collections.abc import Hashable, Sequence

from textual import events
from textual.geometry import Region
from textual.message import Message

from cardtable.ui.drawing.bars import Button, button
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.columns import clip, flow, width
from cardtable.ui.widgets.canvas import CanvasWidget


def spinner(board: Board, area: Region, label: str, ink: str, back: Action, on: Action) -> None:
    """`◂ label ▸`. A click on its first three cells goes back, and elsewhere on."""
    board.fill(area, ink)
    board.text(area.x, area.y, "◂", ink)
    board.text(area.right - 1, area.y, "▸", ink)
    label = clip(label, area.width - 2)
    board.text(area.x + (area.width - width(label)) // 2, area.y, label, ink)
    board.target(area, on)
    board.target(Region(area.x, area.y, 3, 1), back)


class ButtonRow(CanvasWidget):
    """Buttons that run the screen's actions, on as many lines as they need. Takes no focus."""

    class Moved(Message):
        """The cursor is on another button."""

    def __init__(self, buttons: Sequence[tuple[str, str]]) -> None:
        """Each is a label and an action."""
        super().__init__()
        self._buttons = [Button(label, Action(f"screen.{action}")) for label, action in buttons]
        self.at = 0
        """The one that Enter presses."""

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        return len(self._lines(width))

    def move(self, by: int) -> None:
        if by:
            self.at = (self.at + by) % len(self._buttons)
            self.redraw()
            self.post_message(self.Moved())

    async def press(self) -> None:
        await self.choose(self._buttons[self.at].target)

    def hovered(self, target: Hashable) -> None:
        self.move([each.target for each in self._buttons].index(target) - self.at)

    async def on_click(self, click: events.Click) -> None:
        if click.chain > 1:  # A double-click must not answer a button's own "Are you sure?".
            click.prevent_default()

    async def choose(self, target: Hashable) -> None:
        self.hovered(target)
        await super().choose(target)

    def draw(self, board: Board) -> None:
        for y, line in enumerate(self._lines(board.area.width)):
            x = (board.area.width - sum(each.width + 2 for each in line) + 2) // 2
            for each in line:
                button(board, x, y, each, chosen=each is self._buttons[self.at])
                x += each.width + 2

    def _lines(self, columns: int) -> list[list[Button]]:
        every = self._buttons
        if sum(each.width + 2 for each in every) <= columns:
            return [every]
        return [every[at : at + 2] for at in range(0, len(every), 2)]


class Caption(CanvasWidget):
    """A few centred lines that change with the cursor. A Static would lay out the whole page."""

    _words = ("", "")

    def say(self, text: str, ink: str = "dim") -> None:
        if self._words != (text, ink):
            self._words = text, ink
            self.redraw()

    def draw(self, board: Board) -> None:
        (text, ink) = self._words
        (columns, rows) = board.area.size
        lines = flow(text.split(), columns - 2)
        for y, line in enumerate([*lines[: rows - 1], " ".join(lines[rows - 1 :])]):
            board.centre(board.area, y, line, ink)
