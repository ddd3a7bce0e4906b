"""A form that the arrow keys get round: up and down between rows, left and right for values."""

from collections.abc import Sequence
from typing import Any

from textual import events
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive
from textual.screen import Screen
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Button, Input, Label

from cardtable.engine.seats import LONGEST_NAME, YOU
from cardtable.engine.text import plain
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.widgets.canvas import CanvasWidget
from cardtable.ui.widgets.controls import spinner


def size_at_once(page: Screen[Any]) -> None:
    """Textual applies breakpoints after the first frame, so that a form would jump as it opens."""
    columns, rows = page.app.size
    for size, points in ((columns, page.HORIZONTAL_BREAKPOINTS), (rows, page.VERTICAL_BREAKPOINTS)):
        page.add_class(*[name for least, name in points or () if size >= least][-1:])


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    BINDINGS = [
        Binding("up", "app.focus_previous", "Move", key_display="↑↓", priority=True),
        Binding("down", "app.focus_next", show=False, priority=True),
        Binding("left", "app.focus_previous", show=False),
        Binding("right", "app.focus_next", show=False),
    ]


class Row(Horizontal):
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


def push_button(label: str, action: str) -> Button:
    """Looks like the buttons on the felt."""
    button = Button(Content(f"[ {label} ]"), action=action, compact=True)
    button.active_effect_duration = 0
    return button


class NameField(Input):
    about = "Type a name. → completes one that was used before."
    # Input would lay out the whole page at each key, though a field's size never changes.
    virtual_size = reactive(Size(0, 0))

    def __init__(self, name: str, placeholder: str) -> None:
        """The placeholder is the name of whoever gives none."""
        typed = "" if name in (YOU, placeholder) else plain(name)
        super().__init__(typed, placeholder, max_length=LONGEST_NAME, classes="field", compact=True)
        self.cursor_blink = False

    @property
    def typed(self) -> str:
        return self.value.strip() or self.placeholder

    def suggest(self, names: Sequence[str]) -> None:
        self.suggester = SuggestFromList(names, case_sensitive=False)


class Spinner(CanvasWidget, can_focus=True):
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
        self, name: str, about: str, choices: Sequence[tuple[Any, str]], value: Any
    ) -> None:
        """`choices` are values with their labels, and `about` explains the field."""
        super().__init__()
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
        label = self._labels[self.value]
        if self.disabled:
            board.fill(board.area, "text on shade")
            board.centre(board.area, 0, label, "text on shade")
        elif self.can_focus:
            # Far along a long range, single steps would take hundreds of clicks.
            stride = 10 if len(self._labels) > 100 else 1
            ink = "ongold on gold bold" if self.has_focus else "text on shade"
            back = Action(f"turn({-stride})")
            on = Action(f"turn({stride})")
            spinner(board, board.area, label, ink, back, on)

    def flush(self) -> None:
        if self.is_attached and not self.screen.can_view_entire(self):
            self.on_terminal = False  # Scrolled out of the form, where it must not be painted.
        super().flush()

    def watch_has_focus(self, has_focus: bool) -> None:
        self._digits = ""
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

    def action_turn(self, by: int) -> None:
        values = list(self._labels)
        self._digits = ""
        at = values.index(self.value)
        # A long step stops at the end, and only the next goes round.
        to = max(0, min(at + by, len(values) - 1))
        self._choose(values[to if to != at else 0 if by > 0 else -1])

    def on_key(self, key: events.Key) -> None:
        """Numbers can be typed."""
        if key.key.isascii() and key.key.isdigit() and type(self.value) is int:
            for digits in (self._digits + key.key, key.key):
                if int(digits) in self._labels or digits == "1":
                    self._digits = digits
                    self._choose(int(digits) if int(digits) in self._labels else self.value)
                    break

    def _choose(self, value: Any) -> None:
        self.value = value
        self.redraw()
        self.post_message(self.Changed(self))
