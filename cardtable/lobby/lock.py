"""One server to a folder. The lock is the system's own, so that a kill releases it."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import plain
from cardtable.storage import files


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Two servers would each overwrite the other's tables."""
    with ExitStack() as stack:
        try:
            files.make_folder(folder)
            alone = _lock(stack.enter_context((folder / "lock").open("ab")))
        except OSError as error:
            raise _unusable(folder, error) from None
        if not alone:
            advice = "Stop it, or give this one its own CARDTABLE_HOME."
            raise Refusal(f"Another server is using {plain(str(folder))}. {advice}")
        yield


def in_use(folder: Path) -> bool:
    """Whether a server is running there."""
    try:
        with (folder / "lock").open("rb") as file:
            return not _lock(file)
    except FileNotFoundError:
        return False
    except OSError as error:
        raise _unusable(folder, error) from None


def _unusable(folder: Path, error: OSError) -> Refusal:
    return Refusal(f"The server's folder {plain(str(folder))} can't be used: {files.why(error)}")


def _lock(file: BinaryIO) -> bool:
    """Until it is closed, or the process ends in any way."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
