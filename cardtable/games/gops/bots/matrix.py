"""Zero-sum matrix games, thousands at a time.

Games lie along the last axis, so that numpy's inner loops are long ones. The row player maximises.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]

_TINY = 1e-9
_BATCH = 2048
"""Few enough that the tableaux stay in the processor's cache."""


def values(games: Floats) -> Floats:
    """What each game is worth to the row player."""
    worth: Floats = games.min(axis=1).max(axis=0)
    # Most positions are lopsided enough to have a saddle point, and need no more work.
    mixed = np.flatnonzero(games.max(axis=0).min(axis=0) - worth > _TINY)
    for start in range(0, len(mixed), _BATCH):
        some = mixed[start : start + _BATCH]
        worth[some] = solve(games.take(some, axis=2))[0]
    return worth


def solve(games: Floats) -> tuple[Floats, Floats]:
    """Each game's value, and a best mix of rows, by the simplex method."""
    rows, columns, count = games.shape
    low = games.min(axis=(0, 1)).astype(float)
    span = np.maximum(games.max(axis=(0, 1)) - low, 1e-30)

    # With payoffs scaled to 1..2: maximise sum(y) where games @ y <= 1. The dual is the rows' mix.
    tableau = np.zeros((rows + 1, columns + 1, count))
    tableau[:-1, :-1] = (games - low) / span + 1
    tableau[-1, :-1] = -1
    # Bounds that differ a little keep the method from circling among equally good corners.
    tableau[:-1, -1] = 1 + _TINY * np.sqrt(np.arange(2, rows + 2))[:, None]
    # Whose variable each row and then each column holds: a row's number, or `rows` for a column's.
    labels = np.minimum(np.arange(rows + columns), rows)[:, None].repeat(count, axis=1)

    duals = np.zeros((rows + 1, count))
    unsolved = np.arange(count)
    for pivots_left in reversed(range(10 * (rows + columns))):
        going = (tableau[-1, :-1].min(axis=0) < -_TINY) & (pivots_left > 0)
        if not going.all():
            done = np.flatnonzero(~going)
            duals[labels[rows:, done], unsolved[done]] = tableau[-1, :-1][:, done]
            tableau = tableau.compress(going, axis=2)
            labels = labels.compress(going, axis=1)
            unsolved = unsolved[going]
        if not len(unsolved):
            break
        _pivot(tableau, labels)

    weights = np.maximum(duals[:-1], 0)
    total = weights.sum(axis=0)
    return (1 / total - 1) * span + low, weights / total


def _pivot(tableau: Floats, labels: NDArray[np.int_]) -> None:
    rows = len(tableau) - 1
    each = np.arange(tableau.shape[2])
    entering = tableau[-1, :-1].argmin(axis=0)
    column = np.ascontiguousarray(tableau[:, entering, each])
    room = np.maximum(tableau[:-1, -1], 0) / np.maximum(column[:-1], _TINY)
    leaving = np.where(column[:-1] > _TINY, room, np.inf).argmin(axis=0)
    pivot = column[leaving, each]
    row = np.ascontiguousarray(tableau[leaving, :, each].T) / pivot

    tableau -= column[:, None] * row
    tableau[leaving, :, each] = row.T
    tableau[:, entering, each] = -column / pivot
    tableau[leaving, entering, each] = 1 / pivot
    across = rows + entering
    labels[leaving, each], labels[across, each] = labels[across, each], labels[leaving, each]
