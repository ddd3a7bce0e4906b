"""The bids that settle the game on the spot, which a model or a trial can overlook."""

from cardtable.engine.sight import Sight

from ..rules import View
from .simple import beats
from .situation import Situation, rounds_to_come, situation


def winning_bids(sight: Sight[View]) -> list[int]:
    """Where in the hand the cards are after which nobody can catch up, whatever anyone bids."""
    now = situation(sight)
    target = int(sight.options["target"])
    found = []
    for at, card in enumerate(now.hands[0]):
        takes_it = all(beats(now, card, other) for hand in now.hands[1:] for other in hand)
        mine = now.points[0] + now.offer if takes_it else now.points[0]
        is_last_round = not rounds_to_come(sight) or 0 < target <= mine
        rivals = range(1, len(now.hands))
        if is_last_round and all(mine > _most_for(now, rival, card, takes_it) for rival in rivals):
            found.append(at)
    return found


def _most_for(now: Situation, rival: int, card: int, takes_it: bool) -> int:
    """No more points than this can be the rival's at the end of the round, after this bid."""
    everything = now.points[rival] + now.stake
    if takes_it or _shuts_out(now, rival, card):
        return everything - now.offer
    return everything


def _shuts_out(now: Situation, rival: int, card: int) -> bool:
    """Whether this bid keeps the offer from the rival for good, though it may not take it."""
    if any(beats(now, other, card) for other in now.hands[rival]):
        return False
    if len(now.hands) == 2:
        return now.ties == "bye-bye" or len(now.hands[0]) == 1
    # A third player can put the card out of the way, by matching it or by a psych.
    return not now.psych and not any(card in hand for hand in now.hands[1:])
