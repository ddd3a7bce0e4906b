"""Private files that are written whole or not at all, away from the screen's thread."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from cardtable.engine.text import plain

DISK = ThreadPoolExecutor(1, "disk")
"""One thread, so that reads see earlier writes. Python lets it finish before exiting."""

_PATIENCE = 0.5
"""Seconds to wait for another copy of the program, which may be suspended in mid-write."""


async def all_written() -> None:
    """Wait for whatever the disk thread has been given so far."""
    import asyncio  # Slow to import, and `cardtable stats` does without.

    await asyncio.wrap_future(DISK.submit(lambda: None))


def make_folder(folder: Path) -> None:
    """Like `mkdir -p`, but every new level is private."""
    if not folder.is_dir():
        if folder.parent != folder:
            make_folder(folder.parent)
        folder.mkdir(0o700, exist_ok=True)
        _sync(folder.parent)


def replace(path: Path, data: bytes, *, expect: bytes | None = None) -> bool:
    """Put `data` in the file. With `expect`, only if it holds just that (b"": is missing)."""
    make_folder(path.parent)
    draft = path.with_name(path.name + ".new")
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    with _locked(path.parent):
        if expect is not None and contents(path) != expect:
            return False
        draft.unlink(missing_ok=True)  # Its writer was killed.
        try:
            _write(os.open(draft, flags, 0o600), data)
            try:
                os.replace(draft, path)
            except PermissionError:
                # Windows won't replace a file that another program has open, but may let it be
                # written. The draft has shown that there is room.
                _write(path, data)
        finally:
            with suppress(OSError):
                draft.unlink()
    _sync(path.parent)
    return True


def move(path: Path, to: Path) -> None:
    path.rename(to)
    _sync(to.parent)
    _sync(path.parent)


def _sync(folder: Path) -> None:
    """A new name is the folder's data, and until that is on the disk a power cut can undo it."""
    # Windows can't open a folder, and some network disks can't sync one. The file is there anyway.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def contents(path: Path, most: int = -1) -> bytes:
    """Nothing, if the file is missing."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(most)
    return b""


def named(path: Path, in_full: bool) -> str:
    """A file's name for a message. A remote player is not told the server's folders."""
    return plain(str(path) if in_full else path.name)


def why(error: OSError) -> str:
    reason = error.strerror or type(error).__name__
    return reason[:1].lower() + reason[1:]


def _write(target: int | Path, data: bytes) -> None:
    with open(target, "wb" if isinstance(target, int) else "r+b") as file:
        file.write(data)
        file.truncate()
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """One writer at a time in a folder. The system's own lock, so that a kill releases it."""
    deadline = time.monotonic() + _PATIENCE
    while (descriptor := _lock(folder)) is None:
        if time.monotonic() > deadline:
            raise OSError(errno.EBUSY, "Another program is using the folder", str(folder))
        time.sleep(0.005)
    try:
        yield
    finally:
        os.close(descriptor)


if sys.platform == "win32":
    import msvcrt

    def _lock(folder: Path) -> int | None:
        descriptor = os.open(folder / ".lock", os.O_RDWR | os.O_CREAT)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError:
            os.close(descriptor)
            return None
        return descriptor

else:
    import fcntl

    def _lock(folder: Path) -> int | None:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
            return None
        except OSError:
            pass  # Some network disks have no locks, and saving matters more.
        return descriptor
