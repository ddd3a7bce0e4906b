"""A widget that is drawn cell by cell.

A widget for each card costs four times the memory and more than twice the delay on a key. So a
canvas redraws its whole picture, which is cheap, and sends only the cells that changed.
"""

from collections.abc import Hashable

from textual import events, getters
from textual.geometry import Offset, Region, Size
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from cardtable.ui.base import BaseApp
from cardtable.ui.drawing.board import AT_REST, Board, Moving
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.strips import LazyStrip, changes, runs, strip_of


class CanvasWidget(Widget):
    """Give `draw`, and call `redraw` on any change. A click on an Action runs it.

    No other widget may lie over one, since its changes go straight to the terminal.
    """

    app = getters.app(BaseApp)
    virtual_size = reactive(Size(0, 0), repaint=False)
    """Textual's own would lay out and send the screen a second time after each change of size."""

    def __init__(self, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.on_terminal = False
        """Whether the terminal has this widget's picture, so that changes to it are enough."""
        self._latest: Board | None = None
        self._shown = Board(Size(0, 0))
        self._pressed: tuple[Offset, Hashable] | None = None
        self._last_clicked: Hashable = None

    def draw(self, board: Board) -> None:
        raise NotImplementedError

    def clicked(self, target: Hashable) -> None:
        """Pressed and released on one target that is no Action."""

    def dropped(self, target: Hashable, onto: Hashable) -> None:
        """Pressed on one target, and released on another. None is bare felt."""

    def hovered(self, target: Hashable) -> None:
        """The pointer has moved over a target, with no button down."""

    @property
    def board(self) -> Board:
        """The latest picture, which is drawn when first needed."""
        if self._latest is None or self._latest.area.size != self.outer_size:
            self._latest = self.picture()
        return self._latest

    def blank(self, moving: Moving = AT_REST) -> Board:
        app = self.app
        return Board(self.outer_size, moving, pixels=app.pixels, touch=app.capabilities.touch)

    def picture(self) -> Board:
        board = self.blank()
        if board.area:
            self.draw(board)
        return board

    def redraw(self) -> None:
        """Once the work in hand is done, and a slow link has caught up."""
        self._latest = None
        if self.is_mounted:
            app = self.app
            app.painter.request(self.flush, app.link)

    def flush(self) -> None:
        if not self.is_attached:
            return
        before = self._shown
        region = self.region
        if not (self.on_terminal and self.screen.is_active and before.area.size == region.size):
            self.on_terminal = False
            self.refresh()
        elif regions := changes(before, after := self.board):
            self._shown = after
            self._place_caret()
            # Past the compositor, whose Strips cost more than all the rest of a key's work.
            if not self.app.paint(runs(after, regions, self.app.palette.style, region.offset)):
                self.refresh(*regions)

    def _place_caret(self) -> None:
        """Unless another widget has the focus, as a text field does while someone types."""
        caret = self._shown.caret
        if caret is None or not self.screen.is_active:
            return
        focused = self.screen.focused
        if focused is None or focused in self.ancestors_with_self:
            self.app.cursor_position = self.region.offset + caret

    def render_lines(self, crop: Region) -> list[Strip]:
        if not self.on_terminal or self._shown.area.size != self.outer_size:
            self._shown = self.board
            self.on_terminal = crop.contains_region(self._shown.area)
            self._place_caret()
        if crop == self._shown.area:
            board = self._shown
            style = self.app.palette.style
            return [LazyStrip(board, y, style) for y in crop.line_range]
        lines = [self.render_line(y) for y in crop.line_range]
        return [line.crop_extend(crop.x, crop.right, None) for line in lines]

    def render_line(self, y: int) -> Strip:
        if y >= self._shown.area.height:
            return Strip.blank(self._shown.area.width)
        return strip_of(self._shown, y, self.app.palette.style)

    def on_mouse_down(self, press: events.MouseDown) -> None:
        target = self.board.target_at(press.offset)
        self._pressed = (press.offset, target) if press.button == 1 else None

    def on_mouse_move(self, move: events.MouseMove) -> None:
        move.stop()
        if not move.button and (target := self.board.target_at(move.offset)) is not None:
            self.hovered(target)

    async def on_click(self, click: events.Click) -> None:
        pressed = self._pressed
        self._pressed = None
        if pressed is None or pressed[1] is None or not self.screen.is_active:
            return
        (start, target) = pressed
        under = self.board.target_at(click.offset)
        if under != target:
            if start != click.offset:
                self.dropped(target, under)
        # By a double-click's second half, something else may lie under the pointer.
        elif click.chain == 1 or target == self._last_clicked:
            self._last_clicked = target
            await self.choose(target)

    async def choose(self, target: Hashable) -> None:
        """Do what a click on this target does."""
        if isinstance(target, Action):
            await self.run_action(target.name)
        else:
            self.clicked(target)
