"""A result, in words."""

from collections.abc import Sequence

from cardtable.engine.seats import YOU
from cardtable.engine.sight import Outcome
from cardtable.engine.text import listed, ordinal


def headline(outcome: Outcome, names: Sequence[str]) -> str:
    winners = [names[seat] for seat in outcome.winners]
    if len(names) == 1:
        return "Well done" if names[0] == YOU else f"Well done, {names[0]}"
    if len(winners) == len(names):
        return "It's a draw"
    if len(winners) > 1:
        return f"{listed(winners)} share the win"
    return "You win" if winners == [YOU] else f"{winners[0]} wins"


def standings(outcome: Outcome, names: Sequence[str]) -> list[str]:
    """'1st Ann (52)' for each seat, best first."""
    order = sorted(range(len(names)), key=outcome.places.__getitem__)
    return [
        f"{ordinal(outcome.places[seat])} {names[seat]}"
        + (f" ({outcome.scores[seat]})" if outcome.scores else "")
        for seat in order
    ]


def tally(results: Sequence[Outcome], names: Sequence[str]) -> list[str]:
    """Wins at this table so far. Alone, the best score."""
    if len(names) == 1:
        scores = [result.scores[0] for result in results if result.scores]
        return [f"played {len(results)}", *[f"best {min(scores)}" for _ in scores[:1]]]
    decided = [result for result in results if len(result.winners) < len(names)]
    counts = [sum(seat in result.winners for result in decided) for seat in range(len(names))]
    # At a large table, a row of noughts would crowd out the rest.
    wins = [f"{name} ({n})" for name, n in zip(names, counts, strict=True) if n or len(names) < 4]
    draws = len(results) - len(decided)
    return wins + [f"drawn ({draws})"] * bool(draws)
