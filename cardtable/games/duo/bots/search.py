"""The expert: try each move on many guessed deals."""

from random import Random

from cardtable.engine.cards import JACK
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..rules import DRAW, View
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


def winning_moves(sight: Sight[View]) -> list[Move]:
    """Those that end the game with this seat alone in first place."""
    return [move for move in sight.moves if _wins(sight.view, sight.waiting[0], move)]


def _wins(view: View, seat: int, move: Move) -> bool:
    counts = list(view.counts)
    counts[seat] -= len(move.cards)
    if not counts[seat]:
        return True
    if move == DRAW and view.pile == 1:
        counts[seat] += 1
    elif move.card and move.card.rank == JACK and view.pile <= 2:
        counts[(seat + 1) % len(counts)] += view.pile
    else:
        return False
    mine = counts.pop(seat)
    return mine < min(counts)
