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
    def __init__(self) -> None:
        self.size = max(1, min(4, (os.cpu_count() or 1) - 1))
        self._pool = self._new()

    def submit(self, work: Callable[..., T], /, *given: Any, **named: Any) -> Future[T]:
        try:
            return self._pool.submit(work, *given, **named)
        except BrokenExecutor:
            # One killed process, say for want of memory, breaks a pool for good.
            self._pool = self._new()
            return self._pool.submit(work, *given, **named)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait, cancel_futures=cancel_futures)

    def _new(self) -> ProcessPoolExecutor:
        # Not forked: a copy of the server would hold its sockets open, and every hand.
        return ProcessPoolExecutor(self.size, multiprocessing.get_context("spawn"), _begin)


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(15)
    Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """After `kill -9`, nothing else would tell this process to stop."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
