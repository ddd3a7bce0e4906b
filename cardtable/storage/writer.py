"""Getting the latest state of a file to disk, however long the disk takes to allow it."""

import atexit
import errno
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import NamedTuple

from cardtable.storage import files

RETRY = 2.0
"""Seconds between tries at a write that failed."""


class _Job(NamedTuple):
    run: Callable[[], object]
    replaceable: bool


class Writer:
    """Runs jobs on the disk thread, in order for each key: a game, a room or a setting.

    A job that raises anything holds up those behind it under its key, and is run again by time and
    at exit, so it must be safe to run twice. A deletion queued last thus waits for its successors.
    """

    def __init__(self, report: Callable[[OSError], object]) -> None:
        """`report` gets the first error of each spell of trouble, on the disk thread."""
        self._report = report
        self._lock = threading.Lock()
        self._jobs: dict[Hashable, list[_Job]] = {}
        self._failed: dict[Hashable, str] = {}
        self._timer: threading.Timer | None = None

    @property
    def trouble(self) -> str:
        """Why something is still unwritten, such as 'no space left on device'. Else empty."""
        with self._lock:
            return next(iter(self._failed.values()), "")

    def latest(self, key: Hashable, job: Callable[[], object]) -> None:
        """Write a state. It is skipped if a later state comes before it has been written."""
        self._add(key, _Job(job, replaceable=True))

    def always(self, key: Hashable, job: Callable[[], object]) -> None:
        """Do something that is never skipped, and never overtaken."""
        self._add(key, _Job(job, replaceable=False))

    def _add(self, key: Hashable, job: _Job) -> None:
        with self._lock:
            self._jobs.setdefault(key, []).append(job)
        files.DISK.submit(self._work, key)

    def _next(self, key: Hashable) -> _Job | None:
        with self._lock:
            jobs = self._jobs.get(key, [])
            while len(jobs) > 1 and jobs[0].replaceable and jobs[1].replaceable:
                del jobs[0]
            if jobs:
                return jobs.pop(0)
            self._jobs.pop(key, None)
            self._failed.pop(key, None)
            if not self._failed:
                _BEHIND.discard(self)
            return None

    def _work(self, key: Hashable) -> None:
        while job := self._next(key):
            try:
                job.run()
            except OSError as error:
                self._put_back(key, job, error)
                return
            except Exception as bug:
                self._put_back(key, job, OSError(errno.EIO, f"a bug ({type(bug).__name__})"))
                return

    def _put_back(self, key: Hashable, job: _Job, error: OSError) -> None:
        with self._lock:
            jobs = [job, *self._jobs[key]]
            # States pile up behind a job that keeps failing, and only the last of a run matters.
            self._jobs[key] = [
                each
                for each, later in zip(jobs, [*jobs[1:], None], strict=True)
                if not (each.replaceable and later and later.replaceable)
            ]
            first = not self._failed
            self._failed[key] = files.why(error)
        _BEHIND.add(self)
        if self._timer is None:
            self._timer = threading.Timer(RETRY, self._wake)
            self._timer.daemon = True
            with suppress(RuntimeError):  # No thread starts while Python exits.
                self._timer.start()
        if first:
            self._report(error)

    def _wake(self) -> None:
        self._timer = None
        with suppress(RuntimeError):  # Python is exiting, and `finish` has the last try.
            files.DISK.submit(self._retry)

    def _retry(self) -> None:
        for key in list(self._failed):
            self._work(key)


_BEHIND: set[Writer] = set()


@atexit.register
def finish() -> str:
    """Wait for the disk thread, and try what failed once more. Gives any trouble that is left."""

    def retry() -> str:
        for writer in list(_BEHIND):
            writer._retry()
        return next((writer.trouble for writer in _BEHIND), "")

    try:
        last = files.DISK.submit(retry)
    except RuntimeError:
        return retry()  # Python is exiting, and the disk thread has done its work and ended.
    return last.result()
