"""Running the garbage collector seldom and over little, since it stops every player.

Python would look through everything each few seconds, as frames keep outliving a collection, and
find nothing. This looks at new objects once they pile up, and at old ones once memory has grown.
"""

import asyncio
import gc
import sys
from contextvars import Context

_PILE, _GROWTH = 25_000, 1.3
_NEVER = 2**30


class GcPolicy:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._most_blocks = 0.0

    def start(self) -> None:
        gc.collect()
        gc.freeze()  # What start-up made lives for ever.
        gc.set_threshold(_PILE, 1, _NEVER)
        self._sweep_if_grown()
        gc.callbacks.append(self._after_young)

    def _after_young(self, phase: str, info: dict[str, int]) -> None:
        """On any thread. An idle server collects nothing, and so is never woken."""
        if phase == "stop" and info["generation"] < 2 and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._sweep_if_grown, context=Context())

    def _sweep_if_grown(self) -> None:
        if sys.getallocatedblocks() > self._most_blocks:
            gc.collect()
            self._most_blocks = sys.getallocatedblocks() * _GROWTH
