"""Keys and clicks take effect one at a time, in the order in which they came.

Left to Textual, keys that arrive together, as on a slow link, would all go to the screen and the
widget that had the first.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import islice

from textual import events
from textual.dom import DOMNode
from textual.errors import NoWidget

from cardtable.ui.base import BaseApp
from cardtable.ui.terminal.layouts import by_position
from cardtable.ui.widgets.canvas import CanvasWidget
from cardtable.ui.widgets.page import Page

_ALWAYS = ("escape", "ctrl+c", "ctrl+z", "ctrl+l")
_REPEATING = ("up", "down", "left", "right", "pageup", "pagedown")
_BEHIND = 4
"""Repeats of a held key that may wait. Further ones are dropped, so that no backlog builds."""
_PATIENCE = 1.0
"""Seconds to wait for a widget, which may be removed before it answers."""


class InputQueue:
    def __init__(self, app: BaseApp, forward: Callable[[events.Event], Awaitable[None]]) -> None:
        """`forward` sends an event Textual's own way."""
        self._app = app
        self._forward = forward
        self._waiting: deque[events.Event | Callable[[], None]] = deque()
        self._task: asyncio.Task[None] | None = None
        self._stopped = False
        self.before_each: Callable[[], Awaitable[None]] | None = None

    def put(self, event: events.Event) -> None:
        if not self._is_surplus(event):
            self._waiting.append(event)
            self._start()

    def interpose(self, change: Callable[[], None]) -> None:
        """Make a change once the event in hand has had its effect, and before the next."""
        self._waiting.appendleft(change)
        self._start()

    def _start(self) -> None:
        if self._stopped:
            self._waiting.clear()
        elif self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())

    def _is_surplus(self, event: events.Event) -> bool:
        """Keys that come in one packet were typed ahead, and all count. Repeats come apart."""
        if not (isinstance(event, events.Key) and event.key in _REPEATING):
            return False
        last = list(islice(reversed(self._waiting), _BEHIND))
        alike = [each for each in last if isinstance(each, events.Key) and each.key == event.key]
        return len(alike) == _BEHIND and event.time - alike[-1].time > 0.05

    async def handled(self) -> None:
        """Wait until all input so far has been acted on."""
        while self._task and not self._task.done():
            await asyncio.wait([self._task])

    def stop(self) -> None:
        """For good, and in the middle of an event if need be: its screen is about to go."""
        self._stopped = True
        self._waiting.clear()
        if self._task:
            self._task.cancel()

    async def _drain(self) -> None:
        try:
            while self._waiting:
                if self.before_each:
                    await self.before_each()
                await self._catch_up()
                page = self._app.screen
                if self._waiting and isinstance(page, Page):
                    first = self._waiting.popleft()
                    if isinstance(first, events.Event):
                        await self.deliver(page, first)
                    else:
                        first()
        except Exception as error:
            self.stop()
            self._app.fail(error)

    async def deliver(self, page: Page, event: events.Event) -> None:
        await page.ready()
        if isinstance(event, events.Key):
            await self._press(page, event)
        elif isinstance(event, events.MouseMove):
            await self._forward(event)
        elif not isinstance(event, events.MouseDown) or page.filter_input(event):
            await self._send(page, event)

    async def _press(self, page: Page, key: events.Key) -> None:
        typed = page.focused and page.focused.check_consume_key(key.key, key.character)
        if not typed:
            key = _as_bound(key)
        if key.key not in _ALWAYS and not page.filter_input(key):
            return
        # Only Textual's own widgets need a key to bubble through them, and this is far quicker.
        drawn_field = isinstance(page.focused, CanvasWidget)
        if drawn_field:
            await _reach(page.call_after_refresh)  # Focus goes by the layout.
        if drawn_field or not page.focused:
            for offer in page.offers(key.key):
                if await self._app.run_action(offer.binding.action, offer.owner):
                    return
        await self._send(page, key, bubbles=not typed)

    async def _send(self, page: Page, event: events.Event, *, bubbles: bool = True) -> None:
        """Through the widgets, and wait until they have dealt with it."""
        # Focus and the pointer go by the layout.
        await _reach(page.call_after_refresh)
        widget = page.focused or page
        if isinstance(event, events.MouseEvent):
            with suppress(NoWidget):
                widget, _ = page.get_widget_at(event.x, event.y)
        path = widget.ancestors_with_self if bubbles else [widget]
        await self._forward(event)
        for node in path:
            await _reach(node.call_later)

    async def _catch_up(self) -> None:
        """Wait for the messages that the last input set off, and for any screen that they open."""
        app = self._app
        for _ in range(8):  # An animation's messages would never end.
            page = app.screen
            nodes: list[DOMNode] = page.key_owners() if isinstance(page, Page) else [page, app]
            busy = next((node for node in nodes if node.message_queue_size), None)
            if busy is None and page.is_mounted:
                return
            await _reach((busy or page).call_later)


def _as_bound(key: events.Key) -> events.Key:
    """The key that bindings know, whatever the keyboard's layout or Caps Lock."""
    name = by_position(key.key, key.character)
    if len(name) == 1:
        name = name.lower()
    if name == key.key:
        return key
    bound = events.Key(name, None)
    bound.time = key.time
    return bound


async def _reach(call: Callable[[Callable[[], None]], bool]) -> None:
    """Put a callback in a widget's queue, and wait until its turn has come."""
    reached = asyncio.Event()
    if call(reached.set):
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                await reached.wait()
