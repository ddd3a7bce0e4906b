"""One player's finished games, newest first. A record is read only when it is looked at."""

import os
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cardtable.bots import levels
from cardtable.engine.catalogue import find
from cardtable.engine.options import variants
from cardtable.engine.reading import LARGEST, TOO_LARGE, Reading
from cardtable.engine.record import Header
from cardtable.engine.refusal import Refusal
from cardtable.engine.result import headline
from cardtable.engine.seats import Seat, level_title, table_names
from cardtable.engine.sight import Outcome
from cardtable.storage import files
from cardtable.storage.saves import Saves, listing
from cardtable.storage.standings import BREAK, Counted, Evening, count_game, evening, who_sat

_DATED = re.compile(r"(?P<day>\d{8})-(?P<time>\d{6})-")
_FIRST_MOVE = re.compile(rb"\n\n(?=\d)")
_SEED = re.compile(rb"\nseed [0-9a-f]{1,32}(?=\n)")
_BEGAN = re.compile(rb"\nbegan \d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ(?=\n)")
_AIDS = {
    "same-deal": "same deal again",
    "play-on": "played on from a review",
    "open-hands": "open hands",
}


class Finished(NamedTuple):
    file: str
    when: float
    header: Header
    outcome: Outcome
    """Only the places and the teams: scores and the reason would need the moves played."""

    @property
    def title(self) -> str:
        return find(self.header.game).title

    @property
    def result(self) -> str:
        return headline(self.outcome, table_names(self.header.seats))

    @property
    def players(self) -> list[str]:
        """The people by name, and then the computers together."""
        seats = self.header.seats
        people = [who.name for who in who_sat(seats) if who.key]
        seated = [seat.level for seat in seats if seat.level]
        if not seated:
            return people
        alike = len(set(seated)) == 1 and levels(self.header.game)
        kind = f"{level_title(seated[0])} computer" if alike else "computer"
        return [*people, f"{len(seated)} {kind}s" if len(seated) > 1 else f"the {kind}"]

    def details(self) -> list[str]:
        """The variants played, and any aid."""
        header = self.header
        called = table_names(self.header.seats)
        stood_in = [seat for seat in header.stood_in if seat not in header.resigned]
        rules = find(header.game)
        options = rules.settle(len(called), header.options)
        return [
            *variants(rules.declared, options, len(called), called),
            *[_AIDS.get(aid, f"with {aid}") for aid in header.used],
            *[f"a computer played for {called[seat]}" for seat in stood_in],
            *[f"{called[seat]} resigned" for seat in header.resigned],
        ]


class Damaged(NamedTuple):
    file: str
    when: float
    reason: str
    """It names the file."""


class History:
    """Lists the folder when it is made, so make it away from the screen's thread."""

    def __init__(self, saves: Saves) -> None:
        self._show_paths = saves.show_paths
        self._read: dict[str, Finished | Damaged] = {}
        folder = str(saves.finished)
        try:
            dated = [(self._date(file), file) for file in listing(saves.finished)]
        except OSError as error:
            self._read[folder] = self._damaged(folder, 0, files.why(error))
            dated = [(0, folder)]
        alike = Counter(when for when, _ in dated)

        def order(entry: tuple[float, str]) -> tuple[float, float]:
            """Names tell the time only to the second."""
            when, file = entry
            return when, _changed(file) if alike[when] > 1 else 0

        self._dated = sorted(dated, key=order)[::-1]

    def __len__(self) -> int:
        return len(self._dated)

    def __getitem__(self, at: int) -> Finished | Damaged:
        when, file = self._dated[at]
        if file not in self._read:
            self._read[file] = self._open(file, when)
        return self._read[file]

    def __iter__(self) -> Iterator[Finished | Damaged]:
        return map(self.__getitem__, range(len(self)))

    def files(self) -> list[str]:
        return [file for _, file in self._dated]

    def counted(self, at: int) -> Counted | Damaged:
        """As indexing, but only what the standings need, which is far quicker."""
        _, file = self._dated[at]
        with suppress(OSError, Refusal):
            header, *_ = _FIRST_MOVE.split(_contents(file), maxsplit=1)
            if counted := _count_table(_BEGAN.sub(b"", _SEED.sub(b"\nseed 0", header))):
                return counted
        game = self[at]
        return count_game(game.header, game.outcome) if isinstance(game, Finished) else game

    def games(self, most: int | None = None) -> Iterator[Finished]:
        """Those that open, among the `most` newest."""
        return (each for each in islice(self, most) if isinstance(each, Finished))

    def damage(self) -> list[str]:
        return [each.reason for each in self if isinstance(each, Damaged)]

    def has_deal(self, header: Header) -> bool:
        """Whether these cards were played in one of the games that are recent enough to recall."""
        return any(game.header.has_deal_of(header) for game in self.games(200))

    def evening(self, seats: Sequence[Seat], now: float) -> Evening:
        """The score between these people, whatever computers sat in, since their last break."""
        people = _people(tuple(seats))
        return evening(self.since_break(now, lambda game: _people(game.header.seats) == people))

    def since_break(
        self, now: float, counts: Callable[[Finished], bool] = lambda game: True
    ) -> list[Counted]:
        """The games that count, oldest first, since the last long break between those."""
        games = []
        for at, (when, _) in enumerate(self._dated):
            if now - when > BREAK:
                break
            game = self[at]
            if isinstance(game, Finished) and counts(game):
                games.append(count_game(game.header, game.outcome))
                now = min(now, when)
        return games[::-1]

    def _date(self, file: str) -> float:
        """A record is named by when it ended. One from elsewhere has to be opened."""
        if stamp := _DATED.match(os.path.basename(file)):
            with suppress(ValueError):
                return datetime.fromisoformat(f"{stamp['day']}T{stamp['time']}Z").timestamp()
        game = self._open(file, _changed(file))
        if isinstance(game, Finished) and game.header.began:
            game = game._replace(when=datetime.fromisoformat(game.header.began).timestamp())
        self._read[file] = game
        return game.when

    def _open(self, file: str, when: float) -> Finished | Damaged:
        try:
            reading = Reading(_contents(file), find)
            if outcome := reading.outcome():
                return Finished(file, when, reading.header, outcome)
            return self._damaged(file, when, "this game is unfinished")
        except OSError as error:
            return self._damaged(file, when, files.why(error))
        except Refusal as reason:
            return self._damaged(file, when, str(reason))

    def _damaged(self, file: str, when: float, reason: str) -> Damaged:
        return Damaged(file, when, f"{files.named(Path(file), self._show_paths)}: {reason}")


async def tonight(saves: Saves, seats: Sequence[Seat]) -> Evening:
    """The evening's score between these people, with any game that has just been saved."""
    import asyncio  # Slow to import, and the commands do without.

    await files.all_written()
    return await asyncio.to_thread(lambda: History(saves).evening(seats, time.time()))


def _contents(file: str) -> bytes:
    with open(file, "rb", buffering=0) as opened:
        size = os.fstat(opened.fileno()).st_size
        if size > LARGEST:
            raise Refusal(TOO_LARGE)
        return opened.read(size)


@lru_cache(maxsize=1024)
def _count_table(header: bytes) -> Counted | None:
    """But for the seed and the time, few headers differ. None if it doesn't state the result."""
    reading = Reading(header, find)
    outcome = reading.outcome() if reading.places else None
    return count_game(reading.header, outcome) if outcome else None


def _people(seats: tuple[Seat, ...]) -> set[str]:
    return {who.key for who in who_sat(seats) if who.key}


def _changed(file: str) -> float:
    with suppress(OSError):
        return os.stat(file).st_mtime
    return 0
