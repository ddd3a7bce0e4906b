"""The learned player. tests/training/durak/ makes its weights.

The facts of a position are added up and pass through two layers. Each move's facts are added to
the result, and two smaller layers then score that move.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import features
from .model import State

Floats = NDArray[np.float64]


class Judgement(NamedTuple):
    order: list[int]
    """Where the moves are in their list, the favourite first."""
    chances: list[float]
    """For each move, the chance to win after it."""


@cache
def _weights() -> dict[str, Floats]:
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file) as stored:
        # Doubles, so that rounding, which differs between processors, never picks the move.
        return {name: stored[name].astype(np.float64) for name in stored}


def judge(state: State, moves: Sequence[int]) -> Judgement:
    """What the seat to move thinks of its legal moves."""
    weights = _weights()
    wide = np.maximum(weights["position"][features.of_position(state)].sum(axis=0), 0)
    deep = np.maximum(wide @ weights["deep"] + weights["deep_bias"], 0)
    facts = [[features.NO_MOVE], *(features.of_move(state, move) for move in moves)]
    starts = list(accumulate(map(len, facts[:-1]), initial=0))
    rows = np.add.reduceat(weights["move"][list(chain(*facts))], starts)
    rows = np.maximum(rows + deep @ weights["context"], 0)
    scores, gains, odds = (
        np.maximum(rows @ weights["last"] + weights["last_bias"], 0) @ weights["out"]
    ).T
    liking = np.exp(scores[1:] - scores[1:].max())
    liking /= liking.sum()
    chances = 1 / (1 + np.exp(-odds[0])) + gains[1:] - liking @ gains[1:]
    order = np.argsort(-scores[1:].round(9), kind="stable")
    return Judgement(order.tolist(), chances.clip(0, 1).tolist())
