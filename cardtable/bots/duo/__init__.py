"""Computer players of Duo."""

from random import Random

from cardtable.bots import Hint
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight
from cardtable.games.duo import View


def easy(sight: Sight[View], random: Random) -> Move:
    return random.choice(sight.moves) if random.random() < 0.5 else normal(sight, random)


def normal(sight: Sight[View], random: Random) -> Move:
    return min(sight.moves, key=lambda move: move.card.rank if move.card else 14)


def expert(sight: Sight[View], random: Random) -> Move:
    return normal(sight, random)


def hint(sight: Sight[View], random: Random) -> Hint:
    return Hint(expert(sight, random), "Your lowest card that can be played")
