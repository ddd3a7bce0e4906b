"""What has happened in a game, with the newest at the bottom."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from textual import getters
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from cardtable.ui.base import BaseApp
from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.drawing.columns import flow
from cardtable.ui.drawing.strips import strip_of

_SIDE_COLUMNS = 34


class GameLog(ScrollView, can_focus=False):
    BORDER_TITLE = "What happened"
    app = getters.app(BaseApp)

    def __init__(self, story: Sequence[str] = ()) -> None:
        super().__init__()
        self._story = story
        self._rows: list[tuple[str, str]] = []

    def show(self, story: Sequence[str]) -> None:
        """`story` has the newest first."""
        if story != self._story:
            self._story = story
            # Every line moves, which on a slow link costs as much as the cards do.
            self.app.painter.request(self._wrap, self.app.link)

    def on_resize(self) -> None:
        self._wrap()

    def _wrap(self) -> None:
        columns, rows = self.size
        self._rows = []
        for age, sentence in reversed(list(enumerate(self._story))):
            first, *more = flow(sentence.split(" "), max(8, columns - 2))
            ink = "dim on shade" if age else "text on shade bold"
            self._rows += [(first, ink), *[(" " + line, ink) for line in more]]
        if self.styles.overflow_y == "hidden":
            self._rows = self._rows[-rows:]
        else:
            self.virtual_size = Size(0, len(self._rows))
            self.scroll_end(animate=False)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        line = Canvas(Size(self.size.width, 1))
        at = y + self.scroll_offset.y
        line.fill(line.area, "dim on shade")
        if at < len(self._rows):
            line.prose(0, 0, *self._rows[at])
        return strip_of(line, 0, self.app.palette.style)


class SideLog:
    """The log beside a table, which is there only while the window has room for both."""

    def __init__(self) -> None:
        self._log: GameLog | None = None

    def fit(self, screen: Widget, table_columns: int) -> bool:
        """Put it up or take it down, and give whether it is up."""
        columns, rows = screen.app.size
        if columns - _SIDE_COLUMNS < table_columns:
            if self._log:
                self._log.remove()
                self._log = None
            return False
        if self._log is None:
            self._log = GameLog()
            screen.mount(self._log)
        self._log.styles.height = rows - 4
        return True

    def show(self, story: Callable[[], Iterator[str]]) -> None:
        if self._log:
            self._log.show(list(islice(story(), self._log.app.size.height)))
