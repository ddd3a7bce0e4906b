"""Sets of cards as the bits of an int, which is what makes searching in Python quick enough.

The 27 plain cards come first, by rank, and then the 9 trumps. So whichever suit is trumps, the
lowest bit of a set, `cards & -cards`, is its cheapest card.
"""

from collections.abc import Iterable
from functools import cache

from cardtable.engine.cards import ACE, SUITS, Card
from cardtable.games.durak import beats

_RANKS = (*range(6, 14), ACE)
PACK = (1 << 36) - 1
PLAIN = (1 << 27) - 1


@cache
def bits(trumps: str) -> dict[Card, int]:
    plain = [Card(rank, suit) for rank in _RANKS for suit in SUITS if suit != trumps]
    cards = plain + [Card(rank, trumps) for rank in _RANKS]
    return {card: 1 << at for at, card in enumerate(cards)}


def mask(cards: Iterable[Card], trumps: str) -> int:
    return sum(map(bits(trumps).__getitem__, cards))


def each(cards: int) -> list[int]:
    """The single cards of a set, cheapest first."""
    singles = []
    while cards:
        singles.append(cards & -cards)
        cards &= cards - 1
    return singles


def pairs(cards: int) -> int:
    """The plain cards that have a later one of their rank. Each octal digit is a rank."""
    return cards & ((cards >> 1 & 0o333333333) | (cards >> 2 & 0o111111111))


_BITS = bits("S")
BEATERS = {bit: mask((c for c in _BITS if beats(c, card, "S")), "S") for card, bit in _BITS.items()}
SAME_RANK = {
    bit: mask((c for c in _BITS if c.rank == card.rank), "S") for card, bit in _BITS.items()
}
