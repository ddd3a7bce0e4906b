"""Rules of thumb, which look at the table and remember nothing."""

from collections import Counter
from random import Random

from cardtable.bots.durak.masks import bits
from cardtable.bots.durak.playout import LATE
from cardtable.engine.cards import JACK
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight
from cardtable.games.durak import View

_PATIENCE = 20


def thrifty(sight: Sight[View]) -> list[Move]:
    """The moves, best first: cheap cards before dear ones, and no trump given away early."""
    view, trumps = sight.view, sight.view.trump.suit

    def cost(move: Move) -> tuple[int, int, int]:
        if move.card is None:
            return 2, 0, 0
        price = bits(trumps)[move.card]
        if move.verb == "beat":
            return 1, bits(trumps)[move.cards[0]], price
        return 3 if move.card.suit == trumps and view.stock > LATE else 0, 0, price

    return sorted(sight.moves, key=cost)


def sensible(sight: Sight[View]) -> Move:
    """Thrift, and two more habits: lead a low pair, and take rather than lose a top trump early."""
    view, moves, trumps = sight.view, thrifty(sight), sight.view.trump.suit
    cheapest = moves[0].card
    if cheapest and not view.table:
        plain = Counter(card.high for card in view.hand if card.suit != trumps)
        reach = cheapest.high + 3 if view.stock else 14
        for move in moves:
            if move.card and plain[move.card.high] > 1 and move.card.high <= reach:
                return move
    top_trump = cheapest and cheapest.suit == trumps and cheapest.high > JACK
    if top_trump and view.blind and len(view.table) == 1 and view.stock > 12:
        return view.blind
    return moves[0]


def careless(sight: Sight[View], random: Random) -> Move:
    """A beginner: plays a card whenever one fits, and often not the cheapest."""
    if random.random() < 0.25:
        return thrifty(sight)[0]
    return random.choice([move for move in sight.moves if move.card] or sight.moves)


def going_round(sight: Sight[View]) -> bool:
    """Whether so many bouts have burned and drawn nothing that the same cards must be circling."""
    pickups = 0
    for event in reversed(sight.events):
        if event.kind in ("burn", "refill", "out"):
            break
        pickups += event.kind == "pickup"
    return pickups >= _PATIENCE
