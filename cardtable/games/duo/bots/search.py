"""The expert: try each move on many guessed deals."""

from random import Random

from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..rules import View
from .habits import sensible
from .knowledge import Knowledge
from .masks import BITS, FOLLOWERS, mask
from .playout import play_out

DEALS = 1600
_BATCH = 25
_DOUBT = 0.008
"""How much better than the rule of thumb a move must look, since the deals are noisy."""


def choose(sight: Sight[View], random: Random) -> Move:
    view = sight.view
    seat = sight.waiting[0]
    known = Knowledge(sight)
    followers = FOLLOWERS[str(sight.options["faces"])]
    top = BITS[view.discards[-1]]
    # With nothing to play after a queen, a pass is a draw without the extra card.
    cards = {move: mask(move.cards) for move in sight.moves if move.verb != "draw"}
    if len(cards) < 2:
        return sight.moves[-1]

    usual = sensible(sight)
    wins = dict.fromkeys(cards, 0.0)
    for played in range(_BATCH, DEALS + 1, _BATCH):
        for _ in range(_BATCH):
            hands, pile = known.guess(random)
            for move in wins:
                wins[move] += play_out(hands.copy(), pile.copy(), top, seat, cards[move], followers)
        if usual in wins:
            wins[usual] += _DOUBT * _BATCH
        # Drop the moves that are behind by more than luck would explain.
        bar = max(wins.values()) - 1.3 * played**0.5
        wins = {move: won for move, won in wins.items() if won >= bar}
        if len(wins) == 1:
            break
    return max(wins, key=wins.__getitem__)
