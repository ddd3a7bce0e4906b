"""The rules of Duo."""

from typing import NamedTuple

from cardtable.engine.cards import (
    JACK,
    KING,
    QUEEN,
    RANKS,
    SUIT_NAMES,
    Card,
    Cards,
    pack,
    without,
)
from cardtable.engine.game import Game, Preset, changed, hands_from
from cardtable.engine.moves import Event, Move
from cardtable.engine.options import Option, first_seat
from cardtable.engine.sight import Outcome, ranked

from . import ENTRY

HAND = 7
DRAW = Move("draw")
PASS = Move("pass")
_PLAY = {card: Move("play", (card,)) for card in pack()}


class Position(NamedTuple):
    hands: tuple[Cards, ...]
    pile: Cards
    discards: Cards
    turn: int
    again: bool = False


class View(NamedTuple):
    hand: Cards
    counts: tuple[int, ...]
    pile: int
    discards: Cards
    """The top card is last."""
    again: bool
    """The player to move has just played a queen."""


def goes_on(card: Card, top: Card, by_colour: bool) -> bool:
    """Whether a card may be played. `by_colour` is the option faces=colour."""
    if card.rank in (KING, top.rank) or card.suit == top.suit:
        return True
    return by_colour and card.rank >= JACK and top.rank != KING and card.red == top.red


class Duo(Game[Position, View]):
    entry = ENTRY
    tagline = "Match and shed your hand"
    sizes = range(2, 5)
    forms = ("play 3D", "draw", "pass")
    for_a_child = Preset("open hands", 2, {})
    emblem = "3D JH QC"
    declared = (
        first_seat(),
        Option(
            "faces",
            title="J and Q match by",
            help="By colour, J♥ goes on 3♦. By suit, it is like any card.",
            default="colour",
            values=("colour", "suit"),
            badge="faces by {}",
        ),
    )

    def deal(self, deck: Cards) -> tuple[Position, list[Event]]:
        dealt = HAND * self.players
        position = Position(
            hands=hands_from(deck, self.players, HAND),
            pile=deck[dealt + 1 :],
            discards=(deck[dealt],),
            turn=int(self.options["first"]) - 1,
        )
        return position, [Event("start", None, position.discards)]

    def waiting(self, position: Position) -> tuple[int, ...]:
        return (position.turn,)

    def moves(self, position: Position, seat: int) -> tuple[Move, ...]:
        top = position.discards[-1]
        by_colour = self.options["faces"] == "colour"
        plays = [_PLAY[card] for card in position.hands[seat] if goes_on(card, top, by_colour)]
        moves = plays or [DRAW]
        return (*moves, PASS) if position.again else tuple(moves)

    def play(self, position: Position, seat: int, move: Move) -> tuple[Position, list[Event]]:
        after = (seat + 1) % self.players
        card = move.card
        if card is None:
            passed = position._replace(turn=after, again=False)
            return (passed, [Event("pass", seat)]) if move == PASS else _draw(passed, seat, "draw")

        hand = without(position.hands[seat], card)
        again = card.rank == QUEEN and bool(hand)
        position = Position(
            hands=changed(position.hands, seat, hand),
            pile=position.pile,
            discards=(*position.discards, card),
            turn=seat if again else after,
            again=again,
        )
        events = [Event("play", seat, (card,), number=len(hand))]
        if card.rank == JACK and hand:
            position, drawing = _draw(position, after, "penalty", count=2)
            events += drawing
        return position, events

    def view(self, position: Position, seat: int | None) -> View:
        return View(
            hand=() if seat is None else position.hands[seat],
            counts=tuple(map(len, position.hands)),
            pile=len(position.pile),
            discards=position.discards,
            again=position.again,
        )

    def outcome(self, position: Position) -> Outcome | None:
        if position.pile and all(position.hands):
            return None
        reason = "First to play every card"
        if all(position.hands):
            reason = "The draw pile ran out, so fewest cards wins"
        return ranked([len(hand) for hand in position.hands], reason, fewest=True)

    def why_not(self, view: View, seat: int, move: Move) -> str:
        card = move.card
        top = view.discards[-1]
        if move == PASS:
            return "You can pass only straight after your own queen"
        if card is None:
            return "You can't draw while you have a card to play"
        if card not in view.hand:
            return f"You don't hold {card.face}"
        needed = f"a {SUIT_NAMES[top.suit]}"
        if top.rank == KING:
            return f"{card.face} can't go on {top.face}: only {needed} or a king can"
        if card.rank >= JACK and self.options["faces"] == "colour":
            return f"{card.face} can't go on {top.face}: it is the wrong colour"
        return f"{card.face} can't go on {top.face}: play {needed} or another {RANKS[top.rank]}"


def _draw(position: Position, seat: int, why: str, count: int = 1) -> tuple[Position, list[Event]]:
    drawn = position.pile[:count]
    hands = changed(position.hands, seat, position.hands[seat] + drawn)
    events = [Event(why, seat, number=len(drawn)), Event("drawn", seat, drawn, private=True)]
    return position._replace(hands=hands, pile=position.pile[count:]), events
