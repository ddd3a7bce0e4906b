"""What a bidder knows, as numbers. Who has already sealed a bid is left out on purpose."""

from typing import NamedTuple

from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight
from cardtable.games.gops import View, worth


class Situation(NamedTuple):
    """This seat comes first in `hands` and `points`. Cards are their worth, ascending."""

    bids: tuple[Move, ...]
    """The move for each card of `hands[0]`."""
    hands: tuple[tuple[int, ...], ...]
    points: tuple[int, ...]
    offer: int
    unturned: tuple[int, ...]
    """The prizes still face down."""


def situation(sight: Sight[View]) -> Situation:
    view, seat, aces_high = sight.view, sight.seat or 0, bool(sight.options["aces-high"])
    seats = [*range(seat, len(view.points)), *range(seat)]
    hands = [sorted(worth(card.rank, aces_high) for card in view.unspent[at]) for at in seats]
    suits = 2 if sight.options["bid-gops"] else 1
    unturned = [*range(1, int(sight.options["cards"]) + 1)] * suits
    for event in reversed(sight.events):
        if event.kind == "round":
            break
        if event.kind == "prize":
            unturned.remove(event.cards[0].rank)
    return Situation(
        tuple(sorted(sight.moves, key=lambda move: worth(move.cards[0].rank, aces_high))),
        tuple(map(tuple, hands)),
        tuple(view.points[at] for at in seats),
        sum(worth(prize.rank, aces_high) for prize in view.offer),
        tuple(sorted(worth(rank, aces_high) for rank in unturned)),
    )
