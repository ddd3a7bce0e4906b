"""Moves, which are short pieces of text, and the events that they cause."""

import re
from typing import NamedTuple

from cardtable.engine.cards import Card, Cards, read_card
from cardtable.engine.refusal import Refusal
from cardtable.engine.text import quoted

_PLACE = re.compile(r"[A-Za-z][0-9]{1,3}")


class Move(NamedTuple):
    """`str` gives the text that `Match.play` and records take, such as 'beat 6C 9C'."""

    verb: str
    cards: Cards = ()
    place: str = ""
    """Somewhere on the table, such as 'B7'."""

    def __str__(self) -> str:
        return " ".join((self.verb, *map(str, self.cards), self.place)).rstrip()

    def __repr__(self) -> str:
        return f"<{self}>"

    @property
    def card(self) -> Card | None:
        """The card written last, which leaves the hand. `Game.from_hand` gives all that do."""
        return self.cards[-1] if self.cards else None


def read_move(text: str) -> Move:
    words = text.replace(",", " ").split(maxsplit=8)
    if not words or len(words) > 8:
        raise Refusal(f"{quoted(text)} is not a move")
    verb, *rest = words
    place = rest.pop().upper() if rest and _PLACE.fullmatch(rest[-1]) else ""
    return Move(verb.lower(), tuple(map(read_card, rest)), place)


class Event(NamedTuple):
    """Something that happened. manual/python.md lists each game's kinds."""

    kind: str
    seat: int | None = None
    cards: Cards = ()
    number: int = 0
    place: str = ""
    private: bool = False
    """The audience: only `seat` if set, otherwise everyone."""
