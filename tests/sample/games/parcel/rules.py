"""Parcel: pass cards face down, then take tricks with your partner."""

from itertools import combinations
from typing import NamedTuple

from cardtable.engine.cards import ACE, SUIT_NAMES, Card, Cards, pack, without
from cardtable.engine.game import Game, changed, hands_from
from cardtable.engine.moves import Event, Move
from cardtable.engine.options import Option
from cardtable.engine.sight import Outcome, Teams, ranked

from . import ENTRY


class Position(NamedTuple):
    hands: tuple[Cards, ...]
    parcels: tuple[Cards, ...]
    """What each seat has put aside. Empty once they have changed hands."""
    trick: Cards = ()
    turn: int = 0
    tricks: tuple[int, ...] = (0, 0)


class View(NamedTuple):
    hand: Cards
    counts: tuple[int, ...]
    passing: bool
    trick: Cards
    turn: int
    tricks: tuple[int, ...]


class Parcel(Game[Position, View]):
    entry = ENTRY
    tagline = "Pass, then take tricks together"
    sizes = range(4, 5)
    forms = ("pass 10S JS", "play QH")
    secret = {"pass": ""}
    sets = ("pass",)
    declared = (
        Option("passed", "Cards passed", "How many each passes.", 2, (2, 3), badge="pass {}"),
    )

    @property
    def teams(self) -> Teams:
        return (0, 2), (1, 3)

    def deck(self) -> Cards:
        return pack([*range(9, 14), ACE])

    def deal(self, deck: Cards) -> tuple[Position, list[Event]]:
        return Position(hands_from(deck, 4, 6), ((),) * 4), []

    def waiting(self, position: Position) -> tuple[int, ...]:
        choosing = tuple(seat for seat, parcel in enumerate(position.parcels) if not parcel)
        return choosing or (position.turn,)

    def moves(self, position: Position, seat: int) -> tuple[Move, ...]:
        hand = position.hands[seat]
        if position.parcels:
            parcels = combinations(sorted(hand), int(self.options["passed"]))
            return tuple(Move("pass", cards) for cards in parcels)
        following = [card for card in hand for led in position.trick[:1] if card.suit == led.suit]
        return tuple(Move("play", (card,)) for card in following or hand)

    def play(self, position: Position, seat: int, move: Move) -> tuple[Position, list[Event]]:
        hand = position.hands[seat]
        for card in move.cards:
            hand = without(hand, card)
        position = position._replace(hands=changed(position.hands, seat, hand))
        if move.verb == "pass":
            return _pass(position, seat, move.cards)
        return _follow(position, seat, move.cards[0])

    def view(self, position: Position, seat: int | None) -> View:
        hands, parcels, trick, turn, tricks = position
        hand = () if seat is None else hands[seat]
        return View(hand, tuple(map(len, hands)), bool(parcels), trick, turn, tricks)

    def outcome(self, position: Position) -> Outcome | None:
        return None if any(position.hands) else ranked(position.tricks * 2, "Most tricks")

    def why_not(self, view: View, seat: int, move: Move) -> str:
        if view.passing != (move.verb == "pass"):
            return "Pass your cards first" if view.passing else "The passing is over"
        for card in move.cards:
            if card not in view.hand:
                return f"You don't hold {card.face}"
        if view.passing:
            return f"Pass exactly {self.options['passed']} cards"
        return f"You must play a {SUIT_NAMES[view.trick[0].suit]}"


def _pass(position: Position, seat: int, cards: Cards) -> tuple[Position, list[Event]]:
    parcels = changed(position.parcels, seat, cards)
    events = [Event("pass", seat)]
    if not all(parcels):
        return position._replace(parcels=parcels), events
    events += [Event("given", at, parcels[at - 1], private=True) for at in range(4)]
    hands = tuple(hand + parcels[at - 1] for at, hand in enumerate(position.hands))
    return Position(hands, ()), events


def _follow(position: Position, seat: int, card: Card) -> tuple[Position, list[Event]]:
    trick = (*position.trick, card)
    events = [Event("play", seat, (card,))]
    if len(trick) < 4:
        return position._replace(trick=trick, turn=(seat + 1) % 4), events
    best = max(trick, key=lambda each: (each.suit == trick[0].suit, each.high))
    winner = (seat + 1 + trick.index(best)) % 4
    tricks = changed(position.tricks, winner % 2, position.tricks[winner % 2] + 1)
    events.append(Event("trick", winner, trick))
    return position._replace(trick=(), turn=winner, tricks=tricks), events
