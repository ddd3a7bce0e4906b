"""The days whose puzzles a player has solved: a date on each line of one file."""

from contextlib import suppress
from pathlib import Path

from cardtable.storage import files
from cardtable.storage.home import Home


def is_solved(home: Home, day: str) -> bool:
    """Reads the disk. A file that can't be read only loses the tick."""
    with suppress(OSError):
        return day.encode() in files.contents(_file(home)).split()
    return False


def mark_solved(home: Home, day: str) -> None:
    def add() -> None:
        days = {*files.contents(_file(home)).split(), day.encode()}
        files.replace(_file(home), b"\n".join(sorted(days)) + b"\n")

    home.writer.always(_file(home), add)


def _file(home: Home) -> Path:
    return home.folder / "puzzles.txt"
