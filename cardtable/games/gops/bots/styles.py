"""How each opponent seems to bid, going by the bids that they have shown."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from cardtable.engine.moves import Event
from cardtable.engine.sight import Sight

from ..bidding import worth
from ..rules import View
from .matrix import Floats
from .situation import suit_of

STYLES = np.array(list(product((-0.15, -0.05, 0, 0.05, 0.15), (0.06, 0.12, 0.22), (0, 0.4, 1))))
"""A row is a style. It aims as high in its hand as the prize is among the prizes, plus its
boldness and a normal error of its wildness; but a share of its bids, its whims, are at random."""
USUAL: Floats = np.repeat([1, 3, 4, 3, 1], 9) / (12 * 9)
"""The chance of each style, before any bid is seen."""
_REMEMBERED = 26


class Seen(NamedTuple):
    standing: float
    """The share of the prizes to come that were smaller than the offer."""
    places: list[int]
    """How many lower cards each seat kept."""
    cards: int


def styles(sight: Sight[View]) -> Floats:
    """The chance of each style for each seat, from this one on."""
    players = len(sight.view.points)
    chances = np.tile(USUAL, (players, 1))
    boldness, wildness, whims = STYLES.T
    for standing, places, cards in _history(sight)[-_REMEMBERED:]:
        # The lowest and highest cards also take every aim that lies beyond them.
        edges = (np.arange(cards - 1)[:, None] + 0.5) / max(1, cards - 1)
        below = (1 + np.tanh(0.85 * (edges - standing - boldness) / wildness)) / 2
        aimed = np.diff(below, axis=0, prepend=0, append=1)
        chances *= aimed[places] * (1 - whims) + whims / cards + 1e-3
        chances /= chances.sum(axis=1, keepdims=True)
    chances = np.roll(chances, -(sight.seat or 0), axis=0)
    chances[0] = USUAL * (whims == 0) / USUAL[whims == 0].sum()
    return chances


def _recent(events: Sequence[Event]) -> Sequence[Event]:
    """From the start of the round that holds the oldest bids to be remembered."""
    shown = 0
    for at in reversed(range(len(events))):
        if events[at].kind == "show":
            shown += 1
        elif events[at].kind == "round" and shown >= _REMEMBERED:
            return events[at:]
    return events


def _history(sight: Sight[View]) -> list[Seen]:
    options = sight.options
    suit = suit_of(sight)
    seen = []
    hands: list[list[int]] = []
    for event in _recent(sight.events):
        cards = [worth(card.rank, bool(options["aces-high"])) for card in event.cards]
        if not hands or event.kind == "round":
            hands = [suit.copy() for _ in sight.view.points]
            offer = 0
            unturned = suit * (2 if options["bid-gops"] else 1)
        if event.kind == "prize":
            unturned.remove(cards[0])
            offer += cards[0]
        elif event.kind == "show":
            standing = sum(prize < offer for prize in unturned) / max(len(unturned), 1)
            places = [hand.index(card) for hand, card in zip(hands, cards, strict=True)]
            seen.append(Seen(standing, places, len(hands[0])))
            for hand, place in zip(hands, places, strict=True):
                del hand[place]
        elif event.kind == "win" or (event.kind == "tie" and options["ties"] == "bye-bye"):
            offer = 0
    return seen
