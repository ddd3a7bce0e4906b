"""Positions with a forced win, from the game whose entry names a module of puzzles.

These functions take records as text, so that another process can run them.
"""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple, Protocol, cast

from cardtable.bots import Hint
from cardtable.engine.catalogue import entries, entry_of
from cardtable.engine.match import Played
from cardtable.engine.moves import Move
from cardtable.engine.refusal import Refusal


class Puzzle(NamedTuple):
    record: str
    """The game up to the position that is set."""
    seat: int
    title: str
    hardness: str
    """'easy', 'medium' or 'hard'."""
    file: str = ""
    """The finished game that it came from, if any."""
    day: str = ""
    """Whose puzzle it is, if any day's, such as '2026-01-31'."""


class Reply(NamedTuple):
    moves: tuple[Played, ...]
    """The defence, up to the solver's next turn. After a wrong move, both sides to the end."""
    refuted: str = ""
    """What was wrong with the move, if anything."""


class Setter(Protocol):
    """What a game's module of puzzles must give."""

    def from_seed(self, seed: str) -> Puzzle: ...

    def thrown_away(self, record: bytes, seats: Sequence[int]) -> Puzzle | None: ...

    def reply(self, record: str, move: Move) -> Reply: ...

    def hint(self, record: str) -> Hint: ...


def today() -> str:
    return date.today().isoformat()


def day_after(day: str, days: int) -> str:
    """Or the same day, at either end of the calendar."""
    try:
        return (date.fromisoformat(day) + timedelta(days)).isoformat()
    except OverflowError:
        return day


def _is_a_day(seed: str) -> bool:
    try:
        return date.fromisoformat(seed).isoformat() == seed
    except ValueError:
        return False


def puzzle_game() -> str:
    """The first game on the picker that has puzzles."""
    for name, entry in entries().items():
        if entry.puzzles:
            return name
    raise Refusal("None of the games has puzzles")


def from_seed(seed: str) -> Puzzle:
    """A date as the seed gives that day's puzzle."""
    puzzle = _setter().from_seed(seed)
    return puzzle._replace(day=seed) if _is_a_day(seed) else puzzle


def thrown_away(record: bytes, seats: Sequence[int]) -> Puzzle | None:
    """The last forced win that any of these seats gave up in a finished game."""
    try:
        return _setter().thrown_away(record, seats)
    except Refusal:  # The history reports a damaged record.
        return None


def reply(record: str, move: Move) -> Reply:
    """What follows the solver's move, which is not yet in the record."""
    return _setter().reply(record, move)


def hint(record: str) -> Hint:
    """A move that keeps the win, for the solver, whose turn it is."""
    return _setter().hint(record)


def _setter() -> Setter:
    entry = entry_of(puzzle_game())
    return cast(Setter, entry.load(entry.puzzles))
