"""Keeping frames within what the way to the terminal can carry."""

from time import monotonic

FRAME = 1 / 25
SLOW_RATE = 20_000
"""Bytes a second: well inside 256 kbit/s."""
NEAR = 0.06
"""A terminal that answers within this many seconds is taken to have bandwidth to spare."""
_SLACK = 0.25


class Link:
    """Buffers on the way hide a slow link until seconds are queued, so it is told by its delay."""

    def __init__(self) -> None:
        self.near = self._answered = False
        self._asked = 0.0
        self._clear_at = 0.0

    def ping(self) -> str:
        """A question that every terminal answers: where is the cursor?"""
        self._asked = monotonic()
        return "\x1b[6n"

    def pong(self) -> None:
        self._answered = True
        self.near = self.near or monotonic() - self._asked < NEAR

    def sent(self, size: int) -> None:
        if not self.near:
            # Capped, since a burst of whole screens says nothing about the link a second later.
            now = monotonic()
            self._clear_at = min(max(self._clear_at, now) + size / SLOW_RATE, now + 1)

    def hold(self) -> float:
        """Seconds for which the next frame should wait, so that a later one can replace it."""
        behind = self._clear_at - monotonic() - _SLACK
        return min(behind, _SLACK) if behind > 0 and self._answered and not self.near else 0

    def animates(self) -> bool:
        """Whether an animation may start at all. If not, the cards jump."""
        return True

    def has_room(self) -> bool:
        """Whether an animation may draw a frame now, or must drop it."""
        return monotonic() >= self._clear_at
