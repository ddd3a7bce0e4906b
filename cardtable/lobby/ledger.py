"""The result of every shared game, a line each. It has no cards, and is never pruned."""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cardtable.bots import levels
from cardtable.engine.catalogue import find
from cardtable.engine.seats import Seat, read_level
from cardtable.engine.sight import Outcome
from cardtable.lobby import stored
from cardtable.lobby.players import is_guest
from cardtable.storage import files
from cardtable.storage.standings import BREAK, Counted, Who, who_sat


class Entry(NamedTuple):
    id: str
    """Made from the game's date and seed, so that filing it twice counts it once."""
    when: float
    game: str
    players: tuple[str, ...]
    """Empty for a computer's seat."""
    seats: tuple[Seat, ...]
    outcome: Outcome
    aided: bool
    """Hints were used, or a computer moved for someone."""

    def counted(self, name_of: Callable[[str], str]) -> Counted:
        """People are known by their id, and called what `name_of` says, or else as they were."""
        seats = zip(self.players, who_sat(self.seats, bool(levels(self.game))), strict=True)
        who = tuple(Who(player, name_of(player) or each.name) for player, each in seats)
        return Counted(self.game, who, self.outcome, self.aided)


def tonight(entries: Sequence[Entry], now: float) -> Sequence[Entry]:
    """The games since the last long break."""
    for at in reversed(range(len(entries))):
        if now - entries[at].when > BREAK:
            return entries[at + 1 :]
        now = entries[at].when
    return entries


def told_apart(game: Counted) -> Counted:
    """Any number of guests may have used one name, and a key may have it now."""
    seats = [Who(key, f"{name} (guest)" if is_guest(key) else name) for key, name in game.seats]
    return game._replace(seats=tuple(seats))


def read_entry(data: Sequence[Any]) -> Entry:
    """From an Entry as JSON has it."""
    name, when, game, players, seats, (places, scores, reason, teams, loser), aided = data
    size = len(seats)
    if not size == len(players) == len(places) == len(scores or places) or 1 not in places:
        raise ValueError
    outcome = Outcome(
        tuple(stored.whole(place, 1, size) for place in places),
        tuple(stored.whole(score, -(10**9)) for score in scores) if scores else None,
        stored.text(reason),
        tuple(tuple(stored.whole(at, 0, size - 1) for at in team) for team in teams or ()) or None,
        stored.name(loser),
    )
    return Entry(
        stored.text(name),
        stored.moment(when),
        find(game).name(),
        tuple(map(stored.player, players)),
        tuple(Seat(stored.name(who), read_level(level) if level else "") for who, level in seats),
        outcome,
        bool(aided),
    )


class Ledger:
    """For the disk thread only. The file is first read when somebody asks for the standings."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._entries: dict[str, Entry] | None = None

    def add(self, entry: Entry) -> None:
        """Twice does no harm."""
        files.make_folder(self._path.parent)
        with open(self._path, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            # The line break comes first, to end any line that a full disk cut short.
            file.write(b"\n" + json.dumps(entry).encode())
            file.flush()
            os.fsync(file.fileno())
        if self._entries is not None:
            self._entries[entry.id] = entry

    def entries(self) -> list[Entry]:
        """Oldest first."""
        if self._entries is None:
            entries = {}
            for line in files.contents(self._path).splitlines():
                with suppress(stored.Unreadable), stored.checked():
                    entry = read_entry(json.loads(line))
                    entries[entry.id] = entry
            self._entries = entries
        return list(self._entries.values())
