"""Which bid wins."""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.engine.cards import ACE, JACK, Cards


class Showing(NamedTuple):
    """One set of bids, once shown."""

    bids: Cards
    prizes: Cards
    winner: int | None
    cancelled: tuple[int, ...]
    """Seats whose bids were equal to another."""
    psyched: tuple[int, ...]
    """Seats whose J, Q or K was put out by an A, 2 or 3."""
    swopped: bool


def worth(rank: int, aces_high: bool) -> int:
    """What a rank counts for, as a prize or as a bid."""
    return 14 if aces_high and rank == ACE else rank


def judge(
    ranks: Sequence[int], aces_high: bool, psych: bool
) -> tuple[int | None, tuple[int, ...], tuple[int, ...]]:
    """From each seat's bid: the winner if any, the cancelled seats, and the psyched seats."""
    cancelled = tuple([seat for seat, rank in enumerate(ranks) if ranks.count(rank) > 1])
    left = [seat for seat in range(len(ranks)) if seat not in cancelled]
    psyched: tuple[int, ...] = ()
    if psych and any(ranks[seat] <= 3 for seat in left):
        psyched = tuple(seat for seat in left if ranks[seat] >= JACK)
        left = [seat for seat in left if seat not in psyched]
    winner = max(left, key=lambda seat: worth(ranks[seat], aces_high), default=None)
    return winner, cancelled, psyched
