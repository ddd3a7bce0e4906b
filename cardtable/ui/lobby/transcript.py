"""What has been said in a chat, wrapped into rows that can be scrolled."""

import time
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from textual import events
from textual.geometry import Region
from textual.message import Message

from cardtable.engine.text import counted
from cardtable.lobby.chat import Said
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.columns import clip_apart, flow, width
from cardtable.ui.widgets.canvas import CanvasWidget

_LONGEST_NAME = 14
_RECENT = 600
"""Seconds for which a message needs no time beside it."""
_MARGINS = 4
"""Columns: one on the left, and the rest for the arrows."""
_INDENT = "  "


class Row(NamedTuple):
    """Only the first of a message has a name. The rest are indented, so none can pass for one."""

    message: int
    """Its number."""
    within: int
    name: str
    when: str
    text: str

    @property
    def place(self) -> tuple[int, int]:
        return self.message, self.within


def speakers(said: Sequence[Said]) -> dict[str, str]:
    """Each name, clipped so that it still differs from the others."""
    names = list(dict.fromkeys(each.name for each in said))
    return dict(zip(names, clip_apart(names, _LONGEST_NAME), strict=True))


def rows_of(said: Sequence[Said], columns: int) -> list[Row]:
    names = speakers(said)
    now = time.time()
    return [
        row
        for each in said
        for row in _wrapped(each, names[each.name], _ago(now - each.sent), columns - _MARGINS)
    ]


class Transcript(CanvasWidget):
    """Drawn cell by cell, so a message can be nothing but text."""

    class Scrolled(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self._said: Sequence[Said] = ()
        self._last_in_view: tuple[int, int] | None = None
        """The place of that row, while they have scrolled back."""
        self._unread = 0

    @property
    def at_end(self) -> bool:
        return self._last_in_view is None

    def show(self, said: Sequence[Said], unread: int) -> None:
        if said != self._said or unread != self._unread:
            self._said = said
            self._unread = unread
            self.redraw()

    def go_back(self, by: int) -> None:
        rows = self._rows()
        end = max(self._end(rows) - by, self.size.height, 1)
        self._last_in_view = rows[end - 1].place if end < len(rows) else None
        self.redraw()
        self.post_message(self.Scrolled())

    def go_to_end(self) -> None:
        self.go_back(-len(self._rows()))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.go_back(1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.go_back(-1)

    def clicked(self, target: object) -> None:
        if target == "new":
            self.go_to_end()
        else:
            self.go_back(self.size.height if target == "▲" else -self.size.height)

    def draw(self, board: Board) -> None:
        columns, height = board.area.size
        rows = self._rows()
        board.fill(board.area, "text on shade")
        end = self._end(rows)
        shown = rows[max(0, end - height) : end]
        for y, row in enumerate(shown, height - len(shown)):
            x = board.text(1, y, row.name, "title on shade bold")
            x = board.text(x, y, row.when, "dim on shade")
            board.text(x, y, row.text, "text on shade")
        for arrow, y, more in (("▲", 0, end > height), ("▼", height - 1, end < len(rows))):
            if more:
                board.text(columns - 2, y, arrow, "title on shade bold")
                board.target(Region(columns - 3, y, 3, 1), arrow)
        if self._unread and not self.at_end:
            news = f" {self._unread} new ▼ "
            board.text(columns - len(news), height - 1, news, "onnotice on notice bold")
            board.target(Region(columns - len(news), height - 1, len(news), 1), "new")

    def _rows(self) -> list[Row]:
        return rows_of(self._said, self.outer_size.width)

    def _end(self, rows: list[Row]) -> int:
        """How many rows there are, up to the last in view. The oldest go as new ones come."""
        if self._last_in_view is None:
            return len(rows)
        earlier = [row for row in rows if row.place <= self._last_in_view]
        return min(len(rows), max(len(earlier), self.size.height))


def _ago(seconds: float) -> str:
    """Not a time of day, since the server does not know a reader's zone."""
    if seconds >= 86400:
        return f"{counted(int(seconds // 86400), 'day')} ago"
    if seconds >= 3600:
        return f"{int(seconds // 3600)} h ago"
    return f"{int(seconds // _RECENT) * _RECENT // 60} min ago" if seconds >= _RECENT else ""


@lru_cache(maxsize=512)
def _wrapped(said: Said, name: str, ago: str, columns: int) -> list[Row]:
    name = f"{name}: "
    when = f"({ago}) " if ago else ""
    first_room = max(8, columns - width(name + when))
    room = max(8, columns - len(_INDENT))
    first, *_ = flow(_pieces(said.text, first_room), first_room) or [""]
    rest = flow(_pieces(said.text.removeprefix(first), room), room)
    rows = [Row(said.number, 0, name, when, first)]
    for number, text in enumerate(rest, 1):
        rows.append(Row(said.number, number, "", "", _INDENT + text))
    return rows


def _pieces(text: str, most: int) -> Iterator[str]:
    """Its words, with any that is too long for a row cut into several."""
    for word in text.split():
        while width(word) > most:
            cut = next(at for at in range(len(word) + 1) if width(word[:at]) > most) - 1
            yield word[:cut]
            word = word[cut:]
        yield word
