"""What a player has picked out of their hand so far, and which move that makes."""

from collections.abc import Callable, Hashable, Sequence

from cardtable.engine.cards import Card, Cards
from cardtable.engine.moves import Move


class Selection:
    """Made afresh for each turn, so nothing carries over to the next person."""

    def __init__(
        self, moves: Sequence[Move], from_hand: Callable[[Move], Cards], hand: Cards = ()
    ) -> None:
        self.marked: frozenset[Card] = frozenset()
        self.bare: list[Move] = []
        """The moves that need no card."""
        self._moves: dict[frozenset[Card], list[Move]] = {}
        for move in moves:
            # A move that names a rank is made by picking any card of that rank.
            of_rank: list[Cards] = [(card,) for card in hand if card.rank == move.rank]
            for cards in of_rank or [from_hand(move)]:
                if cards:
                    self._moves.setdefault(frozenset(cards), []).append(move)
                else:
                    self.bare.append(move)
        self.playable = frozenset(card for cards in self._moves for card in cards)
        self.markable = frozenset(card for cards in self._moves if len(cards) > 1 for card in cards)

    def chosen(self, cursor: Hashable) -> frozenset[Card]:
        """The marked cards, and the one under the cursor if it can go with them."""
        if isinstance(cursor, Card) and (not self.marked or self._fit(self.marked | {cursor})):
            return self.marked | {cursor}
        return self.marked

    def moves(self, cards: frozenset[Card]) -> list[Move]:
        """Several, if a card can do more than one thing."""
        return self._moves.get(cards, [])

    def cards_for(self, move: Move) -> frozenset[Card]:
        """What to pick in order to make this move."""
        return next((cards for cards, moves in self._moves.items() if move in moves), frozenset())

    def toggle(self, card: Card) -> None:
        """A card that can't go with the marked ones takes their place."""
        if card in self.marked:
            self.marked -= {card}
        elif card in self.markable:
            self.marked = (
                self.marked | {card} if self._fit(self.marked | {card}) else frozenset([card])
            )

    def _fit(self, cards: frozenset[Card]) -> bool:
        return any(cards <= each for each in self._moves)
