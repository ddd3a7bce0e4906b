"""How a game of Durak stands, and how much of that a seat may know."""

from typing import NamedTuple

from cardtable.engine.cards import ACE, KING, Card, Cards, pack
from cardtable.engine.moves import Move

HAND = 6


class Pair(NamedTuple):
    attack: Card
    defence: Card | None = None


class Bout(NamedTuple):
    table: tuple[Pair, ...]
    defender: int
    taken: bool


class Position(NamedTuple):
    hands: tuple[Cards, ...]
    table: tuple[Pair, ...]
    turn: int
    leader: int
    defender: int
    limit: int
    taking: bool
    stock: Cards
    trump: Card
    burned: Cards
    places: tuple[int, ...]
    """0 for a seat that is still in the game."""
    opening: Card | None = None
    last: Bout | None = None
    lead: int = 0
    """The seat whose lead it is. In teams it may be out, and then `leader` plays for it."""
    teams: bool = False
    most: int = HAND
    """The most attack cards that any bout may have for now."""
    neighbours: bool = False

    @property
    def over(self) -> bool:
        if self.teams:
            return all(self.places[::2]) or all(self.places[1::2])
        return all(self.places)

    def playing_for(self, seat: int) -> int:
        """This seat, or if it is out, the next of its team that is still in."""
        seat %= len(self.places)
        return self.playing_for(seat + 2) if self.places[seat] else seat

    def next_in(self, seat: int) -> int:
        """The next seat that is still in the game."""
        seat = (seat + 1) % len(self.places)
        return self.next_in(seat) if self.places[seat] else seat

    def attackers(self) -> list[int]:
        """In the order that they are asked."""
        others = self.others()
        if self.teams:
            return [seat for seat in others if (seat - self.leader) % 2 == 0]
        if self.neighbours:
            beside = (self.leader, self.next_in(self.defender))
            return [seat for seat in others if seat in beside]
        return others

    def others(self) -> list[int]:
        """The one who led, then up the seats, leaving out the defender."""
        players = len(self.hands)
        order = [(self.leader + step) % players for step in range(players)]
        order.remove(self.defender)
        return order


class View(NamedTuple):
    hand: Cards
    counts: tuple[int, ...]
    table: tuple[Pair, ...]
    leader: int
    defender: int
    limit: int
    """The most attack cards that this bout may have."""
    taking: bool
    """The defender has given up, and the attackers may pile on."""
    stock: int
    """Counting the trump card under it."""
    trump: Card
    burned: Cards
    places: tuple[int, ...]
    opening: Card | None
    """The card with which this seat must open the game."""
    blind: Move | None
    """The take or pass that is legal for the waiting seat whatever it holds."""
    last: Bout | None
    lead: int
    """The seat whose lead it is: `leader`, unless a partner is playing for it."""


def cards_of(size: int) -> Cards:
    """The pack of 24, 36 or 52."""
    lowest = {24: 9, 36: 6, 52: 2}[size]
    return pack([*range(lowest, KING + 1), ACE])


def beats(card: Card, attack: Card, trumps: str) -> bool:
    return card.high > attack.high if card.suit == attack.suit else card.suit == trumps


def laid(table: tuple[Pair, ...]) -> Cards:
    return tuple([card for pair in table for card in pair if card])
