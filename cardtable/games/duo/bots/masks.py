"""Sets of cards as the bits of an int, which is what makes searching in Python quick enough."""

from collections.abc import Iterable

from cardtable.engine.cards import JACK, KING, QUEEN, Card, pack

from ..rules import goes_on

BITS = {card: 1 << at for at, card in enumerate(pack())}


def mask(cards: Iterable[Card]) -> int:
    return sum(map(BITS.__getitem__, cards))


JACKS, QUEENS, KINGS = (mask(pack([rank])) for rank in (JACK, QUEEN, KING))
NUMBERS = mask(pack(range(1, JACK)))
FOLLOWERS = {
    faces: {
        bit: mask(card for card in BITS if goes_on(card, top, faces == "colour"))
        for top, bit in BITS.items()
    }
    for faces in ("colour", "suit")
}
"""For each value of the option `faces`, the cards that go on each card."""
