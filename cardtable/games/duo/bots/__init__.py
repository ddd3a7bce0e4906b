"""Computer players of Duo."""

from random import Random

from cardtable.bots import Hint
from cardtable.engine.cards import KING
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..rules import View
from .habits import sensible
from .reasons import why
from .search import choose, winning_moves


def easy(sight: Sight[View], random: Random) -> Move:
    """Any card that fits, but a king only if it must."""
    plays = [move for move in sight.moves if move.card]
    others = [move for move in plays if move.cards[0].rank != KING]
    return random.choice(others or plays or sight.moves[-1:])


def normal(sight: Sight[View], random: Random) -> Move:
    return sensible(sight)


def expert(sight: Sight[View], random: Random) -> Move:
    return hint(sight, random).move


def hint(sight: Sight[View], random: Random) -> Hint:
    move = choose(sight, random)
    winning = winning_moves(sight)
    if winning and move not in winning:
        move = winning[0]
    if move in winning and len(sight.view.hand) > len(move.cards):
        return Hint(move, "Uses up the draw pile while you hold the fewest cards")
    return Hint(move, why(sight, move))
