"""From the records of the deals to a score with its 95% interval."""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.bots.arena.referee import Record

_Z = 1.96
_LOSS = (0, 1)
_WIN = (1, 1)
"""A deal, as its score and its number of games."""


class Standing(NamedTuple):
    level: str
    games: int
    score: float
    """The mean share of the win, from 0 to 1. Playing alone, the mean of the game's own score."""
    interval: tuple[float, float] | None
    """None after a single game alone."""
    mean_seconds: float
    longest_seconds: float


def standing(level: str, records: Sequence[Record], alone: bool) -> Standing:
    games = sum(record.games for record in records)
    score = sum(record.score for record in records) / games
    # The games of one deal share their luck, so it is the deals that are counted as trials.
    deals = [(record.score, record.games) for record in records]
    interval = None
    if not alone:
        # Agresti and Coull's two extra wins and losses: a clean sweep still leaves some doubt.
        low, high = _interval([*deals, _LOSS, _WIN, _LOSS, _WIN])
        interval = max(0.0, min(low, score)), min(1.0, max(high, score))
    elif len(deals) > 1:
        interval = _interval(deals)
    seconds = sum(record.seconds for record in records)
    moves = sum(record.moves for record in records)
    longest = max(record.longest for record in records)
    return Standing(level, games, score, interval, seconds / max(1, moves), longest)


def _interval(deals: Sequence[tuple[float, int]]) -> tuple[float, float]:
    games = sum(played for _, played in deals)
    mean = sum(score for score, _ in deals) / games
    squares = sum((score - mean * played) ** 2 for score, played in deals)
    freedom = len(deals) - 1
    # The first terms of Student's t, which matter only after very few deals.
    t = _Z + 2.37 / freedom + 2.82 / freedom**2
    margin = t * (squares * len(deals) / freedom) ** 0.5 / games
    return mean - margin, mean + margin
