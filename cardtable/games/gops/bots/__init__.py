"""Computer players for GOPS."""

from random import Random

from cardtable.bots import Hint
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..rules import View
from .simple import easy, normal

__all__ = ["easy", "expert", "hint", "normal"]


def expert(sight: Sight[View], random: Random) -> Move:
    return hint(sight, random).move


def hint(sight: Sight[View], random: Random) -> Hint:
    # Imported late, because it loads numpy, which easy and normal do without.
    from .advice import advise

    return advise(sight, random)
