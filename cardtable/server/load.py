"""How busy the server's thread has been lately."""

from collections.abc import Callable
from time import monotonic, thread_time

_SHORTEST_SAMPLE = 0.05
_MEMORY = 0.3
"""Seconds over which the level is averaged."""


class Load:
    """From 0 to 1, and worked out only when asked."""

    def __init__(self, work: Callable[[], float] = thread_time) -> None:
        """`work` gives the seconds of work so far: by default, all of the thread's."""
        self._work = work
        self._level = 0.0
        self._when = monotonic()
        self._used = work()

    @property
    def level(self) -> float:
        now = monotonic()
        passed = now - self._when
        if passed > _SHORTEST_SAMPLE:
            used = self._work()
            latest = (used - self._used) / passed
            weight = min(1.0, passed / _MEMORY)
            self._level += (latest - self._level) * weight
            self._when = now
            self._used = used
        return self._level
