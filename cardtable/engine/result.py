"""What an outcome means for each seat, and the same in words."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from cardtable.engine.seats import YOU
from cardtable.engine.sight import Outcome
from cardtable.engine.text import listed, ordinal


class Finish(StrEnum):
    WON = "won"
    """First, alone or with partners only."""
    DREW = "drew"
    """First, with a rival."""
    PLACED = "placed"
    """Behind one rival and ahead of another."""
    LOST = "lost"
    """Last, perhaps with others."""


class Result(NamedTuple):
    finish: Finish
    place: int
    rivals: tuple[int, ...]
    """Every other seat but partners."""
    loser: bool
    """Behind every rival, in a game that has a word for that: the durak."""


def result_of(outcome: Outcome, seat: int) -> Result:
    """How a game counts for a seat: in its result, the evening's score and the standings."""
    places = outcome.places
    place = outcome.places[seat]
    side = next((team for team in outcome.teams or () if seat in team), (seat,))
    rivals = tuple(other for other in range(len(places)) if other not in side)
    theirs = [places[rival] for rival in rivals]
    if place == 1:
        return Result(Finish.DREW if 1 in theirs else Finish.WON, place, rivals, loser=False)
    worst = max(theirs, default=place)
    if place < worst:
        return Result(Finish.PLACED, place, rivals, loser=False)
    return Result(Finish.LOST, place, rivals, loser=bool(outcome.loser) and place > worst)


def losers(outcome: Outcome) -> tuple[int, ...]:
    """The durak, or a team of them. Nobody, in a game without a word for it."""
    return tuple(seat for seat in range(len(outcome.places)) if result_of(outcome, seat).loser)


def headline(outcome: Outcome, names: Sequence[str]) -> str:
    if len(names) == 1:
        return "Well done" if names[0] == YOU else f"Well done, {names[0]}"
    last = [names[seat] for seat in losers(outcome)]
    if len(last) > 1:
        return f"{listed(last)} are the {outcome.loser}s"
    if last:
        return f"{last[0]} {'are' if last[0] == YOU else 'is'} the {outcome.loser}"
    winners = [names[seat] for seat in outcome.winners]
    if len(winners) == len(names):
        return "It's a draw"
    if result_of(outcome, outcome.winners[0]).finish is Finish.DREW:
        return f"{listed(winners)} draw for first place"
    return f"{listed(winners)} {'win' if len(winners) > 1 or winners == [YOU] else 'wins'}"


def standings(outcome: Outcome, names: Sequence[str]) -> list[str]:
    """'1st Ann (52)' for each seat, best first."""
    order = sorted(range(len(names)), key=outcome.places.__getitem__)
    return [
        f"{ordinal(outcome.places[seat])} {names[seat]}"
        + (f" ({outcome.scores[seat]})" if outcome.scores else "")
        for seat in order
    ]
