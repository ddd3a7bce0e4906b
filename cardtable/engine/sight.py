"""All that a screen, a log or a bot is ever given."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from cardtable.engine.moves import Event, Move
from cardtable.engine.options import Options

V = TypeVar("V")
Teams = tuple[tuple[int, ...], ...]


class Outcome(NamedTuple):
    places: tuple[int, ...]
    """One a seat. 1 is best, and equal results share a place: 1, 1, 3."""
    scores: tuple[int, ...] | None
    reason: str
    teams: Teams | None = None
    """The seats of each team, or None where everyone plays alone."""
    loser: str = ""
    """What the game calls whoever comes last, if anything: 'durak'."""

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)


def ranked(scores: Sequence[int], reason: str, *, fewest: bool = False) -> Outcome:
    """The outcome in which the highest score is best, or the lowest."""
    best_first = sorted(scores, reverse=not fewest)
    places = tuple(best_first.index(score) + 1 for score in scores)
    return Outcome(places, tuple(scores), reason)


class Sight(NamedTuple, Generic[V]):
    """What one seat may know. A spectator's `seat` is None."""

    seat: int | None
    view: V
    moves: tuple[Move, ...]
    waiting: tuple[int, ...]
    events: tuple[Event, ...]
    outcome: Outcome | None
    options: Options
