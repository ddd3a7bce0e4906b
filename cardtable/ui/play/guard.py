"""After a hand-over, input counts only once there has been a moment without any."""

from textual.message import Message

QUIET = 0.4


def now() -> float:
    """On the clock that stamps Textual's events."""
    return Message().time


class Guard:
    """Goes by when input arrived, not when it is handled, so a stall lets nothing through."""

    def __init__(self) -> None:
        self._opens = 0.0

    @property
    def wait(self) -> float:
        """Seconds until input counts again."""
        return max(0.0, self._opens - now())

    def close(self) -> None:
        self._opens = now() + QUIET if QUIET else 0.0

    def admits(self, time: float) -> bool:
        if time >= self._opens:
            return True
        self._opens = max(self._opens, time + QUIET)
        return False
