"""One player's review of a finished game."""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.coach.judge import CHANCE, Assessment, Scope, judge_of
from cardtable.engine.match import Match, Played
from cardtable.engine.moves import Move
from cardtable.engine.refusal import Refusal
from cardtable.engine.result import Finish, result_of

FEW = 5
"""How many mistakes are kept. Every forced win or draw that was thrown away is kept besides."""


class Mistake(NamedTuple):
    number: int
    """Counts the record's moves from 1."""
    seat: int
    move: Move
    better: Move
    loss: float
    proved: bool
    why: str
    forced: str = ""
    line: tuple[Played, ...] = ()


class Review(NamedTuple):
    seat: int
    mistakes: list[Mistake]
    """The costliest first."""
    heights: list[float]
    """Of the plot, at each step. Empty if there is nothing to plot."""
    scope: Scope


def reviewed(match: Match, seat: int) -> Review:
    check(match, seat)
    steps = range(len(match.played) + 1)
    return gather(match, int(seat), [assess(match, int(seat), step) for step in steps])


def check(match: Match, seat: int = 0) -> None:
    if not isinstance(match, Match):
        raise Refusal("A review takes a match, such as deal() or load() gives")
    match.moves(seat)  # Refuses a seat that is not at the table.
    if match.outcome is None:
        raise Refusal("This game is unfinished, and a review would show its hidden cards")


def scope_of(match: Match) -> Scope:
    return judge_of(match.header.game).scope(match.game.players, match.header.options)


def by_cost(mistakes: Sequence[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda each: (-each.loss, not each.proved, each.number))


def assess(match: Match, seat: int, step: int) -> Assessment:
    mine = [move for by, move in match.played[step : step + 1] if by == seat]
    return judge_of(match.header.game).assess(match.sight_at(step, seat), mine[0] if mine else None)


def gather(match: Match, seat: int, steps: Sequence[Assessment]) -> Review:
    assert match.outcome
    scope = scope_of(match)
    found = [
        Mistake(step + 1, seat, match.played[step].move, *fault)._replace(loss=round(fault.loss, 3))
        for step, (_, fault) in enumerate(steps)
        if fault
    ]
    kept = [mistake for at, mistake in enumerate(by_cost(found)) if at < FEW or mistake.forced]

    heights = [each.height for each in steps]
    if scope.plotted == CHANCE:
        finish = result_of(match.outcome, seat).finish
        heights[-1] = {Finish.WON: 1.0, Finish.DREW: 0.5}.get(finish, 0.0)
    # A gap takes the next height, so that the plot falls straight after the move that cost it.
    plot: list[float] = []
    for height in reversed(heights if scope.plotted else []):
        plot.append(height if height is not None else plot[-1] if plot else 0.0)
    return Review(seat, kept, plot[::-1], scope)
