"""The course of a game: bids, prizes and rounds."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from cardtable.engine.cards import Card, Cards, pack, without
from cardtable.engine.game import Game, changed
from cardtable.engine.moves import Event, Move
from cardtable.engine.options import Options
from cardtable.engine.sight import Outcome, ranked
from cardtable.engine.text import counted

from . import ENTRY, variants
from .bidding import Showing, judge, worth

SEAT_SUITS = "SCHSCHD"
_BID = {card: Move("bid", (card,)) for card in pack()}


class Position(NamedTuple):
    hands: tuple[Cards, ...]
    """A sealed bid stays in its hand until the bids are shown, so a hand is always public."""
    bids: tuple[Card | None, ...]
    pile: Cards
    offer: Cards
    points: tuple[int, ...]
    sheet: tuple[tuple[int, ...], ...] = ()
    last: Showing | None = None


class View(NamedTuple):
    hand: Cards
    bid: Card | None
    """This seat's own sealed bid, which has left `hand`."""
    counts: tuple[int, ...]
    unspent: tuple[Cards, ...]
    """Every seat's cards as they were before any sealed bid."""
    offer: Cards
    pile: int
    points: tuple[int, ...]
    sheet: tuple[tuple[int, ...], ...]
    """Everyone's total at the end of each finished round."""
    last: Showing | None


class Gops(Game[Position, View]):
    entry = ENTRY
    tagline = "Outguess them with secret bids"
    sizes = range(2, 8)
    forms = ("bid QS",)
    secret = MappingProxyType({"bid": "show"})
    emblem = "QS JC KD"
    declared = variants.DECLARED

    @classmethod
    def settle(cls, players: int, given: Mapping[str, object]) -> Options:
        options = super().settle(players, given)
        variants.check(players, options)
        return options

    @classmethod
    def automatic(cls, moves: Sequence[Move], quick_passes: bool) -> bool:
        return len(moves) == 1

    def deck(self) -> Cards:
        return self._suit("D") * (2 if self.options["bid-gops"] else 1)

    def deal(self, deck: Cards) -> tuple[Position, list[Event]]:
        hands = tuple(self._suit(suit) for suit in SEAT_SUITS[: self.players])
        position = Position(
            hands=hands,
            bids=(None,) * self.players,
            pile=deck[1:],
            offer=deck[:1],
            points=(0,) * self.players,
        )
        return position, [Event("prize", None, deck[:1])]

    def waiting(self, position: Position) -> tuple[int, ...]:
        return tuple([seat for seat, bid in enumerate(position.bids) if bid is None])

    def moves(self, position: Position, seat: int) -> tuple[Move, ...]:
        return tuple([_BID[card] for card in position.hands[seat]])

    def play(self, position: Position, seat: int, move: Move) -> tuple[Position, list[Event]]:
        bids = changed(position.bids, seat, move.card)
        events = [Event("seal", seat)]
        if None in bids:
            return position._replace(bids=bids), events
        position = self._show(position, tuple(filter(None, bids)), events)
        if not any(position.hands):
            position = self._end_round(position, events)
        return position, events

    def view(self, position: Position, seat: int | None) -> View:
        hand = () if seat is None else position.hands[seat]
        bid = None if seat is None else position.bids[seat]
        return View(
            hand=without(hand, bid) if bid else hand,
            bid=bid,
            counts=tuple(map(len, position.hands)),
            unspent=position.hands,
            offer=position.offer,
            pile=len(position.pile),
            points=position.points,
            sheet=position.sheet,
            last=position.last,
        )

    def outcome(self, position: Position) -> Outcome | None:
        if any(position.hands):
            return None
        rounds = len(position.sheet)
        target = int(self.options["target"])
        reason = f"Most points after {counted(rounds, 'round')}"
        if target and max(position.points) >= target:
            reason = f"Most points when the target of {target} was reached"
        elif rounds == 1:
            reason = "Most points when the cards ran out"
        return ranked(position.points, reason)

    def why_not(self, view: View, seat: int, move: Move) -> str:
        card = move.cards[0]
        suit = view.hand[0].suit
        if Card(card.rank, suit) in view.hand:
            return f"You don't hold {card.face}: yours is {Card(card.rank, suit).face}"
        return f"You don't hold {card.face}"

    def _suit(self, suit: str) -> Cards:
        return pack(range(1, int(self.options["cards"]) + 1), suit)

    def _show(self, position: Position, bids: Cards, events: list[Event]) -> Position:
        aces_high = bool(self.options["aces-high"])
        ties = self.options["ties"]
        ranks = [bid.rank for bid in bids]
        winner, cancelled, psyched = judge(ranks, aces_high, bool(self.options["psych"]))
        hands = tuple(map(without, position.hands, bids))
        swopped = winner is None and bool(self.options["swops"]) and any(hands)
        offer = position.offer
        last = Showing(bids, offer, winner, cancelled, psyched, swopped)
        value = sum([worth(prize.rank, aces_high) for prize in offer])
        events.append(Event("show", None, bids))
        events.append(Event("tie" if winner is None else "win", winner, offer, number=value))

        points = position.points
        if winner is not None:
            points = changed(points, winner, points[winner] + value)
        if swopped:
            hands = hands[::-1]
            events.append(Event("swop"))
        if winner is not None or ties == "bye-bye":
            offer = ()
        pile = position.pile
        if any(hands) and (ties == "add" or not offer):
            events.append(Event("prize", None, pile[:1]))
            offer += pile[:1]
            pile = pile[1:]
        return Position(hands, (None,) * self.players, pile, offer, points, position.sheet, last)

    def _end_round(self, position: Position, events: list[Event]) -> Position:
        sheet = (*position.sheet, position.points)
        target = int(self.options["target"])
        events.append(Event("round", number=len(sheet)))
        rounds = variants.MOST_ROUNDS if target else self.options["rounds"]
        reached = target > 0 and max(position.points) >= target
        if len(sheet) == rounds or reached:
            return position._replace(sheet=sheet)
        fresh, dealt = self.deal(self.chance.shuffled(self.deck(), f"round {len(sheet) + 1}"))
        events += dealt
        return fresh._replace(points=position.points, sheet=sheet, last=position.last)
