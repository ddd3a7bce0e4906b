"""A client's input, on its way to the app at a rate that the server can afford."""

import asyncio
from collections.abc import Iterable
from time import monotonic

from textual import events
from textual.geometry import Size
from textual.message import Message

from cardtable.lobby.limits import TokenBucket
from cardtable.ui.app import CardTable
from cardtable.ui.terminal.keys import KeyReader

_PIECE = 64
"""Bytes that are read at a time."""
_BACKLOG = 32
"""Events that may wait in the app."""
_TICK = 0.06
"""Seconds between looks at an unfinished sequence, which may be a lone Esc."""
_CALM = 0.6
"""Seconds of silence that end a flood."""


class Keyboard:
    def __init__(self, rate: int) -> None:
        self.last_used = monotonic()
        self._most = rate
        self._bucket = TokenBucket(rate, rate)
        self._waiting = bytearray()
        self._size: Size | None = None
        self._flooded = False
        self._flood_untold = False
        self._news = asyncio.Event()
        self._posted = 0

    def receive(self, data: bytes) -> None:
        # All of a flood goes: the tail of a cut paste would otherwise be taken for commands.
        was_flooded = self._flooded and monotonic() - self.last_used < _CALM
        room = min(self._bucket.left, self._most - len(self._waiting))
        self._flooded = was_flooded or len(data) > room
        self.last_used = monotonic()
        if not self._flooded:
            self._bucket.spend(len(data))
            self._waiting += data
        elif not was_flooded:
            self._waiting.clear()
            self._flood_untold = True
        self._news.set()

    def resize(self, size: Size) -> None:
        self._size = size
        self._news.set()

    async def serve(self, app: CardTable) -> None:
        """Until cancelled. With no input, it does nothing at all."""
        reader = KeyReader()
        loop = asyncio.get_running_loop()
        while True:
            tick = loop.call_later(_TICK, self._news.set) if reader.busy else None
            await self._news.wait()
            self._news.clear()
            if tick:
                tick.cancel()
            if self._flood_untold:
                self._flood_untold = False
                app.notify(f"Input over {self._most} bytes a second is ignored.")
            if self._size:
                size = self._size
                self._size = None
                await self._post(app, [events.Resize(size, size)])
            if not self._waiting:
                await self._post(app, reader.tick())
            while self._waiting:
                piece = bytes(self._waiting[:_PIECE])
                self._waiting = self._waiting[_PIECE:]
                await self._post(app, reader.feed(piece))

    async def _post(self, app: CardTable, messages: Iterable[Message]) -> None:
        for message in messages:
            app.post_message(message.set_sender(app))
            self._posted += 1
        if self._posted >= _BACKLOG:
            # An app's queue has no limit, so wait until it has got this far.
            self._posted = 0
            reached = asyncio.Event()
            app.call_later(reached.set)
            await reached.wait()
            await app.input.handled()
