"""Every use of a private name of Textual's. A test fails if one of them changes."""

import asyncio
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import IO, Any

from rich.console import RenderableType
from rich.segment import ControlType, Segment
from textual import events, timer
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.driver import Driver
from textual.errors import NoWidget
from textual.filter import LineFilter
from textual.message import Message
from textual.screen import Screen
from textual.widget import MountError

from cardtable.ui.terminal.encoder import Run
from cardtable.ui.terminal.keys import KeyReader
from cardtable.ui.terminal.modes import TIDY

_LONGEST_WRITE = 8192
"""Python garbles longer ones on Windows."""
_SETTLING = 8
"""Rounds of the event loop that a repaint waits at most, since messages may never end."""


class _WindowsReader:
    """A KeyReader in the shape of the parser that Textual's Windows driver makes for itself."""

    def __init__(self, debug: bool = False) -> None:
        self._reader = KeyReader()
        self.tick = self._reader.tick

    def feed(self, text: str) -> list[Message]:
        return self._reader.feed(text.encode())


if sys.platform == "win32":
    from textual.drivers import win32

    win32.XTermParser = _WindowsReader
    # There each sleeping timer would hold a thread of the pool that the server's logins wait for.
    timer.sleep = asyncio.sleep


def set_output(driver: Driver, file: IO[str]) -> None:
    """Textual's Unix driver writes to stderr, and stops for good at the first failed write."""
    driver._file = file  # type: ignore[attr-defined]


def forget_closed_apps() -> None:
    """This cache is keyed by `self`, through which it keeps whole apps alive. Never raises."""
    with suppress(Exception):
        from textual._styles_cache import StylesCache

        StylesCache.get_inner_outer.cache_clear()


class _Soon:
    """In the shape of the timer by which a screen lays out and repaints."""

    def __init__(self, screen: Screen[None]) -> None:
        self._screen = screen
        self._task: asyncio.Task[None] | None = None

    def resume(self) -> None:
        self._task = self._task or asyncio.create_task(self._update())

    def pause(self) -> None:
        pass

    async def _update(self) -> None:
        screen = self._screen
        for _ in range(_SETTLING):
            await asyncio.sleep(0)
            if not any(node.message_queue_size for node in screen.walk_children(with_self=True)):
                break
        self._task = None
        try:
            if screen.is_attached:
                screen._on_timer_update()
        except Exception as error:
            screen.app._handle_exception(error)


def repaint_promptly(screen: Screen[None]) -> None:
    """As soon as its widgets have dealt with their messages.

    Textual's timer would repaint once too early, and then make the rest wait for up to 33 ms.
    """
    screen._Screen__update_timer = _Soon(screen)  # type: ignore[attr-defined]


class _Frame:
    """Encoded only if Textual goes on to send it, which it doesn't in a batch or headless."""

    def __init__(self, encode: Callable[[], str]) -> None:
        self._encode = encode

    def __rich_console__(self, *_: object) -> Iterator[Segment]:
        yield Segment(self._encode(), None, [(ControlType.HOME,)])


class Frames(App[None]):
    """An app that encodes its own frames, and reports a crash without showing any variables."""

    def __init__(self, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class)
        # Textual reads NO_COLOR from this process, but the terminal may be a client's.
        self.no_color = False
        self._disable_tooltips = self._disable_notifications = True
        self._pressed: tuple[int | None, object] | None = None

    def get_line_filters(self) -> Sequence[LineFilter]:
        """None, so that the terminal's own colours stay its own, and the encoder decides."""
        return ()

    def encode(self, runs: Iterator[Run]) -> str:
        raise NotImplementedError

    @property
    def crash(self) -> Exception | None:
        return self._exception

    def fail(self, error: Exception) -> None:
        """Crash, as if a message's handler had raised this."""
        self._handle_exception(error)

    def send(self, sequence: str) -> None:
        """Write an escape sequence: there is no public way to."""
        if self._driver and self.is_running:
            self._driver.write(sequence)

    def paint(self, runs: Iterator[Run]) -> bool:
        """Send these cells at once, if that can be done now."""
        driver = self._driver
        if not driver or driver.is_headless or not self.is_running or self._batch_count:
            return False
        text = self._text(runs)
        self._begin_update()
        for at in range(0, len(text), _LONGEST_WRITE):
            driver.write(text[at : at + _LONGEST_WRITE])
        self._end_update()
        driver.flush()
        return True

    def repaint(self) -> None:
        """Send the whole screen again, whatever another program has done to the terminal."""
        self.send(TIDY)
        self.screen.refresh(layout=True)

    def leave_streams_alone(self) -> None:
        """Each app swaps in its own stdout and stderr, and many apps swap back out of order."""
        self._capture_stdout = sys.stdout  # type: ignore[assignment]
        self._capture_stderr = sys.stderr  # type: ignore[assignment]

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.MouseDown) and not event.is_forwarded:
            self._pressed = self._under(event)
        elif isinstance(event, events.MouseUp) and not event.is_forwarded and self._slipped(event):
            return
        await super().on_event(event)

    def _slipped(self, release: events.MouseEvent) -> bool:
        """Whether Textual would wrongly make a click of this.

        It does of a press on one row of a list and a release on another, and of a release whose
        press was kept from it, if an earlier press was on the same widget.
        """
        pressed = self._pressed
        self._pressed = None
        if pressed is None or self.mouse_captured:
            return pressed is None
        widget, row = self._under(release)
        return widget is None or (widget == pressed[0] and row != pressed[1])

    def _under(self, event: events.MouseEvent) -> tuple[int | None, object]:
        x, y = event.screen_offset
        try:
            widget, _ = self.screen.get_widget_at(x, y)
        except NoWidget:
            return None, None
        marks = self.screen.get_style_at(x, y).meta
        return id(widget), [marks.get(name) for name in ("option", "row", "@click")]

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """The one place through which frames pass while they are still cells."""
        if isinstance(renderable, ChopsUpdate | LayoutUpdate):
            renderable = _Frame(partial(self._text, _runs(renderable)))
        super()._display(screen, renderable)

    def _text(self, runs: Iterator[Run]) -> str:
        # An input method opens its window at the terminal's cursor.
        x, y = self.screen.outer_size.clamp_offset(self.cursor_position)
        return f"{self.encode(runs)}\x1b[{y + 1};{x + 1}H"

    def _handle_exception(self, error: Exception) -> None:
        """Once the app is quitting, Textual refuses a mount to any handler that was queued."""
        if not (self._exit and isinstance(error, MountError)):
            super()._handle_exception(error)

    def _fatal_error(self) -> None:
        """Textual would print every local variable, and so the hands."""
        self.panic()


def _runs(update: ChopsUpdate | LayoutUpdate) -> Iterator[Run]:
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips, update.region.y):
            yield Run(update.region.x, y, update.region.width, chain.from_iterable(strips))
        return
    for y, left, right in update.spans:
        for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=True):
            if strip is not None and x < right and end > left:
                start = max(x, left)
                cropped = strip.crop(start - x, min(end, right) - x)
                if cropped is not strip and cropped.text not in strip.text:
                    # The cut went through a wide character.
                    start = x
                    cropped = strip
                yield Run(start, y, cropped.cell_length, cropped)
