"""Moves, which are short pieces of text, and the events that they cause."""

import re
from typing import NamedTuple

from cardtable.engine.cards import RANKS, Card, Cards, read_card
from cardtable.engine.refusal import Refusal
from cardtable.engine.text import quoted

_PLACE = re.compile(r"[A-Za-z][0-9]{1,3}")
_PLAYER = re.compile(r"@[1-9][0-9]?")
_MOST_WORDS = 8


class Move(NamedTuple):
    """`str` gives the text that `Match.play` and records take: 'beat 6C 9C', or 'ask @2 Q'."""

    verb: str
    cards: Cards = ()
    place: str = ""
    """Somewhere on the table, such as 'B7'."""
    rank: int = 0
    """A rank that is named without a suit."""
    player: int | None = None
    """Another seat. As everywhere in a record, its text counts from 1."""

    def __str__(self) -> str:
        words = [self.verb]
        if self.player is not None:
            words.append(f"@{self.player + 1}")
        words += map(str, self.cards)
        if self.rank:
            words.append(RANKS[self.rank])
        if self.place:
            words.append(self.place)
        return " ".join(words)

    def __repr__(self) -> str:
        return f"<{self}>"

    @property
    def card(self) -> Card | None:
        """The card written last, which leaves the hand. `Game.from_hand` gives all that do."""
        return self.cards[-1] if self.cards else None


def read_move(text: str) -> Move:
    words = text.replace(",", " ").split(maxsplit=_MOST_WORDS)
    if not words or len(words) > _MOST_WORDS:
        raise Refusal(f"{quoted(text)} is not a move")
    verb, *rest = words
    player = int(rest.pop(0)[1:]) - 1 if rest and _PLAYER.fullmatch(rest[0]) else None
    place = rest.pop().upper() if rest and _PLACE.fullmatch(rest[-1]) else ""
    rank = RANKS.index(rest.pop().upper()) if rest and rest[-1].upper() in RANKS else 0
    return Move(verb.lower(), tuple(map(read_card, rest)), place, rank, player)


class Event(NamedTuple):
    """Something that happened. manual/python.md lists each game's kinds."""

    kind: str
    seat: int | None = None
    cards: Cards = ()
    number: int = 0
    place: str = ""
    private: bool = False
    """The audience: only `seat` if set, otherwise everyone."""
    other: int | None = None
    """A second seat that it concerns, such as the one who was asked."""
