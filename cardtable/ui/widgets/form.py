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
from cardtable.ui.drawing.columns import clip, width

STILL_FOCUS: reactive[Widget | None] = reactive(None, repaint=False)
"""For a page's `focused`. Textual would draw and send the whole screen at each change of focus."""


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
        self._title, self._label = title, Label(title, markup=False)
        super().__init__(self._label, *fields, classes="row", id=id)

    def use(self, used: bool) -> None:
        """Blank a row of spinners, or bring it back. Hiding it would lay out the whole page."""
        for spinner in self.children:
            if isinstance(spinner, Spinner) and spinner.can_focus != used:
                spinner.can_focus = used
                spinner.refresh()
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
        super().__init__(typed, placeholder, max_length=LONGEST_NAME, compact=True)
        self.cursor_blink = False

    @property
    def typed(self) -> str:
        return self.value.strip() or self.placeholder

    def suggest(self, names: Sequence[str]) -> None:
        self.suggester = SuggestFromList(names, case_sensitive=False)


class Spinner(Widget, can_focus=True):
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
        super().__init__(name=name)
        self.about = about
        self._digits, self._labels, self.value = "", dict(choices), value
        self.offer(choices, value)

    def offer(self, choices: Sequence[tuple[Any, str]], value: Any) -> None:
        labels = dict(choices)
        value = value if value in labels else choices[0][0]
        if self.is_mounted and labels[value] != self._labels[self.value]:
            self.refresh()
        self._labels, self.value = labels, value

    def render(self) -> Content:
        if not self.can_focus:
            return Content.styled(" " * self.size.width, "on $ink-felt")
        label, (left, right) = self._labels[self.value], (" ", " ") if self.disabled else ("◂", "▸")
        label = clip(label, max(0, self.size.width - 2))
        gap = self.size.width - 2 - width(label)
        text = f"{left}{' ' * (gap // 2)}{label}{' ' * (gap - gap // 2)}{right}"
        return Content.styled(text, "bold $ink-ongold on $ink-gold" if self.has_focus else "")

    def watch_has_focus(self, has_focus: bool) -> None:
        """`render` shows the focus. Matching every CSS rule again would be a fifth of a key."""

    def action_turn(self, by: int) -> None:
        values, self._digits = list(self._labels), ""
        at = values.index(self.value)
        # A long step stops at the end, and only the next goes round.
        to = max(0, min(at + by, len(values) - 1))
        self._choose(values[to if to != at else 0 if by > 0 else -1])

    def on_click(self, click: events.Click) -> None:
        values = len(self._labels)
        # Far along a long range, single steps would take hundreds of clicks.
        stride = 10 if values > 100 else 1
        if self.can_focus:
            self.action_turn(-stride if click.x < 3 else stride)

    def on_key(self, key: events.Key) -> None:
        """Numbers can be typed."""
        if key.key.isascii() and key.key.isdigit() and type(self.value) is int:
            for digits in (self._digits + key.key, key.key):
                if int(digits) in self._labels or digits == "1":
                    self._digits = digits
                    self._choose(int(digits) if int(digits) in self._labels else self.value)
                    break

    def on_blur(self) -> None:
        self._digits = ""

    def _choose(self, value: Any) -> None:
        self.value = value
        self.refresh()
        self.post_message(self.Changed(self))
