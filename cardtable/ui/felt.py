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

from cardtable.ui.palette import Palette
from cardtable.ui.widgets.board import Board, Sprite
from cardtable.ui.widgets.canvas import Action
from cardtable.ui.widgets.strips import changes, strip_of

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
        self.canvas = Board(Size(0, 0))
        self._palette: Palette | None = None
        self._last_clicked: Hashable = None
        self._strips: dict[int, Strip] = {}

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
        before, self.canvas, palette = self.canvas, canvas, self.table_app.palette
        if canvas.area != before.area or palette is not self._palette:
            self._palette, self._strips = palette, {}
            self.refresh()
        elif regions := changes(before, canvas):
            for region in regions:
                self._strips.pop(region.y, None)
            self.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.canvas.area.size != self.app.size or self._palette is not self.table_app.palette:
            self.redraw()
        lines = [self.render_line(y) for y in crop.line_range]
        if crop.column_span == self.canvas.area.column_span:
            return lines
        return [line.crop_extend(crop.x, crop.right, None) for line in lines]

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.area.height:
            return Strip.blank(self.canvas.area.width)
        if y not in self._strips:
            self._strips[y] = strip_of(self.canvas, y, self.table_app.palette.style)
        return self._strips[y]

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
