"""Private files that are written whole or not at all, away from the screen's thread."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from cardtable.engine.text import plain

DISK = ThreadPoolExecutor(1, "disk")
"""One thread, so that reads see earlier writes. Python lets it finish before exiting."""

_STALE = 2.0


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


def replace(path: Path, data: bytes, *, expect: bytes | None = None) -> bool:
    """Put `data` in the file. With `expect`, only if it holds just that (b"": is missing)."""
    make_folder(path.parent)
    with _draft(path) as (draft, descriptor):
        with open(descriptor, "wb") as file:
            if expect is not None and contents(path) != expect:
                return False
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        os.replace(draft, path)
    return True


def contents(path: Path, most: int = -1) -> bytes:
    """Nothing, if the file is missing."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(most)
    return b""


def named(path: Path, in_full: bool) -> str:
    """A file's name for a message. A remote player is not told the server's folders."""
    return plain(str(path) if in_full else path.name)


def why(error: OSError) -> str:
    return (error.strerror or type(error).__name__).lower()


@contextmanager
def _draft(path: Path) -> Iterator[tuple[Path, int]]:
    """A new file beside `path`. Only one copy of the program can make it, so it is the lock too."""
    draft = path.with_name(path.name + ".new")
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    while True:
        try:
            descriptor = os.open(draft, flags, 0o600)
            break
        except FileExistsError:
            with suppress(FileNotFoundError):
                if abs(time.time() - draft.lstat().st_mtime) > _STALE:
                    draft.unlink()  # Its writer was killed.
            time.sleep(0.02)
    mine = os.fstat(descriptor)
    try:
        yield draft, descriptor
    finally:
        with suppress(OSError):
            if os.path.samestat(mine, draft.stat()):
                draft.unlink()
