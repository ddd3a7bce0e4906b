"""The expert against one opponent: solve the matrix game of this bid, and mix as it says."""

from typing import NamedTuple

import numpy as np

from .boards import TIES, Boards, beats_table, payoffs
from .endgame import exact
from .matrix import Floats, solve
from .model import estimate
from .situation import Situation

SLIPS = 0.2
"""The weight of an opponent who bids at random, beside 1 for a perfect one. Of bids that are
about as safe, this picks the one that punishes a mistake."""
HABIT = 0.35
"""The weight, until the endgame, of one who bids about what the prize is worth. Safe play does
little better than break even against that; leaning further than this is easy to exploit."""
MARGIN = 0.01
"""The weight of points for their own sake, so that a won or lost game is still played properly."""
_CARELESS = 1e-5
"""Of the opponent's several best mixes, this picks the one that best punishes a careless bid."""


class Outlook(NamedTuple):
    curves: Floats
    """The chance of a win less that of a loss, by my bid, their bid, and my lead before them.
    A lead of 0 is in the middle, and both ends are decided."""
    is_exact: bool
    habit: Floats
    """The chance of each of their bids, if they simply follow the prize."""

    def game(self, lead: int, swing: float = 0) -> Floats:
        """The matrix at this lead, if later rounds will move it by about `swing`."""
        reach = self.curves.shape[2] // 2
        if not swing:
            return self.curves[:, :, reach + max(-reach, min(lead, reach))]
        edges = np.tanh((np.arange(-reach, reach) + 0.5 - lead) / swing)
        chances = np.diff(edges, prepend=-1, append=1) / 2
        blurred: Floats = (self.curves * chances).sum(axis=2)
        return blurred

    def forced_wins(self, lead: int) -> list[bool]:
        """For each bid, whether it is proved to keep the round won against anything."""
        return [self.is_exact and bool(row.min() > 1 - 1e-9) for row in self.game(lead)]


def look_ahead(now: Situation, exact_for: int = 5) -> Outlook:
    """Exact with up to `exact_for` cards in hand, and from the fitted model before that."""
    mine, theirs = now.hands
    board = Boards(
        beats_table(now.psych)[np.ix_(mine, theirs)][None],
        np.array([now.unturned], np.int16),
        np.array([now.offer], np.int16),
        np.array([TIES.index(now.ties)], np.int8),
        np.array([now.swops], np.int8),
    )
    # Prizes that may never be turned multiply the positions: too many to solve from five cards.
    is_exact = len(mine) <= (exact_for if len(now.unturned) <= 6 else 4)
    leads = np.arange(-now.stake - 1, now.stake + 2)[None]
    curves = payoffs(board, leads, exact if is_exact else estimate)[:, :, 0]
    habit = np.exp(-((np.arange(len(theirs)) - now.standing * (len(theirs) - 1) - 0.3) ** 2))
    return Outlook(curves.astype(float), is_exact, habit / habit.sum())


def mix(outlook: Outlook, lead: int, swing: float = 0) -> list[float]:
    """The chance with which to bid each card."""
    game = outlook.game(lead, swing) + MARGIN * outlook.game(lead, swing + 12)
    game += (game * _imperfect(outlook)).sum(axis=1, keepdims=True)
    if not swing and any(forced := outlook.forced_wins(lead)):
        # No hope of more points may tempt it away from a certain win.
        game[np.logical_not(forced)] -= 1
    chances = _best_mix(game)
    # What is left of a zero after rounding must not count as a bid worth making.
    chances[chances < 1e-6] = 0
    return [float(chance) for chance in chances / chances.sum()]


def _imperfect(outlook: Outlook) -> Floats:
    """The weight of each of their bids, as one that is made at random or from habit."""
    habit = 0 if outlook.is_exact else HABIT
    return SLIPS / len(outlook.habit) + habit * outlook.habit


def chances_against_a_person(outlook: Outlook, game: Floats) -> list[float]:
    """The chance to win after each bid, against the opponent that the expert has in mind."""
    theirs = _their_best_mix(game) + _imperfect(outlook)
    return _chances(game, theirs / theirs.sum())


def chances_against_the_best(game: Floats) -> list[float]:
    """The chance to win after each bid, if the opponent mixes their bids perfectly."""
    return _chances(game, _their_best_mix(game))


def _their_best_mix(game: Floats) -> Floats:
    return _best_mix(-(game + _CARELESS * game.mean(axis=0)).T)


def _chances(game: Floats, theirs: Floats) -> list[float]:
    worths = (game * theirs).sum(axis=1).clip(-1, 1)
    return [float(worth + 1) / 2 for worth in worths]


def mainstay(game: Floats) -> int:
    """The bid that a perfect player makes most often."""
    return int(np.argmax(_best_mix(game)))


def _best_mix(game: Floats) -> Floats:
    _, mixes = solve(game[:, :, None])
    return mixes[:, 0]
