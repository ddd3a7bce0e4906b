"""The records of one player's games: `games/` while unfinished, then `finished/`."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cardtable.engine.catalogue import find, game_names, load
from cardtable.engine.match import Match
from cardtable.engine.options import variants
from cardtable.engine.reading import LARGEST, Reading
from cardtable.engine.record import Header
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import table_names
from cardtable.engine.text import counted, listed, plain
from cardtable.storage import files
from cardtable.storage.writer import Writer


class Saved(NamedTuple):
    """What a list may show of an unfinished game."""

    path: Path
    when: float
    title: str = ""
    names: tuple[str, ...] = ()
    waiting: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    damage: str = ""

    @property
    def summary(self) -> str:
        return "A damaged save" if self.damage else f"{self.title}: {listed(self.names)}"

    @property
    def age(self) -> str:
        seconds = time.time() - self.when
        for length, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
            if seconds >= length:
                return f"{counted(int(seconds // length), unit)} ago"
        return "just now"


def read(path: Path, show_path: bool = True) -> tuple[Match, bytes]:
    """The match in a file and the file's bytes, or a Refusal that names the file."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
        return load(data), data
    except OSError as error:
        raise Refusal(f"{files.named(path, show_path)}: {files.why(error)}") from None
    except Refusal as reason:
        raise Refusal(f"{files.named(path, show_path)}: {reason}") from None


def _described(match: Match, path: Path, when: float) -> Saved:
    seats = match.header.seats
    called = table_names(seats)
    waiting = tuple(called[seat] for seat in match.waiting)
    details = variants(match.game.declared, match.game.options, len(seats), called)
    details.append(counted(len(match.played), "move"))
    people = [name for name, seat in zip(called, seats, strict=True) if not seat.level]
    computers = len(seats) - len(people)
    if computers > 1:
        called = (*people, f"{computers} computers")
    return Saved(path, when, match.game.title, called, waiting, tuple(details))


def _header(path: Path) -> Header | None:
    with suppress(OSError, Refusal):
        return Reading(files.contents(path, LARGEST + 1), find).header
    return None


def listing(folder: Path) -> list[str]:
    """The paths of the records in a folder. One that is missing is empty; other faults raise."""
    with suppress(FileNotFoundError), os.scandir(folder) as entries:
        # A link that leads nowhere is listed, so that it is reported. A pipe would never open.
        return [
            each.path
            for each in entries
            if each.name[-4:].lower() == ".txt" and (each.is_file() or not os.path.exists(each))
        ]
    return []


def records_in(folder: Path) -> list[str]:
    """As `listing`, for counting and pruning, to which an unreadable folder is empty."""
    with suppress(OSError):
        return listing(folder)
    return []


class Saves:
    def __init__(self, folder: Path, writer: Writer, show_paths: bool = True) -> None:
        self.show_paths = show_paths
        self.games = folder / "games"
        self.finished = folder / "finished"
        self.writer = writer

    def unfinished(self) -> Iterator[Saved]:
        """Newest first, each read only when it is asked for. Damaged ones are kept and listed."""
        dated = []
        try:
            for name in listing(self.games):
                with suppress(FileNotFoundError):
                    dated.append((os.lstat(name).st_mtime, Path(name)))
        except OSError as error:
            where = files.named(self.games, self.show_paths)
            yield Saved(self.games, time.time(), damage=f"{where}: {files.why(error)}")
        for when, path in sorted(dated, reverse=True):
            try:
                match, _ = read(path, self.show_paths)
            except Refusal as reason:
                yield Saved(path, when, damage=str(reason))
                continue
            if match.outcome:
                with suppress(OSError):
                    # Its writer was killed just before doing so.
                    self.file_away(path, match.header.game, when)
                continue
            yield _described(match, path, when)

    def latest(self) -> tuple[Saved | None, list[Saved]]:
        """The newest game that opens, and the damaged ones that are newer."""
        damaged: list[Saved] = []
        for saved in self.unfinished():
            if not saved.damage:
                return saved, damaged
            damaged.append(saved)
        return None, damaged

    def tried(self) -> set[str]:
        """The games that have a record here, going by the files' names."""
        named = ""
        for folder in (self.games, self.finished):
            with suppress(OSError):
                named += " ".join(os.listdir(folder))
        return {game for game in game_names() if f"-{game}-" in named}

    def with_deal(self, header: Header) -> Iterator[Match]:
        """The unfinished games that have these cards."""
        for file in records_in(self.games):
            with suppress(OSError, Refusal):
                reading = Reading(files.contents(Path(file), LARGEST + 1), find)
                if reading.header.has_deal_of(header):
                    yield reading.match()

    def resume(self, path: Path) -> tuple[Match, "Save"]:
        """A record from outside `games/` is left as it is, and play goes on in a copy."""
        match, data = read(path, self.show_paths)
        ours = path.resolve().parent == self.games.resolve()
        # Whatever was seen in a copy of this game has been seen in this one.
        copies = () if match.outcome else self.with_deal(match.header)
        for copy in copies:
            for aid in copy.header.used:
                match.note_help(aid)
        return match, Save(self, match, path if ours else None, data)

    def discard(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise Refusal(f"{plain(path.name)} can't be discarded: {files.why(error)}") from None

    def file_away(self, path: Path, game: str, ended: float) -> None:
        """Its new name tells when it ended, so that the history is in order without opening it."""
        files.make_folder(self.finished)
        files.move(path, self.finished / _new_name(game, ended))


class _File:
    def __init__(self, path: Path | None, data: bytes) -> None:
        self.path = path
        self.written = data
        self.begun = bool(data)
        self.aids: tuple[str, ...] = ()
        """Those that another copy of the program had used, when the two parted ways."""


class Save:
    """Keeps one table's match on disk, and each rematch in a file of its own."""

    def __init__(
        self, saves: Saves, match: Match | None = None, path: Path | None = None, data: bytes = b""
    ) -> None:
        self._saves = saves
        self._match = match
        self._file = _File(path, data)
        self._closed = bool(match and match.outcome)

    def from_the_start(self) -> None:
        """Keep the present match even before anyone has moved."""
        self._file.begun = True

    def __call__(self, match: Match) -> None:
        if match is not self._match:
            self._match = match
            self._file = _File(None, b"")
            self._closed = False
        file = self._file
        seats = match.header.seats
        writer = self._saves.writer
        # A game in which nobody has moved is not worth a line on the picker.
        file.begun = file.begun or any(not seats[each.seat].level for each in match.played)
        if file.begun and not self._closed:
            self._closed = match.outcome is not None
            data = match.to_text().encode()
            writer.latest(file, partial(self._write, file, data, match.header.game))
            if self._closed:
                writer.always(file, partial(self._file_away, file, match.header.game, time.time()))

    def _write(self, file: _File, data: bytes, game: str) -> None:
        # If another copy of the program has changed the file, the two games part ways.
        while True:
            marked = _with_aids(data, file.aids) if file.aids else data
            if file.path and files.replace(file.path, marked, expect=file.written):
                file.written = marked
                return
            if file.path and (theirs := _header(file.path)):
                file.aids += theirs.used
            file.path = self._saves.games / _new_name(game, time.time())
            file.written = b""

    def _file_away(self, file: _File, game: str, ended: float) -> None:
        if file.path and file.path.exists():  # Listing the saves may have filed it already.
            self._saves.file_away(file.path, game, ended)


def _with_aids(record: bytes, aids: tuple[str, ...]) -> bytes:
    match = load(record)
    for aid in aids:
        match.note_help(aid)
    return match.to_text().encode()


def _new_name(game: str, when: float) -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime(when))}-{game}-{os.urandom(4).hex()}.txt"
