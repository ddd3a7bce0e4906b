"""What a player's own records add up to: their tally, a fair level, and what a game changed."""

import json
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from cardtable.engine.record import Header
from cardtable.engine.seats import folded
from cardtable.engine.sight import Outcome
from cardtable.engine.text import plain
from cardtable.storage import files, rating
from cardtable.storage.history import History
from cardtable.storage.saves import Saves
from cardtable.storage.standings import Counted, count_game
from cardtable.storage.tally import Tally


def tally_of(saves: Saves) -> Tally:
    """Slow with many records, so call it away from the screen's thread.

    Only those that have been added since the last call are read, unless an older one has changed.
    """
    history = History(saves)
    marks = [_mark(file) for file in reversed(history.files())]
    path = saves.finished.with_name("standings.json")
    tally, counted = _recall(path, marks)
    for newer in reversed(range(len(history) - counted)):
        game = history.counted(newer)
        if isinstance(game, Counted):
            tally.add(game)
        else:
            tally.damaged.insert(0, game.reason)
    if counted < len(history):
        with suppress(OSError):  # It only saves time.
            _keep(path, tally, marks)
    return tally


def tally_of_tonight(saves: Saves) -> Tally:
    return Tally(History(saves).since_break(time.time()), rated=False)


def suggested_levels(saves: Saves, name: str) -> dict[str, str]:
    """The level that would be an even match, at each game where this person has a rating."""
    levels = {}
    for game, players in tally_of(saves).players.items():
        player = players.get(folded(name))
        if player and player.course:
            levels[game] = rating.even_match(game, player.rating)
    return levels


class Change(NamedTuple):
    name: str
    points: int
    by: int


def changes(tally: Tally, game: Counted, seats: Sequence[int]) -> list[Change]:
    """What the game, which is the latest in the tally, did to these seats' ratings."""
    found = []
    for seat in seats:
        who = game.seats[seat]
        player = tally.players.get(game.game, {}).get(who.key)
        if game.rated and game.ranks(seat) and player and player.course:
            before, now = player.course[-2:]
            found.append(Change(plain(who.name), now, now - before))
    return found


def rating_line(tally: Tally, game: Counted, seats: Sequence[int]) -> str:
    """'Rating 1,412 (+12)', with names if it is for several. Empty if the game was not rated."""
    parts = []
    for name, points, by in changes(tally, game, seats):
        figures = f"{points:,} ({by:+})"
        parts.append(f"{name} {figures}" if len(seats) > 1 else figures)
    return f"Rating {', '.join(parts)}" if parts else ""


async def rating_change(
    saves: Saves, header: Header, outcome: Outcome, seats: Sequence[int]
) -> str:
    """The `rating_line` of a game that has just been saved."""
    import asyncio  # Slow to import, and the commands do without.

    game = count_game(header, outcome)
    if not game.rated or game.helped:
        return ""
    await files.all_written()
    if saves.writer.trouble:
        return ""  # The tally's latest game is an earlier one.
    return rating_line(await asyncio.to_thread(tally_of, saves), game, seats)


def _mark(file: str) -> str:
    """Differs once the record has been changed, mended, replaced or moved."""
    with suppress(OSError):
        status = os.stat(file)
        return f"{file} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return file


def _digest(marks: Sequence[str], tally: object) -> str:
    """Of the tally itself too, so that a damaged one is never believed."""
    return sha256(json.dumps([marks, tally]).encode()).hexdigest()


def _keep(path: Path, tally: Tally, marks: Sequence[str]) -> None:
    data = tally.to_json()
    stored = {"records": len(marks), "digest": _digest(marks, data), "tally": data}
    files.replace(path, json.dumps(stored).encode())


def _recall(path: Path, marks: Sequence[str]) -> tuple[Tally, int]:
    """The stored tally and how many records it counts, if those are still the oldest."""
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        stored = json.loads(path.read_bytes())
        counted = stored["records"]
        if counted <= len(marks) and stored["digest"] == _digest(marks[:counted], stored["tally"]):
            return Tally.from_json(stored["tally"]), counted
    return Tally(), 0
