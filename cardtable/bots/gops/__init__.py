"""Computer players for GOPS."""

from random import Random

from cardtable.bots import Hint
from cardtable.bots.gops.simple import easy, normal
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight
from cardtable.games.gops import View

__all__ = ["easy", "expert", "hint", "normal"]


def expert(sight: Sight[View], random: Random) -> Move:
    return normal(sight, random)


def hint(sight: Sight[View], random: Random) -> Hint:
    return Hint(expert(sight, random), "High cards for high prizes, with some variety")
