"""Levels 1 to 4: rules of thumb that a person could follow."""

from random import Random

from cardtable.engine.cards import JACK, KING
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..bidding import judge
from ..rules import View
from .situation import Situation, bids, rank_of, situation


def easy(sight: Sight[View], random: Random) -> Move:
    """Bids on a whim, though a big prize sometimes tempts out one of its big cards."""
    now = situation(sight)
    moves = bids(sight)
    tempted = now.standing > 0.5 and random.random() < 0.5
    return random.choice(moves[len(moves) // 2 :] if tempted else moves)


def normal(sight: Sight[View], random: Random) -> Move:
    return rough(sight, random, spread=2.5)


def rough(sight: Sight[View], random: Random, spread: float) -> Move:
    """Aims a little over what the prize is worth, and never overpays for a sure thing.

    Nearly every bid is within `spread` cards of its aim.
    """
    now = situation(sight)
    hand = now.hands[0]
    standing = now.standing
    aim = standing * (len(hand) - 1) + 1
    weights = [1 / (1 + ((at - aim) / spread) ** 2) ** 3 for at in range(len(hand))]
    # Losing a small prize by a lot costs less than losing it narrowly.
    weights[0] += 0.7 * (1 - standing)
    at = random.choices(range(len(hand)), weights)[0]

    sure = cheapest_sure_bid(now)
    if sure is not None:
        at = min(at, sure)
    # In Psych, where a big prize draws picture cards, a low card can steal it.
    if now.psych and JACK <= hand[at] <= KING and random.random() < 0.25:
        at = 0
    return bids(sight)[at]


def cheapest_sure_bid(now: Situation) -> int | None:
    """Where in the hand the lowest card is that takes the prize whatever anyone else bids."""
    theirs = {card for hand in now.hands[1:] for card in hand}
    for at, card in enumerate(now.hands[0]):
        if all(beats(now, card, other) for other in theirs):
            return at
    return None


def beats(now: Situation, mine: int, theirs: int) -> bool:
    """Whether one card would take the prize from the other."""
    winner, _, _ = judge((rank_of(mine), rank_of(theirs)), now.aces_high, now.psych)
    return winner == 0
