"""Rules of thumb, which look at the table and remember nothing."""

from collections import Counter
from random import Random

from cardtable.bots.durak.masks import BEATERS, bits, each, mask
from cardtable.bots.durak.playout import LATE
from cardtable.engine.cards import JACK
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight
from cardtable.games.durak import TAKE, View

_PATIENCE = 20


def thrifty(sight: Sight[View]) -> list[Move]:
    """The moves, best first: cheap cards before dear ones, and no trump given away early."""
    view, trumps = sight.view, sight.view.trump.suit
    price = bits(trumps)
    first = min((price[pair.attack] for pair in view.table if not pair.defence), default=0)

    def cost(move: Move) -> tuple[int, int]:
        if move.card is None:
            return 2, 0
        if move.verb == "beat":
            return 1 if price[move.cards[0]] == first else 3, price[move.card]
        return 3 if move.card.suit == trumps and view.stock > LATE else 0, price[move.card]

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
    if moves[0].verb == "beat" and not _can_beat_all(view):
        return TAKE
    top_trump = cheapest and cheapest.suit == trumps and cheapest.high > JACK
    if top_trump and moves[0].verb == "beat" and len(view.table) == 1 and view.stock > 12:
        return TAKE
    return moves[0]


def _can_beat_all(view: View) -> bool:
    hand, trumps = mask(view.hand, view.trump.suit), view.trump.suit
    for attack in each(mask((pair.attack for pair in view.table if not pair.defence), trumps)):
        if not (cards := hand & BEATERS[attack]):
            return False
        hand ^= cards & -cards
    return True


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
