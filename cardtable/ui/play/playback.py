"""Which step of a match is on the screen, and when the next may take its place."""

from collections.abc import Callable
from enum import Enum, auto


class Change(Enum):
    QUIET = auto()
    """Only moves that show nothing, such as a sealed bid."""
    MOVE = auto()
    JUMP = auto()
    """Over many moves, or back."""


class Playback:
    """Computers move at once, so the screen trails behind at a pace that people can read."""

    def __init__(
        self, step: int, clock: Callable[[], float], notable: Callable[[int], bool]
    ) -> None:
        """`notable` says whether the move that led to a step is worth a pause before it."""
        self.step = step
        self.skipping = False
        self._clock = clock
        self._notable = notable
        self._shown_at = clock()
        self._own_move = True

    def wait(self, pause: float) -> float:
        """Seconds until what is shown has been up for this long."""
        return max(0.0, self._shown_at + pause - self._clock())

    def unseen(self, least: float) -> bool:
        """Whether someone else's move is up, and has not yet had the least time that it needs."""
        return not self._own_move and self.wait(least) > 0

    def has_news(self, latest: int) -> bool:
        """Whether a notable move has been made since the one that is shown."""
        return any(map(self._notable, range(self.step + 1, latest + 1)))

    def advance(self, latest: int, pause: float) -> Change | None:
        """Go towards the latest step: by one notable move at most, and only after the pause."""
        if self.step > latest or (self.skipping and self.step < latest):
            self.jump(latest)
            return Change.JUMP
        if self.step == latest:
            return None
        if not self._notable(self.step + 1):
            self.step += 1
            return Change.QUIET
        if self.wait(pause):
            return None
        self.jump(self.step + 1)
        return Change.MOVE

    def jump(self, step: int, *, own_move: bool = False) -> None:
        self.step = step
        self._own_move = own_move
        self.restart_pause()

    def restart_pause(self) -> None:
        self._shown_at = self._clock()
