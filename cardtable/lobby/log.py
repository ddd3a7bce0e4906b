"""The server's log: one line for each event, and never a card."""

import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Full, Queue
from threading import Thread

from cardtable.engine.text import plain

Tell = Callable[[str], object]


class Log:
    """Writes from a thread, so that a stopped terminal or a full pipe holds up no game."""

    def __init__(self, write: Tell) -> None:
        self._write = write
        self._lines: Queue[str | None] = Queue(10_000)
        self._thread = Thread(target=self._run, name="log", daemon=True)
        self._thread.start()

    def __call__(self, event: str) -> None:
        with suppress(Full):
            self._lines.put_nowait(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {plain(event)}")

    def close(self) -> None:
        with suppress(Full):
            self._lines.put_nowait(None)
        self._thread.join(2)

    def _run(self) -> None:
        while (line := self._lines.get()) is not None:
            with suppress(OSError):
                self._write(line)


def trace(error: BaseException) -> str:
    """What went wrong and where. Not the error's message, which may name a card."""
    calls = reversed(traceback.extract_tb(error.__traceback__, limit=-6))
    places = [f"{Path(call.filename).name}:{call.lineno} {call.name}" for call in calls]
    return " < ".join([type(error).__name__, *places])
