"""A screen that is one canvas, bars and all."""

from collections.abc import Hashable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.screens.page import Page
from cardtable.ui.widgets.canvas import CanvasWidget


def bind(keys: str, action: str) -> Binding:
    return Binding(keys, action, show=False)


ARROWS = [
    bind("left", "arrow(-1, 0)"),
    bind("right", "arrow(1, 0)"),
    bind("up", "arrow(0, -1)"),
    bind("down", "arrow(0, 1)"),
]


class CanvasScreen(Page):
    BINDINGS = [bind("question_mark", "rules")]
    least_size = Size(80, 22)

    def __init__(self) -> None:
        super().__init__()
        self.canvas = _Picture(self)

    def compose(self) -> ComposeResult:
        yield self.canvas

    def draw(self, board: Board) -> None:
        raise NotImplementedError

    def help_text(self) -> str:
        raise NotImplementedError

    def clicked(self, target: Hashable) -> None:
        """A click on anything but an Action."""

    def hovered(self, target: Hashable) -> None:
        """The pointer has moved onto a target."""

    def redraw(self) -> None:
        self.canvas.redraw()

    def action_rules(self) -> None:
        from cardtable.ui.screens.help import Help

        self.app.push_screen(Help(self.help_text()))


class _Picture(CanvasWidget):
    def __init__(self, page: CanvasScreen) -> None:
        super().__init__()
        self._page = page

    def draw(self, board: Board) -> None:
        if not self._page.cramped:
            self._page.draw(board)

    def hovered(self, target: Hashable) -> None:
        self._page.hovered(target)

    async def choose(self, target: Hashable) -> None:
        if isinstance(target, Action):
            await self._page.run_action(target.name)
        else:
            self._page.clicked(target)
