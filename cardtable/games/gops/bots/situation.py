"""What a bidder knows, as numbers. Who has already sealed a bid is left out on purpose."""

from math import ceil, sqrt
from typing import NamedTuple

from cardtable.engine.cards import ACE, KING
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..bidding import worth
from ..rules import View
from ..variants import MOST_ROUNDS


class Situation(NamedTuple):
    """This seat comes first in `hands` and `points`. Cards are their worth, ascending."""

    hands: tuple[tuple[int, ...], ...]
    points: tuple[int, ...]
    offer: int
    unturned: tuple[int, ...]
    """The prizes still face down."""
    ties: str = "add"
    aces_high: bool = False
    psych: bool = False
    swops: bool = False
    swing: float = 0
    """Roughly how far later rounds will move a lead. 0 only in a round that is surely the last."""

    @property
    def lead(self) -> int:
        return self.points[0] - max(self.points[1:])

    @property
    def standing(self) -> float:
        """The share of the prizes to come that are smaller than the offer."""
        return sum(prize < self.offer for prize in self.unturned) / max(len(self.unturned), 1)

    @property
    def stake(self) -> int:
        """No more points than this can still be won in this round."""
        return self.offer + sum(self.unturned[::-1][: len(self.hands[0]) - 1])


def situation(sight: Sight[View]) -> Situation:
    view = sight.view
    seat = sight.seat or 0
    options = sight.options
    aces_high = bool(options["aces-high"])
    seats = [*range(seat, len(view.points)), *range(seat)]
    hands = [sorted(worth(card.rank, aces_high) for card in view.unspent[at]) for at in seats]
    suit = suit_of(sight)
    unturned = sorted(suit * (2 if options["bid-gops"] else 1))
    for event in reversed(sight.events):
        if event.kind == "round":
            break
        if event.kind == "prize":
            unturned.remove(worth(event.cards[0].rank, aces_high))
    return Situation(
        tuple(map(tuple, hands)),
        tuple(view.points[at] for at in seats),
        sum(worth(prize.rank, aces_high) for prize in view.offer),
        tuple(unturned),
        str(options["ties"]),
        aces_high,
        bool(options["psych"]),
        bool(options["swops"]),
        # Between even players, a round's margin is typically a sixth of its points.
        sum(suit) / 6 * sqrt(rounds_to_come(sight)),
    )


def suit_of(sight: Sight[View]) -> list[int]:
    """The worth of each card of a fresh hand, ascending."""
    ranks = range(1, int(sight.options["cards"]) + 1)
    return sorted(worth(rank, bool(sight.options["aces-high"])) for rank in ranks)


def bids(sight: Sight[View]) -> list[Move]:
    """The move for each card of `Situation.hands[0]`."""
    aces_high = bool(sight.options["aces-high"])
    return sorted(sight.moves, key=lambda move: worth(move.cards[0].rank, aces_high))


def rank_of(card: int) -> int:
    """From a card's worth."""
    return ACE if card > KING else card


def rounds_to_come(sight: Sight[View]) -> float:
    """After this one. A guess where there is a target."""
    view = sight.view
    target = int(sight.options["target"])
    most = (MOST_ROUNDS if target else int(sight.options["rounds"])) - len(view.sheet) - 1
    if not target:
        return most
    short = target - max(view.points)
    if short <= 0:
        return 0
    share = sum(suit_of(sight)) / len(view.points)
    this_round = len(view.hand) / int(sight.options["cards"])
    # Never quite 0, since ties can leave the target out of reach.
    return min(most, max(0.01, ceil(short / share - this_round)))
