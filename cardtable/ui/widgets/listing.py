"""A list of any length, of which only the lines in view are ever drawn."""

from collections.abc import Callable

from textual import events, getters
from textual.binding import Binding
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from cardtable.ui.base import BaseApp
from cardtable.ui.drawing.bars import is_phone
from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.drawing.strips import strip_of

Painter = Callable[[Canvas, int, str], None]
"""Draws the entry of this number on a canvas of its own, which is filled with this paper."""


class Listing(ScrollView, can_focus=False, inherit_bindings=False):
    """Textual's OptionList and DataTable want every entry before they show one.

    It hears the keys if it is among its page's `listeners`. menu.py draws the usual entries.
    """

    BINDINGS = [
        Binding("up", "move(-1)", "Move", key_display="↑↓"),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "turn_page(-1)", show=False),
        Binding("pagedown", "turn_page(1)", show=False),
        Binding("home", "to_end(-1)", show=False),
        Binding("end", "to_end(1)", show=False),
    ]
    app = getters.app(BaseApp)

    class Moved(Message):
        """The cursor is on another entry."""

    class Opened(Message):
        """An entry was clicked while it had the cursor."""

    def __init__(self, paint: Painter, tall: int = 1, cursor: bool = True) -> None:
        """`tall` is the rows of each entry."""
        super().__init__()
        self.count = 0
        self.at = 0
        self._paint = paint
        self._tall = tall
        self._cursor = cursor
        self._nothing = ""
        self._most = 22
        self._drawn: dict[int, Canvas] = {}
        """The entries of the frame in hand, so that each is drawn once for all its lines."""

    def show(self, count: int, nothing: str = "") -> None:
        """`nothing` is what an empty list says."""
        self._nothing = nothing
        self.count = count
        self.at = self._within(self.at)
        self.virtual_size = Size(0, count * self._tall)
        self.refresh()

    def set_tall(self, rows: int) -> None:
        if rows != self._tall:
            self._tall = rows
            self.show(self.count, self._nothing)

    def hug(self) -> None:
        """Be no taller than the entries need, in a window with rows to spare. Never shrinks.

        On a phone it fills the height, which leaves the buttons under a thumb.
        """
        self._most = max(self._most, self.count * self._tall + 2)
        self.styles.max_height = None if is_phone(self.app.size) else self._most

    def move(self, by: int) -> None:
        """The cursor, or without one the view."""
        if not self._cursor:
            self.scroll_to(y=self.scroll_y + by, animate=False, immediate=True)
            return
        before = self.at
        self.at = self._within(self.at + by)
        if self.at != before:
            self.refresh_lines(before * self._tall, self._tall)
            self.refresh_lines(self.at * self._tall, self._tall)
            self._keep_in_view()
            self.post_message(self.Moved())

    def entry_under(self, click: events.Click) -> int | None:
        offset = click.get_content_offset(self)
        if offset is None:
            return None
        at = (offset.y + self.scroll_offset.y) // self._tall
        return at if at < self.count else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.count > 0

    def label_for(self, binding: Binding) -> str:
        return binding.description if self._cursor else "Scroll"

    def action_move(self, by: int) -> None:
        self.move(by)

    def action_turn_page(self, by: int) -> None:
        self.move(by * max(1, self.size.height // self._tall - 1))

    def action_to_end(self, by: int) -> None:
        self.move(by * self.virtual_size.height)

    def on_resize(self) -> None:
        if self._cursor:
            self._keep_in_view()

    def on_click(self, click: events.Click) -> None:
        at = self.entry_under(click)
        if at is None or not self._cursor:
            return
        if at == self.at:
            self.post_message(self.Opened())
        else:
            self.move(at - self.at)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._drawn.clear()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        at, line = divmod(y + self.scroll_offset.y, self._tall)
        if at not in self._drawn:
            self._drawn[at] = self._entry(at)
        canvas = self._drawn[at]
        if not self.count and y == self.size.height // 2:
            canvas.centre(canvas.area, line, self._nothing, "dim on shade")
        if self._is_chosen(at) and line == self._tall // 2 and not self.screen.focused:
            # Magnifiers follow the terminal's cursor.
            self.app.cursor_position = self.content_region.offset + Offset(0, y)
        return strip_of(canvas, line, self.app.palette.style)

    def _entry(self, at: int) -> Canvas:
        """Blank past the end of the list."""
        canvas = Canvas(Size(self.scrollable_content_region.width, self._tall))
        canvas.pixels = self.app.pixels
        paper = "gold" if self._is_chosen(at) else "shade"
        canvas.fill(canvas.area, f"text on {paper}")
        if at < self.count:
            self._paint(canvas, at, paper)
        return canvas

    def _is_chosen(self, at: int) -> bool:
        return self._cursor and at == self.at and at < self.count

    def _within(self, at: int) -> int:
        return max(0, min(at, self.count - 1))

    def _keep_in_view(self) -> None:
        entry = Region(0, self.at * self._tall, 1, self._tall)
        view = self.window_region
        if entry.y < view.y or entry.bottom > view.bottom:
            # By half a page, or every further key would send the whole list again.
            middle = (entry.y - view.height // 2) // self._tall * self._tall
            self.scroll_to(y=middle, animate=False, immediate=True)


def ink(role: str, paper: str, bold: bool = False) -> str:
    """On the cursor's gold, every role is the one that can be read there."""
    readable = "ongold" if paper == "gold" else role
    return f"{readable} on {paper} bold" if bold else f"{readable} on {paper}"
