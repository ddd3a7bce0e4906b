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


def _practised(sight: Sight[View], random: Random, thinks_from: float) -> Move:
    """Bids by normal's habit until only this share of the hand is left, and then works it out."""
    left = len(sight.moves) / int(sight.options["cards"])
    return expert(sight, random) if left <= thinks_from else normal(sight, random)


BETWEEN: dict[str, Bot] = {
    "2": partial(rough, spread=8.0),
    "3": partial(rough, spread=5.0),
    "5": partial(_practised, thinks_from=0.35),
    "6": partial(_practised, thinks_from=0.55),
    "7": partial(_practised, thinks_from=0.8),
}
