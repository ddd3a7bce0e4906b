"""A few words in the prompt's place: a refusal, a hint, or what a key has just done."""

from collections.abc import Callable


class Remark:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.prompt: tuple[str, str] | None = None
        """Its words and their ink."""
        self._clock = clock
        self._until: float | None = None

    def say(self, text: str, ink: str, seconds: float | None) -> None:
        """With no `seconds`, it stays until it is cleared."""
        self.prompt = (text, ink)
        self._until = self._clock() + seconds if seconds else None

    def clear(self) -> None:
        self.prompt = None
        self._until = None

    def clear_if_due(self) -> None:
        if self.wait is not None and self.wait <= 0:
            self.clear()

    @property
    def wait(self) -> float | None:
        """Seconds until it is due to go, if it ever is."""
        return None if self._until is None else self._until - self._clock()
