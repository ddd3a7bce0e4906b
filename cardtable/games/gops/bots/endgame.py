"""The exact chance to win, by solving every position from here to the last card."""

import numpy as np

from .boards import Boards, Ints, payoffs
from .matrix import Floats, values


def exact(boards: Boards, leads: Ints) -> Floats:
    """A Valuer. Its work grows about tenfold with each card."""
    if not boards.cards:
        return np.sign(leads).astype(float)
    boards, where = boards.distinct()
    # A greater lead than this has already won.
    reach = int(boards.stake().max()) + 1
    every_lead = np.arange(-reach, reach + 1, dtype=np.int16)

    owners, slots = np.nonzero(boards.unturned)
    turned, which = boards.pick(owners).turned(slots).distinct()
    games = payoffs(turned, np.tile(every_lead, (len(turned.offer), 1)), exact)
    worth = values(games.reshape(boards.cards, boards.cards, -1)).reshape(-1, len(every_lead))

    prizes = np.bincount(owners)
    mean = np.add.reduceat(worth[which], prizes.cumsum() - prizes) / prizes[:, None]
    found: Floats = mean.take(where[:, None] * len(every_lead) + leads.clip(-reach, reach) + reach)
    return found
