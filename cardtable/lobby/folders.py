"""Each person's own folder of saves, finished games and settings. For the disk thread."""

import shutil
import time
from contextlib import suppress
from pathlib import Path

from cardtable.storage import files
from cardtable.storage.saves import records_in

_ORDER = "finished.order"
_PUZZLES = "puzzles.txt"


def deliver(home: Path, result_id: str, ended: float, record: str, most: int) -> None:
    """Put a finished game in a person's history. Twice does no harm."""
    finished = home / "finished"
    # History goes by the name, which starts with when the game ended. The first release named it
    # by when it began, as the id does.
    date = time.strftime("%Y%m%d-%H%M%S", time.gmtime(ended))
    path = finished / (date + result_id[len(date) :])
    if not (finished / result_id).exists():
        files.replace(path, record.encode())
    forget_old_games(home, most)


def forget_old_games(home: Path, most: int) -> None:
    """In the order of their coming, which a file keeps, since their names go by the clock."""
    finished = home / "finished"
    present = {Path(path).name for path in records_in(finished)}
    noted = files.contents(home / _ORDER).decode(errors="replace").splitlines()
    order = [name for name in noted if name in present]
    order += sorted(present - set(order))
    for name in order[:-most]:
        with suppress(OSError):
            (finished / name).unlink()
    if order and order[-most:] != noted:
        files.replace(home / _ORDER, "\n".join(order[-most:]).encode(errors="replace"))


def merge(home: Path, into: Path) -> None:
    """Move one person's games to another, and any other file that they lack, such as settings.

    After a kill, doing it again finishes it.
    """
    for part in ("games", "finished"):
        for path in map(Path, records_in(home / part)):
            files.make_folder(into / part)
            # Only a game at which both sat has the same name in both folders.
            path.replace(into / part / path.name)
    if solved := files.contents(home / _PUZZLES).split():
        days = {*solved, *files.contents(into / _PUZZLES).split()}
        files.replace(into / _PUZZLES, b"\n".join(sorted(days)) + b"\n")
        (home / _PUZZLES).unlink()
    (home / _ORDER).unlink(missing_ok=True)
    for path in filter(Path.is_file, home.glob("*")):
        if not (into / path.name).exists():
            files.make_folder(into)
            path.replace(into / path.name)


def forget(home: Path) -> None:
    shutil.rmtree(home, ignore_errors=True)
