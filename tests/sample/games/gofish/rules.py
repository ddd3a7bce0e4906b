"""The rules of Go Fish."""

from typing import NamedTuple

from cardtable.engine.cards import RANKS, Cards, pack
from cardtable.engine.game import Game, changed, hands_from
from cardtable.engine.moves import Event, Move
from cardtable.engine.sight import Outcome, ranked

from . import ENTRY

HAND = 5


class Position(NamedTuple):
    hands: tuple[Cards, ...]
    pond: Cards
    books: tuple[Cards, ...]
    turn: int = 0


class View(NamedTuple):
    hand: Cards
    counts: tuple[int, ...]
    pond: int
    books: tuple[int, ...]


class GoFish(Game[Position, View]):
    entry = ENTRY
    tagline = "Ask, and collect all four"
    sizes = range(2, 5)
    forms = ("ask @2 Q",)

    def deck(self) -> Cards:
        return pack(range(6, 14))

    def deal(self, deck: Cards) -> tuple[Position, list[Event]]:
        hands = hands_from(deck, self.players, HAND)
        return Position(hands, deck[HAND * self.players :], ((),) * self.players), []

    def waiting(self, position: Position) -> tuple[int, ...]:
        return (position.turn,)

    def moves(self, position: Position, seat: int) -> tuple[Move, ...]:
        ranks = sorted({card.rank for card in position.hands[seat]})
        others = [other for other in range(self.players) if other != seat]
        return tuple(Move("ask", rank=rank, player=other) for rank in ranks for other in others)

    def play(self, position: Position, seat: int, move: Move) -> tuple[Position, list[Event]]:
        asked = move.player
        assert asked is not None
        given, kept = _split(position.hands[asked], move.rank)
        events = [Event("ask", seat, given, move.rank, other=asked)]
        if given:
            gained = given
            position = position._replace(hands=changed(position.hands, asked, kept))
        else:
            gained = position.pond[:1]
            events.append(Event("drawn", seat, gained, private=True))
            position = position._replace(pond=position.pond[1:], turn=(seat + 1) % self.players)

        hand = position.hands[seat] + gained
        book, rest = _split(hand, gained[0].rank)
        if len(book) == 4:
            hand = rest
            events.append(Event("book", seat, book))
            books = changed(position.books, seat, position.books[seat] + book)
            position = position._replace(books=books)
        return position._replace(hands=changed(position.hands, seat, hand)), events

    def view(self, position: Position, seat: int | None) -> View:
        hand = () if seat is None else position.hands[seat]
        return View(hand, tuple(map(len, position.hands)), len(position.pond), _books(position))

    def outcome(self, position: Position) -> Outcome | None:
        if position.pond and all(position.hands):
            return None
        return ranked(_books(position), "Most books")

    def why_not(self, view: View, seat: int, move: Move) -> str:
        if move.player == seat:
            return "Ask someone else"
        return f"You hold no {RANKS[move.rank]}, so you can't ask for one"


def _split(hand: Cards, rank: int) -> tuple[Cards, Cards]:
    """The cards of this rank, sorted so as not to tell which came first, and the others."""
    return (
        tuple(sorted(card for card in hand if card.rank == rank)),
        tuple(card for card in hand if card.rank != rank),
    )


def _books(position: Position) -> tuple[int, ...]:
    return tuple(len(cards) // 4 for cards in position.books)
