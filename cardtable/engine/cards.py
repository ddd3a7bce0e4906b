"""Playing cards, and how they are written."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import listed, quoted

ACE = 1
JACK = 11
QUEEN = 12
KING = 13
RANKS = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
SUIT_NAMES = {"S": "spade", "H": "heart", "C": "club", "D": "diamond"}


class Card(NamedTuple):
    """`rank` is 1 (ace) to 13 (king); `suit` is S, H, C or D. `str` gives '10H'."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return RANKS[self.rank] + self.suit

    def __repr__(self) -> str:
        return str(self)

    @property
    def face(self) -> str:
        """As players see it: '10♥'."""
        return RANKS[self.rank] + SUITS[self.suit]

    @property
    def red(self) -> bool:
        return self.suit in "HD"

    @property
    def high(self) -> int:
        """The rank where aces are high: 2 to 14."""
        return 14 if self.rank == ACE else self.rank


Cards = tuple[Card, ...]


def pack(ranks: Iterable[int] = range(1, 14), suits: str = "SHCD") -> Cards:
    """These ranks of these suits. Seeds shuffle from this order, so it must never change."""
    ranks = tuple(ranks)
    return tuple(Card(rank, suit) for suit in suits for rank in ranks)


def faces(cards: Iterable[Card]) -> str:
    return " ".join(card.face for card in cards)


def without(cards: Cards, card: Card) -> Cards:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


_WRITTEN = {str(card): card for card in pack()}
_WRITTEN |= {f"T{suit}": Card(10, suit) for suit in SUITS}
# Chat programs put a variation selector after a suit.
_LETTERS = str.maketrans("♠♥♣♦♤♡♧♢", "SHCDSHCD", "\ufe0e\ufe0f")


def read_card(text: str) -> Card:
    """A card from '10H', 'th' or '10♥'."""
    card = _WRITTEN.get(text) or _WRITTEN.get(text.upper().translate(_LETTERS))
    if card is None:
        raise Refusal(not_a_card(text))
    return card


def not_a_card(text: str) -> str:
    return f"{quoted(text)} is not a card. Write the rank, then the suit: 10H, QS, 7D"


def read_cards(text: str) -> Cards:
    """Cards with commas or spaces between them."""
    return tuple(read_card(word) for word in re.findall(r"[^\s,]+", text))


def check_deck(deck: Cards, wanted: Cards) -> None:
    """Refuse a stacked deck that is not exactly the wanted cards, naming what is wrong."""
    extra = Counter(deck) - Counter(wanted)
    missing = Counter(wanted) - Counter(deck)
    faults = {
        "not in this game": [card for card in extra if card not in wanted],
        "repeated": [card for card in extra if card in wanted],
        "missing": list(missing),
    }
    found = [f"{fault}: {listed(cards)}" for fault, cards in faults.items() if cards]
    if found:
        raise Refusal(f"The deck must be this game's {len(wanted)} cards ({'; '.join(found)})")
