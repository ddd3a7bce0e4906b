"""Rules of thumb, which look at the table and remember nothing."""

from collections import Counter
from random import Random

from cardtable.engine.cards import JACK, Card
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..position import View, beats
from ..rules import TAKE

_PATIENCE = 20
_LATE = 4
"""With no more than this in the stock, trumps are no longer saved."""
_LAYING, _BEATING, _HOLDING_BACK, _LAST_RESORT = range(4)
"""Kinds of move, the most welcome first."""


def price(card: Card, trumps: str) -> tuple[bool, int]:
    return card.suit == trumps, card.high


def thrifty(sight: Sight[View]) -> list[Move]:
    """The moves, best first: cheap cards before dear ones, and no trump given away early."""
    view = sight.view
    trumps = sight.view.trump.suit
    cheapest_attack = _unbeaten(view)[:1]

    def cost(move: Move) -> tuple[int, ...]:
        if move.card is None:
            return (_HOLDING_BACK,)
        cards = move.cards[1:] if move.verb == "beat" else move.cards
        trump = any(card.suit == trumps for card in cards)
        if move.verb == "beat":
            kind = _BEATING if move.cards[0] in cheapest_attack else _LAST_RESORT
        else:
            kind = _LAST_RESORT if trump and view.stock > _LATE else _LAYING
        return kind, trump, move.card.high, -len(cards), "SHCD".index(move.card.suit)

    return sorted(sight.moves, key=cost)


def sensible(sight: Sight[View]) -> Move:
    """Thrift, and two more habits: lead a low pair, and take rather than lose a top trump early."""
    view = sight.view
    moves = thrifty(sight)
    trumps = sight.view.trump.suit
    cheapest = moves[0].card
    if cheapest and not view.table:
        plain = Counter(card.high for card in view.hand if card.suit != trumps)
        reach = cheapest.high + 3 if view.stock else 14
        for move in moves:
            if move.card and plain[move.card.high] > 1 and move.card.high <= reach:
                return move
    if moves[0].verb == "beat" and not _can_beat_all(view):
        return TAKE
    top_trump = cheapest and cheapest.suit == trumps and cheapest.high > JACK
    if top_trump and moves[0].verb == "beat" and len(view.table) == 1 and view.stock > 12:
        return TAKE
    return moves[0]


def _unbeaten(view: View) -> list[Card]:
    """Cheapest first."""
    attacks = [pair.attack for pair in view.table if not pair.defence]
    return sorted(attacks, key=lambda c: (price(c, view.trump.suit), "SHCD".index(c.suit)))


def _can_beat_all(view: View) -> bool:
    trumps = view.trump.suit
    hand = sorted(view.hand, key=lambda card: price(card, trumps))
    for attack in _unbeaten(view):
        if not (cards := [card for card in hand if beats(card, attack, trumps)]):
            return False
        hand.remove(cards[0])
    return True


def careless(sight: Sight[View], random: Random) -> Move:
    """A beginner: plays a card whenever one fits, and often not the cheapest."""
    if random.random() < 0.25:
        return thrifty(sight)[0]
    return random.choice([move for move in sight.moves if move.card] or sight.moves)


def hasty(sight: Sight[View], random: Random, haste: float) -> Move:
    """The sensible move, or a card not far from it: each next best is `haste` times as likely."""
    usual = sensible(sight)
    moves = [usual, *(move for move in thrifty(sight) if move.card and move != usual)]
    return random.choices(moves, [haste**at for at in range(len(moves))])[0]


def going_round(sight: Sight[View]) -> bool:
    """Whether so many bouts have burned and drawn nothing that the same cards must be circling."""
    pickups = 0
    for event in reversed(sight.events):
        if event.kind in ("burn", "refill", "out"):
            break
        if event.kind == "pickup":
            pickups += 1
    return pickups >= _PATIENCE
