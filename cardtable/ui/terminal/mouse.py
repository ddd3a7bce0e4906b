"""A terminal's mouse reports, cut down to those that a player means.

The app gets motion, the wheel and the left button. Each press that it gets has one release, and
it gets neither half of the click that gives the window the focus.
"""

from collections.abc import Callable

from textual import events
from textual.message import Message

_LEFT = 0
_NO_BUTTON = 3
_SHIFT = 4
_ALT = 8
_CTRL = 16
_MOTION = 32
_WHEEL = {
    64: events.MouseScrollUp,
    65: events.MouseScrollDown,
    66: events.MouseScrollLeft,
    67: events.MouseScrollRight,
}
_FOCUSING = 0.2
"""A press this many seconds after the focus came is the one that brought it."""


class Mouse:
    """Places are the terminal's, counted from 1."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._focused: bool | None = None
        """None until the terminal says, which many never do."""
        self._focusing_until = float("-inf")
        self._dragging = False
        self._latest_button = _LEFT
        self._x = self._y = 1

    def focus(self, *, gained: bool) -> list[Message]:
        if gained and not self._focused:
            self._focusing_until = self._clock() + _FOCUSING
        self._focused = gained
        return [] if gained else self._abandon()

    def typed(self) -> None:
        """Keys come only to a window that has the focus, whatever it last reported."""
        if self._focused is False:
            self._focused = True

    def old_report(self, code: int, x: int, y: int) -> list[Message]:
        """X10's form, in which a release doesn't say which button it was."""
        if code & ~(_SHIFT | _ALT | _CTRL) != _NO_BUTTON:
            return self.report(code, x, y, released=False)
        button = self._latest_button
        self._latest_button = _LEFT
        return self.report(code - _NO_BUTTON + button, x, y, released=True)

    def report(self, code: int, x: int, y: int, *, released: bool) -> list[Message]:
        button = code & ~(_SHIFT | _ALT | _CTRL | _MOTION)
        if button in _WHEEL:
            return [] if released else [self._event(_WHEEL[button], code, x, y)]
        if code & _MOTION or button == _NO_BUTTON:
            lost = self._abandon() if button == _NO_BUTTON else []
            return [*lost, self._event(events.MouseMove, code, x, y)]
        if released:
            return self._release(code, x, y) if button == _LEFT else []
        # Some systems report the press before the focus, and some after.
        focusing = self._focused is False or self._clock() < self._focusing_until
        if focusing:
            self._focused = True
            self._focusing_until = float("-inf")
        self._latest_button = button
        if button != _LEFT or focusing:
            return []
        lost = self._abandon()
        self._dragging = True
        return [*lost, self._event(events.MouseDown, code, x, y)]

    def _release(self, code: int, x: int, y: int) -> list[Message]:
        found: list[Message] = [self._event(events.MouseUp, code, x, y)] if self._dragging else []
        self._dragging = False
        return found

    def _abandon(self) -> list[Message]:
        """A press whose release never came ends off the screen, where it hits nothing."""
        return self._release(_LEFT, 0, 0)

    def _event(self, kind: type[events.MouseEvent], code: int, x: int, y: int) -> Message:
        right = x - self._x
        down = y - self._y
        self._x = x
        self._y = y
        shift, alt, ctrl = (bool(code & key) for key in (_SHIFT, _ALT, _CTRL))
        return kind(None, x - 1, y - 1, right, down, int(self._dragging), shift, alt, ctrl)
