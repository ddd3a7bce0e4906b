"""A sentence as it is said aloud: 'ten of hearts', where a screen has 10♥."""

import re

from cardtable.engine.cards import RANKS, SUIT_NAMES, SUITS

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = dict(zip(RANKS[1:], _RANK_NAMES.split(), strict=True))
_SUITS = {symbol: f"{SUIT_NAMES[suit]}s" for suit, symbol in SUITS.items()}
_SYMBOLS = {" · ": ", ", "/": " or ", "%": " percent", "…": "", **_SUITS}

_BETWEEN_CARDS = re.compile(r"(?<=[♠♥♣♦]) (?=(10|[2-9AJQK])[♠♥♣♦])")
_CARD = re.compile(r"(10|[2-9AJQK])([♠♥♣♦])")
# An A that starts a sentence is no ace.
_LETTER = re.compile(r"\b[JQK]\b|(?<=[^.!?] )A\b")


def spoken(sentence: str) -> str:
    sentence = _BETWEEN_CARDS.sub(", ", sentence)
    sentence = _CARD.sub(lambda card: f"{_RANKS[card[1]]} of {_SUITS[card[2]]}", sentence)
    sentence = _LETTER.sub(lambda letter: _RANKS[letter[0]], sentence)
    for symbol, words in _SYMBOLS.items():
        sentence = sentence.replace(symbol, words)
    return sentence


def rank_name(rank: int) -> str:
    return _RANKS[RANKS[rank]]
