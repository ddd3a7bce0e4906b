"""Two-player positions in bulk, without the score, and how one leads to the next."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.cards import KING

from ..bidding import judge
from .matrix import Floats
from .situation import rank_of

Ints = NDArray[np.integer[Any]]

TIES = ("add", "rebid", "bye-bye")
ADD, REBID, BYE_BYE = range(3)


class Boards(NamedTuple):
    """Positions with hands of one size, along the first axis of every field."""

    beats: Ints
    """1, 0 or -1 for each of my cards against each of theirs. Nothing else about a hand matters,
    so this covers Psych and Aces High, and many positions turn out to be the same."""
    unturned: Ints
    """Ascending, after any zeros that pad it."""
    offer: Ints
    ties: Ints
    """An index into TIES."""
    swops: Ints

    @property
    def cards(self) -> int:
        return int(self.beats.shape[1])

    def pick(self, which: Ints | slice) -> "Boards":
        return Boards(*(field[which] for field in self))

    def repeat(self, times: int) -> "Boards":
        return Boards(*(field.repeat(times, axis=0) for field in self))

    def mirrored(self) -> "Boards":
        """As the other player sees them."""
        return self._replace(beats=-self.beats.transpose(0, 2, 1))

    def stake(self) -> Ints:
        """No more points than this can still be won."""
        most: Ints = self.offer + self.unturned[:, -self.cards :].sum(axis=1)
        return most

    def distinct(self) -> tuple["Boards", Ints]:
        """Each position once, and where to find each of the originals among them."""
        # A byte is enough: both suits of prizes together come to less than 256.
        flat = np.hstack([field.reshape(len(field), -1).astype(np.uint8) for field in self])
        keys = np.ascontiguousarray(flat).view(f"V{flat.shape[1]}").ravel()
        _, first, where = np.unique(keys, return_index=True, return_inverse=True)
        return self.pick(first), where

    def turned(self, slots: Ints) -> "Boards":
        """After turning up these of the unturned prizes, except where a rebid is due."""
        turning = (self.ties != REBID) | (self.offer == 0)
        prizes = self.unturned[np.arange(len(slots)), slots]
        shifted = np.pad(self.unturned[:, :-1], ((0, 0), (1, 0)))
        moves_up = turning[:, None] & (np.arange(shifted.shape[1]) <= slots[:, None])
        return self._replace(
            unturned=np.where(moves_up, shifted, self.unturned), offer=self.offer + prizes * turning
        )

    def after_bids(self) -> "Boards":
        """The position after each pair of bids, row by row, before the next prize is turned."""
        count = len(self.offer)
        cards = self.cards
        tied = self.beats.ravel() == 0
        after = self._replace(beats=self.beats[:, :0, :0]).repeat(cards * cards)
        beats = self.beats.reshape(count, -1).take(_minors(cards), axis=1)
        beats = beats.reshape(len(tied), cards - 1, cards - 1)
        swopped = tied & (after.swops > 0)
        beats[swopped] = -beats[swopped].transpose(0, 2, 1)
        return after._replace(beats=beats, offer=after.offer * (tied & (after.ties != BYE_BYE)))


Valuer = Callable[[Boards, Ints], Floats]
"""From boards whose next prize is not yet turned, and a row of leads for each: the chance of a win
less the chance of a loss, at each lead."""


def payoffs(boards: Boards, leads: Ints, valuer: Valuer) -> Floats:
    """The matrix games of bidding now, indexed by my card, their card, board and lead."""
    count = len(boards.offer)
    cards = boards.cards
    width = leads.shape[1]
    gains = boards.beats * boards.offer[:, None, None]
    then = leads[:, None, None, :] + gains[..., None]
    worth = valuer(boards.after_bids(), then.reshape(-1, width))
    return worth.reshape(count, cards, cards, width).transpose(1, 2, 0, 3)


@cache
def beats_table(psych: bool) -> Ints:
    """1, 0 or -1 for one bid against another, indexed by their worth."""
    table = np.zeros((KING + 2, KING + 2), np.int8)
    for mine, theirs in np.ndindex(table.shape):
        aces_high = max(mine, theirs) > KING
        winner, _, _ = judge((rank_of(mine), rank_of(theirs)), aces_high, psych)
        if winner is not None:
            table[mine, theirs] = 1 if winner == 0 else -1
    return table


@cache
def _minors(cards: int) -> Ints:
    """For each cell of a flattened square, the cells outside its row and column."""
    square = np.arange(cards * cards).reshape(cards, cards)
    cells = np.ndindex(cards, cards)
    return np.array([np.delete(np.delete(square, i, 0), j, 1).ravel() for i, j in cells])
