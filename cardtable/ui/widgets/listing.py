"""A list of any length, of which only the lines in view are ever drawn."""

from collections.abc import Callable

from textual import events, getters
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from cardtable.ui.base import BaseApp
from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.drawing.strips import strip_of

Painter = Callable[[Canvas, int, str], None]
"""Draws the entry of this number on a canvas of its own, which is filled with this paper."""


class Listing(ScrollView, can_focus=False):
    """Textual's OptionList and DataTable want every entry before they show one."""

    app = getters.app(BaseApp)

    class Moved(Message):
        """The cursor is on another entry."""

    class Opened(Message):
        """An entry was clicked while it had the cursor."""

    def __init__(self, paint: Painter, tall: int = 1, cursor: bool = True) -> None:
        super().__init__()
        self._paint = paint
        self._tall = tall
        self._cursor = cursor
        self.count = self.at = 0
        self._nothing = ""
        self._most = 22

    def show(self, count: int, nothing: str = "") -> None:
        """`nothing` is what an empty list says."""
        self._nothing = nothing
        self.count, self.at = count, max(0, min(self.at, count - 1))
        self.virtual_size = Size(0, count * self._tall)
        self.refresh()

    def hug(self) -> None:
        """Be no taller than the entries need, in a window with rows to spare. Never shrinks."""
        self._most = max(self._most, self.count * self._tall + 2)
        self.styles.max_height = self._most

    def move(self, by: int) -> None:
        """The cursor, or without one the view."""
        if not self._cursor:
            self.scroll_to(y=self.scroll_y + by, animate=False, immediate=True)
            return
        before = self.at
        self.at = max(0, min(self.at + by, self.count - 1))
        if self.at != before:
            self.refresh_lines(before * self._tall, self._tall)
            self.refresh_lines(self.at * self._tall, self._tall)
            self._keep_in_view()
            self.post_message(self.Moved())

    def turn_page(self, by: int) -> None:
        self.move(by * max(1, self.size.height // self._tall - 1))

    def on_resize(self) -> None:
        if self._cursor:
            self._keep_in_view()

    def on_click(self, click: events.Click) -> None:
        if offset := click.get_content_offset(self):
            at = (offset.y + self.scroll_offset.y) // self._tall
            if self._cursor and at == self.at:
                self.post_message(self.Opened())
            elif self._cursor and at < self.count:
                self.move(at - self.at)

    def render_line(self, y: int) -> Strip:
        at, line = divmod(y + self.scroll_offset.y, self._tall)
        canvas = Canvas(Size(self.scrollable_content_region.width, self._tall))
        paper = "gold" if self._cursor and at == self.at < self.count else "shade"
        canvas.fill(canvas.area, f"text on {paper}")
        if at < self.count:
            self._paint(canvas, at, paper)
        elif not self.count and y == self.size.height // 2:
            canvas.centre(canvas.area, line, self._nothing, "dim on shade")
        return strip_of(canvas, line, self.app.palette.style)

    def _keep_in_view(self) -> None:
        entry = Region(0, self.at * self._tall, 1, self._tall)
        view = self.window_region
        if entry.y < view.y or entry.bottom > view.bottom:
            # By half a page, or every further key would send the whole list again.
            middle = (entry.y - view.height // 2) // self._tall * self._tall
            self.scroll_to(y=middle, animate=False, immediate=True)


def ink(role: str, paper: str, bold: bool = False) -> str:
    """On the cursor's gold, every role is the one that can be read there."""
    return f"{'ongold' if paper == 'gold' else role} on {paper}{' bold' if bold else ''}"
