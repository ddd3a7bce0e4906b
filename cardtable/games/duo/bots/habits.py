"""Rules of thumb that a person could follow."""

from cardtable.engine.cards import JACK, KING, QUEEN, without
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..rules import View, goes_on
from .playout import CLOSE


def sensible(sight: Sight[View]) -> Move:
    """Each weight is about the per cent of wins that it added in random games."""
    view = sight.view
    after = (sight.waiting[0] + 1) % len(sight.view.counts)
    by_colour = sight.options["faces"] == "colour"
    turns = (e.kind for e in reversed(sight.events) if e.seat == after and e.kind != "drawn")
    stuck = next(turns, "") == "draw"

    def merit(move: Move) -> int:
        card = move.cards[0]
        rest = without(view.hand, card)
        # Two of a rank can change the suit, so they are worth keeping.
        total = -sum(3 * (each.rank == card.rank) + (each.suit == card.suit) for each in rest)
        total += (1 + 4 * stuck) * (card.suit == view.discards[-1].suit)
        if card.rank == JACK:
            total += 1 + 8 * (view.counts[after] <= CLOSE) - 5 * by_colour
        if card.rank == QUEEN:
            total += 4 * any(goes_on(each, card, by_colour) for each in rest) - 2 - 5 * by_colour
        return total - 99 * (card.rank == KING)

    return max((move for move in sight.moves if move.card), key=merit, default=sight.moves[-1])
