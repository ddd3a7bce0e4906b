"""Running the garbage collector seldom and over little, since it stops every player.

Python would look through everything each few seconds, as frames keep outliving a collection, and
find nothing. This looks at new objects once they pile up, and at old ones once memory has grown.
That takes half a second with a hundred players, so a busy server lets it grow further first.
"""

import asyncio
import gc
import sys
from contextvars import Context

from cardtable.ssh.fairness import Load

_PILE, _GROWTH, _GROWTH_IF_BUSY, _BUSY = 6_000, 1.3, 2.0, 0.3
_NEVER = 2**30


class GcPolicy:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._load, self._blocks = Load(), 0

    def start(self) -> None:
        gc.collect()
        gc.freeze()  # What start-up made lives for ever.
        gc.set_threshold(_PILE, 0, _NEVER)
        self._sweep_if_grown()
        gc.callbacks.append(self._after_young)

    def _after_young(self, phase: str, info: dict[str, int]) -> None:
        """On any thread. An idle server collects nothing, and so is never woken."""
        if phase == "stop" and info["generation"] < 2 and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._sweep_if_grown, context=Context())

    def _sweep_if_grown(self) -> None:
        growth = _GROWTH_IF_BUSY if self._load.level > _BUSY else _GROWTH
        if sys.getallocatedblocks() > self._blocks * growth:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
