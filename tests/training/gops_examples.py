"""Positions to fit the GOPS model on, and what they are worth."""

import numpy as np

from cardtable.games.gops.bots.boards import ADD, BYE_BYE, REBID, Boards, beats_table, payoffs
from cardtable.games.gops.bots.matrix import values
from cardtable.games.gops.bots.model import REACH

LEADS = 20
"""Solved for each position. Neighbouring leads are too alike to be worth solving them all."""


def positions(size, count, rng):
    """Boards with hands of this size, from games of 13 cards (half of them) and of fewer."""
    lengths = np.where(rng.random(count) < 0.5, 13, rng.integers(size + 1, 14, count))
    games = zip(*np.unique(lengths, return_counts=True), strict=True)
    parts = [_played_down(cards, size, number, rng) for cards, number in games]
    return Boards(*map(np.concatenate, zip(*parts, strict=True))).pick(rng.permutation(count))


def solved(boards, valuer, prizes, rng):
    """A column for each lead, NaN where unsolved: the mean value over a few next prizes."""
    count, cards = len(boards.offer), boards.cards
    reach = np.minimum(boards.stake(), REACH)[:, None]
    leads = (_spread(count, LEADS, rng) * (2 * reach + 1)).astype(int) - reach
    left = np.count_nonzero(boards.unturned, axis=1)[:, None]
    slots = boards.unturned.shape[1] - 1 - (_spread(count, prizes, rng) * left).astype(int)

    turned = boards.repeat(prizes).turned(slots.ravel())
    games = payoffs(turned, leads.repeat(prizes, axis=0).astype(np.int16), valuer)
    worth = values(games.reshape(cards, cards, -1)).reshape(count, prizes, LEADS).mean(axis=1)
    targets = np.full((count, 2 * REACH + 1), np.nan, np.float32)
    np.put_along_axis(targets, leads + REACH, worth, axis=1)
    return targets


def _spread(count, steps, rng):
    """Rows of evenly spaced fractions, each row from its own random start."""
    return (np.arange(steps) + rng.random((count, 1))) / steps


def _played_down(cards, size, count, rng):
    """Games between players who follow the prizes, some closely and some hardly at all."""
    varied = rng.random(count) < 0.5
    aces_high, psych, swops, two_suits = varied & (rng.random((4, count)) < 0.25)
    ties = np.where(varied, rng.choice([ADD, REBID, BYE_BYE], count), ADD)
    suit = np.arange(1, cards + 1) + aces_high[:, None]
    suit[aces_high, -1] = 14
    tables = np.stack([beats_table(False), beats_table(True)])
    beats = tables[psych.astype(int)[:, None, None], suit[:, :, None], suit[:, None, :]]
    pile = np.sort(np.hstack([suit, suit * two_suits[:, None]]))
    pile = np.pad(pile, ((0, 0), (26 - 2 * cards, 0))).astype(np.int16)
    boards = Boards(beats, pile, np.zeros(count, np.int16), ties, swops.astype(np.int8))

    each, wildness = np.arange(count), rng.uniform(0.1, 0.6, (2, count))
    for held in range(cards, size, -1):
        left = np.count_nonzero(boards.unturned, axis=1)
        place = rng.random(count)
        boards = boards.turned(25 - (place * left).astype(int))
        aims = 1 - place + wildness * rng.normal(size=(2, count))
        aims = 1 - np.abs(1 - aims % 2)
        mine, theirs = (aims * held).astype(int).clip(0, held - 1)
        # A tie is one cell in a row, but often the one that decides how to bid: see more of them.
        equal = boards.beats[each, mine] == 0
        tie = equal.any(axis=1) & (rng.random(count) < (0.25 if held == size + 1 else 0.03))
        cell = mine * held + np.where(tie, equal.argmax(axis=1), theirs)
        boards = _after(boards, cell)
    return boards


def _after(boards, cells, step=500):
    parts, pairs = [], boards.cards**2
    for start in range(0, len(cells), step):
        some = cells[start : start + step]
        after = boards.pick(slice(start, start + step)).after_bids()
        parts.append(after.pick(np.arange(len(some)) * pairs + some))
    return Boards(*map(np.concatenate, zip(*parts, strict=True)))
