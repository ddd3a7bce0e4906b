"""Easy and normal: rules of thumb that a person could follow."""

from random import Random

from cardtable.bots.gops.situation import Situation, situation
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight
from cardtable.games.gops import View


def easy(sight: Sight[View], random: Random) -> Move:
    return _near(situation(sight), random, 5)


def normal(sight: Sight[View], random: Random) -> Move:
    return _near(situation(sight), random, 1)


def _near(now: Situation, random: Random, spread: float) -> Move:
    place = sum(prize < now.offer for prize in now.unturned) / max(len(now.unturned), 1)
    aim = place * (len(now.bids) - 1)
    weights = [1 / (1 + ((at - aim) / spread) ** 2) ** 3 for at in range(len(now.bids))]
    return random.choices(now.bids, weights)[0]
