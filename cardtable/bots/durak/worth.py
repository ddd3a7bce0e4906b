"""What a hand is worth while the stock is long and the end too far off to play out."""

from cardtable.bots.durak.masks import PLAIN, bits, mask
from cardtable.games.durak.position import HAND

# In rough units of the chance to win. A low card is a burden, since it has to be got rid of.
_WORTH = {
    bit: 0.010 * (card.high - 11) if bit & PLAIN else 0.06 + 0.007 * (card.high - 6)
    for card, bit in bits("S").items()
}
_SUITS = [mask((card for card in bits("S") if card.suit == suit), "S") for suit in "HCD"]
_SUIT_COVERED, _EXTRA_CARD = 0.02, 0.015
LEAD = 0.02


def worth(hand: int) -> float:
    total = -_EXTRA_CARD * (hand.bit_count() - HAND)
    for suit in _SUITS:
        if hand & suit:
            total += _SUIT_COVERED
    while hand:
        total += _WORTH[hand & -hand]
        hand &= hand - 1
    return total
