"""One true sentence for a move."""

from cardtable.bots.durak.knowledge import Knowledge
from cardtable.bots.durak.masks import BEATERS, bits
from cardtable.bots.durak.search import Choice
from cardtable.engine.cards import RANKS, Card
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight
from cardtable.games.durak import View
from cardtable.games.durak.position import laid

_KEEPS_TRUMPS = "Keeps your trumps for the endgame"
_DID_BEST = "Did best in trial games from here"


def why(sight: Sight[View], choice: Choice) -> str:
    view, move = sight.view, choice.move
    if choice.proved == "win":
        return "Gets you out next, by force" if any(view.places) else "Wins by force"
    if choice.proved == "draw":
        return "Makes sure that you are not the durak"
    if choice.proved == "swindle":
        return "Sets a trap for a player who always plays cheaply"
    if move.card is None:
        return _holding_back(sight)
    if move.verb == "transfer":
        return "Hands the attack on to the next player"
    return _beating(sight, move) if move.verb == "beat" else _attacking(sight, move.card)


def _holding_back(sight: Sight[View]) -> str:
    view, playable = sight.view, [move.card for move in sight.moves if move.card]
    if not playable:
        return "You have no card that fits"
    cheapest = min(playable, key=bits(view.trump.suit).__getitem__)
    if cheapest.suit == view.trump.suit and view.stock:
        return _KEEPS_TRUMPS
    return f"Keeps {cheapest.face} for a better moment"


def _beating(sight: Sight[View], move: Move) -> str:
    (attack, card), price = move.cards, bits(sight.view.trump.suit)
    answers = [
        each.cards[1] for each in sight.moves if each.verb == "beat" and attack in each.cards
    ]
    if len(answers) == 1:
        return f"Your only card that beats {attack.face}"
    if card == min(answers, key=price.__getitem__):
        return f"Your cheapest card that beats {attack.face}"
    if any(card.rank == each.rank for each in laid(sight.view.table)):
        return "Puts no new rank on the table to attack with"
    return _DID_BEST


def _attacking(sight: Sight[View], card: Card) -> str:
    view, price = sight.view, bits(sight.view.trump.suit)
    if view.taking:
        return f"The defender must pick up {card.face} too"
    if not Knowledge(sight).may_hold(view.defender) & BEATERS[price[card]]:
        return "The defender has no card that beats it"
    if len(view.table) + 1 < view.limit and sum(each.rank == card.rank for each in view.hand) > 1:
        return f"You have another {RANKS[card.rank]} to follow it"
    if card == min(view.hand, key=price.__getitem__):
        return "Gets rid of your cheapest card"
    holds_trumps = any(each.suit == view.trump.suit for each in view.hand)
    if view.stock and holds_trumps and card.suit != view.trump.suit:
        return _KEEPS_TRUMPS
    return "Keeps the attack going" if view.table else _DID_BEST
