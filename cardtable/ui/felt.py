"""A screen that is one canvas.

A widget for each card costs four times the memory and more than twice the delay on a key. So a
screen redraws its whole picture, which is cheap, and sends only the cells that changed.
"""

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, cast

from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip

from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.strips import changes, runs, strip_of

if TYPE_CHECKING:
    from cardtable.ui.app import CardTable

SMALLEST = Size(80, 22)
"""Two rows short of the usual terminal, to fit under tmux's status line."""
ALWAYS = ("escape", "ctrl+c", "ctrl+z")


def bind(keys: str, action: str) -> Binding:
    """With priority, keys act in the order in which they were typed, even across screens."""
    return Binding(keys, action, show=False, priority=True)


ARROWS = [
    bind("left", "arrow(-1, 0)"),
    bind("right", "arrow(1, 0)"),
    bind("up", "arrow(0, -1)"),
    bind("down", "arrow(0, 1)"),
]


class Felt(Screen[None]):
    BINDINGS = [bind("question_mark", "rules")]
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self.canvas = self._shown = Board(Size(0, 0))
        """The latest picture, and the one that the terminal has or is about to get."""
        self._due = self._painted = False
        self._last_clicked: Hashable = None

    @property
    def table_app(self) -> "CardTable":
        return cast("CardTable", self.app)

    @property
    def cramped(self) -> bool:
        return self.app.size.width < SMALLEST.width or self.app.size.height < SMALLEST.height

    def draw(self, board: Board) -> None:
        raise NotImplementedError

    async def passes_on(self, key: events.Key) -> bool:
        """Sees every key first, and gives whether its binding should too."""
        return key.key in ALWAYS or not self.cramped

    def admits_click(self, click: events.Click, target: Hashable) -> bool:
        return not self.cramped

    def clicked(self, target: Hashable) -> None:
        """A click on anything but an Action. None is bare felt."""

    def hovered(self, target: Hashable) -> None:
        """The pointer has moved onto a target."""

    def picture(self, moving: Mapping[Hashable, Sprite | None] | None = None) -> Board:
        canvas = Board(self.app.size, moving)
        if self.cramped:
            (width, height), middle = self.app.size, canvas.area.height // 2
            canvas.centre(canvas.area, middle - 1, "This window is too small", "text bold")
            canvas.centre(canvas.area, middle, f"It needs {SMALLEST.width}x{SMALLEST.height}")
            canvas.centre(canvas.area, middle + 1, f"and is {width}x{height}", "dim")
        else:
            self.draw(canvas)
        return canvas

    def redraw(self) -> None:
        self.put_up(self.picture())

    def put_up(self, canvas: Board) -> None:
        """It is sent once the keys in hand are dealt with, and a slow link has caught up."""
        self.canvas = canvas
        if not self._due:
            self._due = True
            if wait := self.table_app.link.hold():
                self.set_timer(wait, self.flush)
            else:
                self.call_later(self.flush)

    def flush(self) -> None:
        app, before, canvas = self.table_app, self._shown, self.canvas
        self._shown, self._due = canvas, False
        if canvas.area != before.area or not self._painted or not self.is_active:
            self.refresh()
        elif regions := changes(before, canvas):
            # Past the compositor, whose Strips cost more than all the rest of a key's work.
            toasts = any(child.display for child in self.children)
            if toasts or not app.paint(runs(canvas, regions, app.palette.style)):
                self.refresh(*regions)

    def on_screen_suspend(self) -> None:
        self._painted = False
        self.flush()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._shown.area.size != self.app.size:
            self.canvas = self._shown = self.picture()
        self._painted = True
        lines = [self.render_line(y) for y in crop.line_range]
        if crop.column_span == self._shown.area.column_span:
            return lines
        return [line.crop_extend(crop.x, crop.right, None) for line in lines]

    def render_line(self, y: int) -> Strip:
        if y >= self._shown.area.height:
            return Strip.blank(self._shown.area.width)
        return strip_of(self._shown, y, self.table_app.palette.style)

    async def on_click(self, click: events.Click) -> None:
        if click.widget is not self or click.button != 1 or not self.is_active:
            return
        target = self.canvas.target_at(click.screen_offset)
        # By a double-click's second half, a card or another screen may lie under the pointer.
        stray = click.chain > 1 and target != self._last_clicked
        if not self.admits_click(click, target) or stray:
            return
        self._last_clicked = target
        if isinstance(target, Action):
            await self.run_action(target.name)
        else:
            self.clicked(target)

    def on_mouse_move(self, move: events.MouseMove) -> None:
        if (target := self.canvas.target_at(move.screen_offset)) is not None:
            self.hovered(target)

    def action_rules(self) -> None:
        from cardtable.ui.screens.help import Help

        self.app.push_screen(Help(self.help_text()))

    def help_text(self) -> str:
        """Markdown for `?`."""
        raise NotImplementedError

    def action_back(self) -> None:
        self.app.pop_screen()
