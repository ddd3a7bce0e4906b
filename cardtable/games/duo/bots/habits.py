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
        total = -3 * len([each for each in rest if each.rank == card.rank])
        total -= len([each for each in rest if each.suit == card.suit])
        if card.suit == view.discards[-1].suit:
            total += 5 if stuck else 1
        if card.rank == JACK:
            total += 9 if view.counts[after] <= CLOSE else 1
        if card.rank == QUEEN:
            can_follow = any(goes_on(each, card, by_colour) for each in rest)
            total += 2 if can_follow else -2
        if card.rank in (JACK, QUEEN) and by_colour:
            total -= 5  # They fit more often, so they are worth keeping too.
        if card.rank == KING:
            total -= 99
        return total

    return max((move for move in sight.moves if move.card), key=merit, default=sight.moves[-1])
