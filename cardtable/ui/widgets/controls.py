"""A row of buttons, a spinner and a caption. They are drawn, so that a key costs little."""

from collections.abc import Hashable, Sequence

from textual import events
from textual.binding import Binding
from textual.dom import DOMNode
from textual.geometry import Region, Size
from textual.message import Message

from cardtable.ui.drawing.bars import Button, button_block, buttons_height, has_room
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.columns import clip, flow, width
from cardtable.ui.widgets.canvas import CanvasWidget


def spinner(board: Board, area: Region, label: str, ink: str, back: Action, on: Action) -> None:
    """`◂ label ▸`, in the middle row. A click on the first third goes back, and elsewhere on."""
    y = area.y + (area.height - 1) // 2
    label = clip(label, area.width - 2)
    board.fill(Region(area.x, y, area.width, 1), ink)
    board.text(area.x, y, "◂", ink)
    board.text(area.right - 1, y, "▸", ink)
    board.text(area.x + (area.width - width(label)) // 2, y, label, ink)
    board.target(area, on)
    board.target(Region(area.x, area.y, area.width // 3, area.height), back)


class Control(CanvasWidget):
    """What a form's focus can rest on. It draws its own focus, so no style is worked out again."""

    about = ""
    """The line that explains it while it has the focus."""

    def flush(self) -> None:
        if self.is_attached and not self.screen.can_view_entire(self):
            self.on_terminal = False  # Scrolled out of the form, where it must not be painted.
        super().flush()

    def watch_has_focus(self, has_focus: bool) -> None:
        self.redraw()

    def on_focus(self, event: events.Focus) -> None:
        self._take_focus(event, events.DescendantFocus(self))

    def on_blur(self, event: events.Blur) -> None:
        self._take_focus(event, events.DescendantBlur(self))

    def _take_focus(self, event: events.Focus | events.Blur, news: Message) -> None:
        """Textual would match every CSS rule again, and compose all between the two fields."""
        event.prevent_default()
        self.has_focus = isinstance(event, events.Focus)
        if self.parent:
            self.parent.post_message(news)


class ButtonRow(Control):
    """Buttons on as many lines as they need, and three rows high where the window has room.

    Textual's Button can't lie on a table's canvas, and a key costs it four times as much.
    """

    BINDINGS = [
        Binding("left", "step(-1)", "Choose", key_display="←→"),
        Binding("right", "step(1)", show=False),
        Binding("enter", "press", "Select", key_display="Enter"),
    ]

    class Moved(Message):
        """The cursor is on another button."""

    def __init__(
        self,
        buttons: Sequence[tuple[str, str]] = (),
        *,
        owner: DOMNode | None = None,
        can_focus: bool = False,
        quiet: bool = False,
        has_cursor: bool = True,
    ) -> None:
        """Each is a label, and an action of `owner` or else of the screen.

        In a form it takes the focus like a field. Elsewhere it hears the keys if it is among its
        page's `listeners`. Without a cursor it is for the mouse, and each label names its own key.
        """
        super().__init__()
        self.can_focus = can_focus
        self.at = 0
        """The one that Enter presses."""
        self._owner = owner
        self._quiet = quiet
        self._has_cursor = has_cursor
        self._dimmed = False
        self._buttons = self._made(buttons)

    def show(self, buttons: Sequence[tuple[str, str]]) -> None:
        """The cursor stays with its action, or else goes to the first."""
        made = self._made(buttons)
        if made == self._buttons:
            return
        targets = [each.target for each in made]
        cursor = self._cursor()
        self.at = targets.index(cursor) if cursor in targets else 0
        self._buttons = made
        self.refresh(layout=True)
        self.redraw()

    def dim(self, dimmed: bool) -> None:
        """Show that input does not count just now."""
        if dimmed != self._dimmed:
            self._dimmed = dimmed
            self.redraw()

    def _made(self, buttons: Sequence[tuple[str, str]]) -> list[Button]:
        return [Button(label, Action(action), self._quiet) for label, action in buttons]

    def _cursor(self) -> Hashable:
        return self._buttons[self.at].target if self._buttons else None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return buttons_height(self._buttons, width, tall=has_room(viewport))

    def draw(self, board: Board) -> None:
        shows_cursor = self.has_focus if self.can_focus else self._has_cursor
        cursor = self._cursor() if shows_cursor else None
        button_block(board, board.area, self._buttons, cursor, dimmed=self._dimmed)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        least = 2 if action == "step" else 1
        return len(self._buttons) >= least

    def label_for(self, binding: Binding) -> str:
        lone = binding.action == "press" and len(self._buttons) == 1
        return self._buttons[0].without_key().label if lone else binding.description

    def action_step(self, by: int) -> None:
        self.move(by)

    async def action_press(self) -> None:
        await self.choose(self._cursor())

    def move(self, by: int) -> None:
        if by:
            self.at = (self.at + by) % len(self._buttons)
            self.redraw()
            self.post_message(self.Moved())

    def hovered(self, target: Hashable) -> None:
        self.move([each.target for each in self._buttons].index(target) - self.at)

    async def on_click(self, click: events.Click) -> None:
        if click.chain > 1:  # A double-click must not answer a button's own "Are you sure?".
            click.prevent_default()

    async def choose(self, target: Hashable) -> None:
        if isinstance(target, Action):
            self.hovered(target)
            await self.app.run_action(target.name, self._owner or self.screen)


class Caption(CanvasWidget):
    """A few centred lines that change with the cursor. A Static would lay out the whole page."""

    _text = ""
    _ink = ""

    def say(self, text: str, ink: str = "dim") -> None:
        if text != self._text or ink != self._ink:
            self._text = text
            self._ink = ink
            self.redraw()

    def draw(self, board: Board) -> None:
        columns, rows = board.area.size
        lines = flow(self._text.split(), columns - 2)
        last = " ".join(lines[rows - 1 :])
        for y, line in enumerate([*lines[: rows - 1], last]):
            board.centre(board.area, y, line, self._ink)
