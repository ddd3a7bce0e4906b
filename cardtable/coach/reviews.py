"""One player's review of a finished game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cardtable.coach.judge import CHANCE, Assessment, Scope, judge_of
from cardtable.engine.match import Match, Played
from cardtable.engine.moves import Move
from cardtable.engine.refusal import Refusal
from cardtable.engine.result import Finish, result_of

FEW = 5
"""How many mistakes are kept. Every forced win or draw that was thrown away is kept besides."""
SUGGESTIONS = 3
_LOOKS = 5
"""How many doubtful moves get a closer look, which can take as long as an expert's move."""
_EVENTS = 10_000_000
"""Every Sight holds the whole game so far. Reading this many events is all of a review's effort."""
_PLOTTED = 2000
"""The most steps, besides the moves that were judged, at which the plot is worked out."""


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


class Suggestion(NamedTuple):
    """Where the expert would have played otherwise. It claims no loss."""

    number: int
    seat: int
    move: Move
    better: Move
    why: str


Remark = Mistake | Suggestion


class Review(NamedTuple):
    seat: int
    mistakes: list[Mistake]
    """The costliest first."""
    suggestions: list[Suggestion]
    """In the order of the game."""
    heights: list[float]
    """Of the plot, at each step. Empty if there is nothing to plot."""
    scope: Scope

    @property
    def remarks(self) -> list[Remark]:
        """The one to open at comes first."""
        return [*self.mistakes, *self.suggestions]


def reviewed(match: Match, seat: int) -> Review:
    check(match, seat)
    return gather(match, int(seat), dict(assessments(match, int(seat))))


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


def assessments(
    match: Match, seat: int, done: int = 0, effort: float = 0
) -> Iterator[tuple[int, Assessment]]:
    """The steps at which this seat moved, after those that are `done` and took this much effort.

    They are taken from the last move back, so that the effort goes first on the smallest
    positions, of which most can be proved. They end once it is all spent.
    """
    for step in _moves_of(match, seat)[::-1][done:]:
        if effort >= 1:
            return
        assessment = assess(match, seat, step, spare=1 - effort)
        effort += assessment.effort
        yield step, assessment


def _moves_of(match: Match, seat: int) -> list[int]:
    return [step for step, played in enumerate(match.played) if played.seat == seat]


def assess(match: Match, seat: int, step: int, spare: float = 1) -> Assessment:
    moves_next = step < len(match.played) and match.played[step].seat == seat
    move = match.played[step].move if moves_next else None
    sight = match.sight_at(step, seat)
    judge = judge_of(match.header.game)
    if hasattr(judge, "assess_within"):
        assessment = judge.assess_within(sight, move, spare)
    else:
        assessment = judge.assess(sight, move)
    return assessment._replace(effort=assessment.effort + len(sight.events) / _EVENTS)


def gather(match: Match, seat: int, judged: Mapping[int, Assessment]) -> Review:
    """The review, from all the `assessments`."""
    steps = [judged.get(step, Assessment()) for step in range(len(match.played) + 1)]
    scope = scope_of(match)
    if scope.judges and len(judged) < len(_moves_of(match, seat)):
        cut_short = f"In so long a game, the coach looks only from move {min(judged) + 1} on"
        scope = scope._replace(note=cut_short)
    heights = _heights(match, seat, judged, scope) if scope.plotted else []
    return Review(
        seat, _mistakes(match, seat, steps), _suggestions(match, seat, steps), heights, scope
    )


def _mistakes(match: Match, seat: int, steps: Sequence[Assessment]) -> list[Mistake]:
    found = []
    for step, assessment in enumerate(steps):
        if fault := assessment.fault:
            mistake = Mistake(step + 1, seat, match.played[step].move, *fault)
            found.append(mistake._replace(loss=round(fault.loss, 3)))
    ranked = by_cost(found)
    return ranked[:FEW] + [mistake for mistake in ranked[FEW:] if mistake.forced]


def _suggestions(match: Match, seat: int, steps: Sequence[Assessment]) -> list[Suggestion]:
    judge = judge_of(match.header.game)
    doubtful = [step for step, assessment in enumerate(steps) if assessment.doubt > 0]
    doubtful.sort(key=lambda step: steps[step].doubt, reverse=True)
    found: list[Suggestion] = []
    for step in doubtful[:_LOOKS]:
        number = step + 1
        move = match.played[step].move
        advice = judge.suggest(match.sight_at(step, seat), move)
        # The same advice a moment before or after would teach nothing more.
        just_said = [each.better for each in found if abs(each.number - number) <= 2]
        if advice and advice.better not in just_said:
            found.append(Suggestion(number, seat, move, advice.better, advice.why))
        if len(found) == SUGGESTIONS:
            break
    return sorted(found, key=lambda suggestion: suggestion.number)


def _heights(
    match: Match, seat: int, judged: Mapping[int, Assessment], scope: Scope
) -> list[float]:
    assert match.outcome
    judge = judge_of(match.header.game)
    last = len(match.played)
    stride = 1 + last // _PLOTTED
    known: list[float | None] = []
    for step in range(last + 1):
        if step in judged:
            known.append(judged[step].height)
        elif step % stride == 0 or step == last:
            known.append(judge.assess(match.sight_at(step, seat), None).height)
        else:
            known.append(None)
    if scope.plotted == CHANCE:
        finish = result_of(match.outcome, seat).finish
        known[-1] = {Finish.WON: 1.0, Finish.DREW: 0.5}.get(finish, 0.0)
    # A gap takes the next height, so that the plot falls straight after the move that cost it.
    backwards = []
    following = 0.0
    for height in reversed(known):
        if height is not None:
            following = height
        backwards.append(following)
    return backwards[::-1]
