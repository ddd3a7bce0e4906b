"""Computer players for GOPS."""

from functools import partial
from random import Random

from cardtable.bots import Bot, Hint
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..rules import View
from .simple import easy, normal, rough

__all__ = ["BETWEEN", "easy", "expert", "hint", "normal"]


def expert(sight: Sight[View], random: Random) -> Move:
    return hint(sight, random).move


def hint(sight: Sight[View], random: Random) -> Hint:
    # Imported late, because it loads numpy, which easy and normal do without.
    from .advice import advise

    return advise(sight, random)


def _practised(sight: Sight[View], random: Random, care: float) -> Move:
    """Works out this share of its bids, and makes the rest from habit."""
    return expert(sight, random) if random.random() < care else normal(sight, random)


BETWEEN: dict[str, Bot] = {
    "2": partial(rough, spread=7.2),
    "3": partial(rough, spread=4.1),
    "5": partial(_practised, care=0.25),
    "6": partial(_practised, care=0.5),
    "7": partial(_practised, care=0.75),
}
