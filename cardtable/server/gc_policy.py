"""Running the garbage collector over little at a time, since it stops every player.

Python would look through everything each few seconds, as frames keep outliving a collection, and
find next to nothing. This looks at an object once while it is new, and again only when memory has
grown by more than newcomers explain. That takes half a second with a hundred players, so a busy
server lets it grow further first.
"""

import asyncio
import gc
import sys
from collections.abc import Sized
from contextvars import Context

from cardtable.server.load import Load

_PILE = 400
"""New objects at a time, which take a millisecond or two."""
_PILES_BETWEEN_CHECKS = 20
_GROWTH = 1.3
_GROWTH_IF_BUSY = 2.0
_BUSY = 0.3
_BLOCKS_EACH = 12_000
"""What a connection in a game holds."""
_NEVER = 2**30


class GcPolicy:
    def __init__(self, connections: Sized) -> None:
        self._loop = asyncio.get_running_loop()
        self._load = Load()
        self._connections = connections
        self._usual = gc.get_threshold()
        self._piles = 0
        self._least = 0
        """Blocks after start-up."""
        self._kept = 0
        """Blocks that the last sweep left, less the connections'."""

    def start(self) -> None:
        gc.collect()
        gc.freeze()  # What start-up made lives for ever.
        gc.set_threshold(_PILE, _NEVER, _NEVER)
        self._least = sys.getallocatedblocks()
        self._kept = self._least
        gc.callbacks.append(self._after_young)

    def stop(self) -> None:
        gc.callbacks.remove(self._after_young)
        gc.set_threshold(*self._usual)

    def _after_young(self, phase: str, info: dict[str, int]) -> None:
        """On any thread. An idle server collects nothing, and so is never woken."""
        if phase == "stop":
            self._piles += 1
        if self._piles > _PILES_BETWEEN_CHECKS and not self._loop.is_closed():
            self._piles = 0
            self._loop.call_soon_threadsafe(self._sweep_if_grown, context=Context())

    def _sweep_if_grown(self) -> None:
        growth = _GROWTH_IF_BUSY if self._load.level > _BUSY else _GROWTH
        theirs = _BLOCKS_EACH * len(self._connections)
        if sys.getallocatedblocks() > (self._kept + theirs) * growth:
            gc.collect()
            self._kept = max(self._least, sys.getallocatedblocks() - theirs)
