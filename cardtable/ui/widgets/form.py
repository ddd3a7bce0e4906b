"""A form that the arrow keys get round: up and down between rows, left and right for values."""

from collections.abc import Sequence
from typing import Any

from textual import events, getters
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Input, Label

from cardtable.engine.seats import LONGEST_NAME, YOU
from cardtable.engine.text import plain
from cardtable.ui.base import BaseApp
from cardtable.ui.drawing.bars import CHOSEN, TALL, has_room, outline, slab
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.widgets.controls import Control, spinner

WIDE = 80
"""From this many columns, a form has two."""
_FIELD = 18
"""The columns of a value and its arrows."""


def form_classes(window: Size, pitch: int = TALL) -> dict[str, bool]:
    """The `window_classes` of a page with a Form, whose rows are `pitch` high if there is room."""
    pitch = pitch if has_room(window) else 1
    return {
        "pitch-1": pitch == 1,
        "pitch-2": pitch == 2,
        "pitch-3": pitch == TALL,
        "wide": window.width >= WIDE,
        "narrow": window.width < WIDE,
        "roomy": has_room(window),
        "tall": window.height >= 40,
    }


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    BINDINGS = [
        Binding("up", "app.focus_previous", "Move", key_display="↑↓", priority=True),
        Binding("down", "app.focus_next", show=False, priority=True),
        Binding("left", "app.focus_previous", show=False),
        Binding("right", "app.focus_next", show=False),
    ]

    def on_resize(self) -> None:
        field = self.screen.focused
        if field and self in field.ancestors:
            self.call_after_refresh(field.scroll_visible, animate=False)


class Row(Horizontal):
    """A title, and fields side by side. A Spinner on its own needs none."""

    def __init__(self, title: str, *fields: Widget, id: str | None = None) -> None:
        self._title = title
        self._label = Label(title, markup=False)
        super().__init__(self._label, *fields, classes="row", id=id)

    def use(self, used: bool) -> None:
        """Blank a row of spinners, or bring it back. Hiding it would lay out the whole page."""
        for field in self.children:
            if isinstance(field, Spinner) and field.can_focus != used:
                field.can_focus = used
                field.redraw()
                self._label.update(self._title if used else "", layout=False)

    def on_click(self, click: events.Click) -> None:
        """So that a mouse can have a field explained without changing it."""
        if isinstance(click.widget, Label):
            self.children[1].focus()
        elif click.widget is self and self.children[-1].display:
            self.children[-1].focus()  # A finger may land on the blank row under a name.


class TextField(Input):
    app = getters.app(BaseApp)
    # Input would lay out the whole page at each key, though a field's size never changes.
    virtual_size = reactive(Size(0, 0))

    def __init__(self, value: str = "", placeholder: str = "", longest: int = LONGEST_NAME) -> None:
        super().__init__(value, placeholder, max_length=longest, classes="field")
        self.cursor_blink = False


class NameField(TextField):
    def __init__(self, name: str, placeholder: str) -> None:
        """The placeholder is the name of whoever gives none."""
        super().__init__("" if name in (YOU, placeholder) else plain(name), placeholder)

    @property
    def about(self) -> str:
        completes = self.suggester and not self.app.capabilities.touch
        return "Type a name. → completes one that was used before." if completes else "Type a name."

    @property
    def typed(self) -> str:
        return self.value.strip() or self.placeholder

    def suggest(self, names: Sequence[str]) -> None:
        self.suggester = SuggestFromList(names, case_sensitive=False)


class Spinner(Control, can_focus=True):
    """One of several values, in a single row. A drop-down would take three keys for each change."""

    BINDINGS = [
        Binding("left", "turn(-1)", "Change", key_display="←→"),
        Binding("right,space", "turn(1)", show=False),
        Binding("pageup", "turn(10)", show=False),
        Binding("pagedown", "turn(-10)", show=False),
    ]

    class Changed(Message):
        def __init__(self, spinner: "Spinner") -> None:
            super().__init__()
            self.spinner = spinner

    def __init__(
        self,
        name: str,
        about: str,
        choices: Sequence[tuple[Any, str]],
        value: Any,
        *,
        title: str = "",
        span: int = 0,
    ) -> None:
        """`choices` are values with their labels, and `about` explains the field.

        With a `title` it is a whole row of a form, centred in `span` columns if those are given.
        """
        super().__init__(classes="row" if title else None)
        self._title = title
        self._span = span
        self._field = name
        self.about = about
        self.value = value
        self._labels: dict[Any, str] = {}
        self._digits = ""
        self.offer(choices, value)

    @property
    def name(self) -> str:
        return self._field

    def offer(self, choices: Sequence[tuple[Any, str]], value: Any) -> None:
        labels = dict(choices)
        value = value if value in labels else choices[0][0]
        if labels[value] != self._labels.get(self.value):
            self.redraw()
        self._labels = labels
        self.value = value

    def draw(self, board: Board) -> None:
        columns, rows = board.area.size
        span = min(columns, self._span or columns)
        row = Region((columns - span) // 2, 0, span, rows)
        field = Region(row.right - _FIELD, 0, _FIELD, rows) if self._title else row
        y = (rows - 1) // 2
        board.text(row.x, y, self._title)
        if self.disabled:
            board.centre(field, y, self._labels[self.value])
        elif self.can_focus:
            self._draw_field(board, field)
        if self.has_focus:
            board.caret = Offset(field.x + 1, y)

    def _draw_field(self, board: Board, area: Region) -> None:
        ink = CHOSEN if self.has_focus else "text on shade"
        if area.height == TALL:
            if self.has_focus:
                slab(board, area, "gold")
            else:
                outline(board, area)
                ink = "text"
            area = area.shrink((0, 1, 0, 1))
        # Far along a long range, single steps would take hundreds of clicks.
        stride = 10 if len(self._labels) > 100 else 1
        back = Action(f"turn({-stride})")
        on = Action(f"turn({stride})")
        spinner(board, area, self._labels[self.value], ink, back, on)

    def on_blur(self, event: events.Blur) -> None:
        self._digits = ""

    def action_turn(self, by: int) -> None:
        values = list(self._labels)
        self._digits = ""
        at = values.index(self.value)
        # A long step stops at the end, and only the next goes round.
        to = max(0, min(at + by, len(values) - 1))
        if to == at:
            to = 0 if by > 0 else len(values) - 1
        self._choose(values[to])

    def on_key(self, key: events.Key) -> None:
        """Numbers can be typed."""
        if not (key.key.isascii() and key.key.isdigit() and type(self.value) is int):
            return
        for digits in (self._digits + key.key, key.key):
            if int(digits) in self._labels:
                self._digits = digits
                self._choose(int(digits))
                return
            if digits == "1":
                self._digits = digits  # It may be the start of 10 or more.
                return

    def _choose(self, value: Any) -> None:
        self.value = value
        self.redraw()
        self.post_message(self.Changed(self))
