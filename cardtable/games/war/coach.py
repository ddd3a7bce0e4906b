"""War has no choices, so its review is the plot of the lead."""

from cardtable.coach.judge import Assessment, Scope
from cardtable.engine.moves import Move
from cardtable.engine.options import Options
from cardtable.engine.sight import Sight

from .rules import View


def scope(players: int, options: Options) -> Scope:
    return Scope("Cards held", "No mistakes: War has no choices", judges=False)


def assess(sight: Sight[View], move: Move | None) -> Assessment:
    counts = sight.view.counts
    return Assessment(counts[sight.seat or 0] / sum(counts) if any(counts) else None)
