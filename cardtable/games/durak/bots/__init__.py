"""Computer players of Durak.

With transfers, or three players, fixed habits can pass the same cards round for ever. So every
level plays at random once that seems to be happening, until a bout is burned.
"""

from random import Random

from cardtable.bots import Hint
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..position import View
from .habits import careless, going_round, sensible


def easy(sight: Sight[View], random: Random) -> Move:
    return random.choice(sight.moves) if going_round(sight) else careless(sight, random)


def normal(sight: Sight[View], random: Random) -> Move:
    return random.choice(sight.moves) if going_round(sight) else sensible(sight)


def expert(sight: Sight[View], random: Random) -> Move:
    # Imported late, because it loads numpy, which easy and normal do without.
    from .search import choose

    return random.choice(sight.moves) if going_round(sight) else choose(sight).move


def hint(sight: Sight[View], random: Random) -> Hint:
    from .reasons import why
    from .search import choose

    if going_round(sight):
        return Hint(expert(sight, random), "Nothing has been burned for many bouts: vary your play")
    choice = choose(sight)
    return Hint(choice.move, why(sight, choice))
