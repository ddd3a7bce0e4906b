"""When the garbage collector looks through everything, which stops every player while it does.

Python decides by how many objects have lasted a while, and each frame's objects do: so on a busy
server it would look every few seconds, and find nothing. This looks only once memory has grown.
"""

import asyncio
import gc
import sys
from contextvars import Context

_GROWTH = 1.25
_NEVER = 2**30


class Sweeper:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._limit = 0.0

    def start(self) -> None:
        gc.collect()
        gc.freeze()  # What start-up made lives for ever.
        gc.set_threshold(2000, 3, _NEVER)
        self._sweep_if_grown()
        gc.callbacks.append(self._after_young)

    def _after_young(self, phase: str, info: dict[str, int]) -> None:
        """On any thread. An idle server collects nothing, and so is never woken."""
        if phase == "stop" and info["generation"] == 1 and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._sweep_if_grown, context=Context())

    def _sweep_if_grown(self) -> None:
        if sys.getallocatedblocks() > self._limit:
            gc.collect()
            self._limit = sys.getallocatedblocks() * _GROWTH
