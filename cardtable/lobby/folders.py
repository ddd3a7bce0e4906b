"""Each person's own folder of saves, finished games and settings. For the disk thread."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from cardtable.storage import files
from cardtable.storage.saves import records_in


def deliver(home: Path, result_id: str, ended: float, record: str, most: int) -> None:
    """Put a finished game in a person's history. Twice does no harm."""
    finished = home / "finished"
    # History goes by the name, which starts with when the game ended. The first release named it
    # by when it began, as the id does.
    date = time.strftime("%Y%m%d-%H%M%S", time.gmtime(ended))
    path = finished / (date + result_id[len(date) :])
    if not (finished / result_id).exists():
        files.replace(path, record.encode())
    forget_old_games(finished, most, spare=path)


def forget_old_games(finished: Path, most: int, spare: Path | None = None) -> None:
    """Records are named by their date. A wrong clock may make `spare`, the newest, seem old."""
    oldest_first = sorted(records_in(finished), key=lambda path: (Path(path) == spare, path))
    for path in oldest_first[:-most]:
        with suppress(OSError):
            os.unlink(path)


def merge(home: Path, into: Path) -> None:
    """Move one person's games to another, and any other file that they lack, such as settings.

    After a kill, doing it again finishes it.
    """
    for part in ("games", "finished"):
        for path in map(Path, records_in(home / part)):
            files.make_folder(into / part)
            # Only a game at which both sat has the same name in both folders.
            path.replace(into / part / path.name)
    for path in filter(Path.is_file, home.glob("*")):
        if not (into / path.name).exists():
            files.make_folder(into)
            path.replace(into / path.name)


def forget(home: Path) -> None:
    shutil.rmtree(home, ignore_errors=True)
