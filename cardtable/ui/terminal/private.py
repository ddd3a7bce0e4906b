"""Every use of a private name of Textual's. tests/ui/test_private.py fails if one changes."""

import sys
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from rich.console import RenderableType
from rich.control import Control
from rich.segment import ControlType
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen

from cardtable.ui.terminal.encoder import Run

# Ends a cut-off sequence, then: the usual character set, no margins, origin or insert mode, no
# wrapping, no cursor, plain colours, and an empty screen.
_TIDY = "\x18\x1b\\\x1b(B\x0f\x1b[r\x1b[?6l\x1b[4l\x1b[?7l\x1b[?25l\x1b[0m\x1b[2J"


def new_parser() -> XTermParser:
    """Textual's parser of keys, which a driver of our own needs and Textual does not export."""
    return XTermParser()


def set_output(driver: Driver, file: IO[str]) -> None:
    """Textual's Unix driver writes to stderr, and stops for good at the first failed write."""
    driver._file = file  # type: ignore[attr-defined]


def forget_closed_apps() -> None:
    """These caches on methods are keyed by `self`, through which they keep whole apps alive."""
    XTermParser._parse_extended_key.cache_clear()
    StylesCache.get_inner_outer.cache_clear()


class Frames(App[None]):
    """An app that encodes its own frames, and reports a crash without showing any variables."""

    def __init__(self, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class)
        # Textual reads NO_COLOR from this process, but the terminal may be a client's.
        del self._filters[1:]
        self.no_color = False
        self._disable_tooltips = True

    def encode(self, runs: Iterator[Run]) -> str:
        raise NotImplementedError

    @property
    def crash(self) -> Exception | None:
        return self._exception

    def send(self, sequence: str) -> None:
        """Write an escape sequence: there is no public way to."""
        if self._driver and self._running:
            self._driver.write(sequence)

    def paint(self, runs: Iterator[Run]) -> bool:
        """Send these cells at once, if that can be done now."""
        if self.is_headless or self._batch_count:
            return False
        super()._display(self.screen, self._frame(runs))
        return True

    def repaint(self) -> None:
        """Send the whole screen again, whatever another program has done to the terminal."""
        self.send(_TIDY)
        self.screen.refresh(layout=True)

    def leave_streams_alone(self) -> None:
        """Each app swaps in its own stdout and stderr, and many apps swap back out of order."""
        self._capture_stdout = sys.stdout  # type: ignore[assignment]
        self._capture_stderr = sys.stderr  # type: ignore[assignment]

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """The one place through which frames pass while they are still cells."""
        if isinstance(renderable, ChopsUpdate | LayoutUpdate) and not self.is_headless:
            renderable = None if self._batch_count else self._frame(_runs(renderable))
        super()._display(screen, renderable)

    def _frame(self, runs: Iterator[Run]) -> Control:
        # An input method opens its window at the terminal's cursor.
        frame = Control.move_to(*self.screen.outer_size.clamp_offset(self.cursor_position))
        text = self.encode(runs) + frame.segment.text
        frame.segment = frame.segment._replace(text=text, control=[(ControlType.HOME,)])
        return frame

    def _fatal_error(self) -> None:
        """Textual would print every local variable, and so the hands."""
        self._close_messages_no_wait()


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
                if not cropped.text.isascii() and cropped.text not in strip.text:
                    # The cut went through a wide character.
                    start, cropped = x, strip
                yield Run(start, y, cropped.cell_length, cropped)
