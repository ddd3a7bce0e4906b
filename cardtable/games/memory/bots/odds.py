"""The best play with a perfect memory, as a recurrence over what is still unseen.

After Zwick and Paterson's analysis: a known pair is taken at once, a turn otherwise begins with a
new card, and the one real choice is whether to end it with another. Their third move, turning two
known cards, is left out because it stalls the game. Each player aims at the most pairs.
"""

from functools import lru_cache
from typing import NamedTuple

Unseen = tuple[int, ...]
"""How many sets of matching cards have 1, 2, 3 and 4 cards unseen. Where that number is odd, a
card of the set has been seen and lies waiting for its match."""
Shares = tuple[float, ...]
"""The pairs that each player can expect from here on, beginning with the one to move."""


class Table(NamedTuple):
    players: int
    again: bool


def should_explore(table: Table, unseen: Unseen, matches: int, pairs: int) -> bool:
    """Whether to turn a new second card, when `matches` of the unseen cards match the first."""
    one_unseen, _, three_unseen, _ = unseen
    no_other_is_known = pairs + one_unseen + three_unseen == 1
    if table.players == 1 or no_other_is_known:
        return True
    waiting = _missed(shares(table, unseen, pairs))
    return _exploring(table, unseen, matches, pairs)[0] > waiting[0] - 1e-9


@lru_cache(maxsize=1 << 15)
def shares(table: Table, unseen: Unseen, pairs: int = 0) -> Shares:
    """At the start of a turn, with this many known pairs on the table."""
    if pairs:
        return _scored(table, shares(table, unseen, pairs - 1))
    cases = []
    for size, sets in enumerate(unseen, 1):
        if sets:
            rest = one_seen(unseen, size)
            if size % 2:
                result = _scored(table, shares(table, rest, 0))
            elif should_explore(table, rest, size - 1, 0):
                result = _exploring(table, rest, size - 1, 0)
            else:
                result = _missed(shares(table, rest, 0))
            cases.append((size * sets, result))
    return _mean(cases) if cases else (0.0,) * table.players


@lru_cache(maxsize=16)
def _exploring(table: Table, unseen: Unseen, matches: int, pairs: int) -> Shares:
    cases = [(matches, _scored(table, shares(table, one_seen(unseen, matches), pairs)))]
    for size, sets in enumerate(unseen, 1):
        if others := sets - (size == matches):
            given_away = shares(table, one_seen(unseen, size), pairs + size % 2)
            cases.append((size * others, _missed(given_away)))
    return _mean(cases)


def one_seen(unseen: Unseen, size: int) -> Unseen:
    return tuple([sets - (at == size) + (at == size - 1) for at, sets in enumerate(unseen, 1)])


def _scored(table: Table, later: Shares) -> Shares:
    mine, *others = later if table.again else _missed(later)
    return (mine + 1, *others)


def _missed(later: Shares) -> Shares:
    return later[-1:] + later[:-1]


def _mean(cases: list[tuple[int, Shares]]) -> Shares:
    total = sum([cards for cards, _ in cases])
    weighted = [[cards * share for share in result] for cards, result in cases]
    return tuple([sum(column) / total for column in zip(*weighted, strict=True)])
