"""Where computers think: a few other processes, which give way to the one that handles keys."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


class BotPool(Executor):
    def __init__(self, size: int = 0, niceness: int = 15) -> None:
        self.size = size or max(1, min(4, (os.cpu_count() or 1) - 1))
        self._niceness = niceness
        self._pool = self._new()
        self._spare: BotPool | None = None

    @property
    def spare(self) -> Executor:
        """One more process, for reviews: no computer's move ever queues behind one."""
        self._spare = self._spare or BotPool(1, 19)
        return self._spare

    def submit(self, work: Callable[..., T], /, *given: Any, **named: Any) -> Future[T]:
        try:
            return self._pool.submit(work, *given, **named)
        except BrokenExecutor:
            # One killed process, say for want of memory, breaks a pool for good.
            self._pool = self._new()
            return self._pool.submit(work, *given, **named)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait, cancel_futures=cancel_futures)
        if self._spare:
            self._spare.shutdown(wait, cancel_futures=cancel_futures)

    def _new(self) -> ProcessPoolExecutor:
        # Not forked: a copy of the server would hold its sockets open, and every hand.
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self.size, context, _begin, (self._niceness,))


def _begin(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(niceness)
    Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """After `kill -9`, nothing else would tell this process to stop."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
