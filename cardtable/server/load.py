"""How busy the server's thread has been lately."""

from collections.abc import Callable
from time import monotonic, thread_time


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
        if (passed := monotonic() - self._when) > 0.05:
            used = self._work()
            weight = min(1.0, passed / 0.3)
            self._level += ((used - self._used) / passed - self._level) * weight
            self._when = self._when + passed
            self._used = used
        return self._level
