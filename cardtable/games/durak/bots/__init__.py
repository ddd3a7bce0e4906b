"""Computer players of Durak.

With transfers, or three players, fixed habits can pass the same cards round for ever. So every
level plays at random once that seems to be happening, until a bout is burned.
"""

from functools import partial
from random import Random

from cardtable.bots import Bot, Hint
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..position import View
from .going_out import winning_move
from .habits import careless, going_round, hasty, sensible


def easy(sight: Sight[View], random: Random) -> Move:
    return random.choice(sight.moves) if going_round(sight) else careless(sight, random)


def normal(sight: Sight[View], random: Random) -> Move:
    return random.choice(sight.moves) if going_round(sight) else sensible(sight)


def expert(sight: Sight[View], random: Random) -> Move:
    # Imported late, because it loads numpy, which easy and normal do without.
    from .search import choose

    if winning := winning_move(sight):
        return winning
    return random.choice(sight.moves) if going_round(sight) else choose(sight).move


def _novice(sight: Sight[View], random: Random, haste: float) -> Move:
    if winning := winning_move(sight):
        return winning
    return random.choice(sight.moves) if going_round(sight) else hasty(sight, random, haste)


def _practised(sight: Sight[View], random: Random, overlooks: float, foresees: int) -> Move:
    from .search import habit_or_better

    if winning := winning_move(sight):
        return winning
    if going_round(sight):
        return random.choice(sight.moves)
    return habit_or_better(sight, overlooks, foresees)


BETWEEN: dict[str, Bot] = {
    "2": partial(_novice, haste=0.5),
    "3": partial(_novice, haste=0.27),
    "5": partial(_practised, overlooks=0.14, foresees=0),
    "6": partial(_practised, overlooks=0.06, foresees=4),
    "7": partial(_practised, overlooks=0.02, foresees=6),
}


def hint(sight: Sight[View], random: Random) -> Hint:
    from .reasons import why
    from .search import choose

    if winning := winning_move(sight):
        return Hint(winning, "Empties your hand, and wins")
    if going_round(sight):
        return Hint(expert(sight, random), "Nothing has been burned for many bouts: vary your play")
    choice = choose(sight)
    return Hint(choice.move, why(sight, choice))
