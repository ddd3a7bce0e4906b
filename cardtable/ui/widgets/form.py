"""A form that the arrow keys get round: up and down between rows, left and right for values."""

from collections.abc import Sequence
from typing import Any

from textual import events
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Button, Label

from cardtable.ui.drawing.columns import width


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    BINDINGS = [
        Binding("up", "app.focus_previous", "Move", key_display="↑↓", priority=True),
        Binding("down", "app.focus_next", show=False, priority=True),
        Binding("left", "app.focus_previous", show=False),
        Binding("right", "app.focus_next", show=False),
    ]


class Row(Horizontal):
    def __init__(self, title: str, *fields: Widget, id: str | None = None) -> None:
        super().__init__(Label(title), *fields, classes="row", id=id)

    def on_click(self, click: events.Click) -> None:
        """So that a mouse can have a field explained without changing it."""
        if isinstance(click.widget, Label):
            self.children[1].focus()


def push_button(label: str, action: str) -> Button:
    """Looks like the buttons on the felt."""
    button = Button(Content(f"[ {label} ]"), action=action, compact=True)
    button.active_effect_duration = 0
    return button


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
        self._digits = ""
        self.offer(choices, value)

    def offer(self, choices: Sequence[tuple[Any, str]], value: Any) -> None:
        self._labels = dict(choices)
        self.value = value if value in self._labels else choices[0][0]
        self.refresh()

    def render(self) -> Content:
        label, (left, right) = self._labels[self.value], (" ", " ") if self.disabled else ("◂", "▸")
        gap = self.size.width - 2 - width(label)
        return Content(f"{left}{' ' * (gap // 2)}{label}{' ' * (gap - gap // 2)}{right}")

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
