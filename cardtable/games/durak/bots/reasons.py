"""One true sentence for a move.

A plain reason is given only where it sets the move apart from the others. Otherwise the sentence
has the chances of the best two, which is all the reason that the learned player has.
"""

from cardtable.engine.cards import Card, faces
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..position import View, laid
from ..rules import PASS, TAKE
from . import features, model
from .endgame import DRAW, LOSS, WIN
from .going_out import first_place_has_gone
from .habits import price
from .knowledge import Knowledge
from .search import Choice, chances


def why(sight: Sight[View], choice: Choice) -> str:
    for_places = first_place_has_gone(sight)
    if choice.proved == WIN:
        return "Gets you out next, by force" if for_places else "Wins by force"
    if choice.proved == DRAW:
        return "Best play is a draw, and this holds it"
    if choice.proved == LOSS:
        hope = "but this wins if they play cheaply" if choice.trap else "unless they slip"
        return f"Lost by force, {hope}"
    if choice.tried:
        return "Did best when the ending was played out in trial"
    if reason := plain_reason(sight, choice.move):
        return reason
    return "Likeliest to get you out soon" if for_places else _odds(sight, choice.move)


def plain_reason(sight: Sight[View], move: Move) -> str:
    """What this move has that the others lack, or '' if that can't be put simply."""
    if move in (TAKE, PASS):
        return _holding_back(sight, move)
    if move.verb == "beat":
        return _beating(sight, *move.cards)
    return _attacking(sight, move) if move.verb == "attack" else ""


def _odds(sight: Sight[View], move: Move) -> str:
    odds = {each: min(99, max(1, round(100 * chance))) for each, chance in chances(sight).items()}
    first = odds.pop(move)
    other = max(odds, key=odds.__getitem__)
    named = _briefly(other)
    if odds[other] >= first:
        return f"Close: this or {named} wins about {first}%"
    return f"Wins about {first}%, against {odds[other]}% for {named}"


def _briefly(move: Move) -> str:
    if move.verb == "beat":
        return faces(move.cards[1:])
    if move.verb == "transfer":
        return f"transferring {faces(move.cards)}"
    if move.verb == "attack":
        return faces(move.cards)
    return "taking" if move == TAKE else "passing"


def _holding_back(sight: Sight[View], move: Move) -> str:
    view = sight.view
    known = Knowledge(sight)
    hand = known.mask(view.hand)
    attacks = known.guess()[model.UNBEATEN]
    if move == TAKE and any(each.verb == "transfer" for each in sight.moves):
        return ""
    if move == TAKE and not features.can_beat(hand, attacks):
        return "You can't beat them all"
    if move == TAKE:
        costs_a_trump = not features.can_beat(hand & model.PLAIN, attacks)
        return "Beating it would cost a trump" if view.stock and costs_a_trump else ""
    fitting = known.mask({card for each in sight.moves for card in each.cards})
    return "Only a trump fits: keep it" if view.stock and not fitting & model.PLAIN else ""


def _beating(sight: Sight[View], attack: Card, card: Card) -> str:
    view = sight.view
    answers = [m.cards[1] for m in sight.moves if m.verb == "beat" and m.cards[0] == attack]
    cheapest = min(answers, key=lambda each: price(each, view.trump.suit))
    if len(answers) == 1:
        return f"Your only card that beats {attack.face}"
    if card == cheapest:
        return f"Your cheapest card that beats {attack.face}"
    ranks = {each.rank for each in laid(view.table)}
    if card.rank in ranks and cheapest.rank not in ranks and len(view.table) < view.limit:
        return "Puts no new rank on the table to attack with"
    return ""


def _attacking(sight: Sight[View], move: Move) -> str:
    view = sight.view
    known = Knowledge(sight)
    trumps = sight.view.trump.suit
    if any(card.suit == trumps for card in move.cards):
        return ""
    card = move.cards[0]
    fitting = [each.cards[0] for each in sight.moves if len(each.cards) == 1]
    lowest = min(price(each, trumps) for each in fitting) == price(card, trumps)
    if view.taking:
        return f"The defender must pick up {faces(move.cards)} too" if lowest else ""
    if not features.can_beat(known.may_hold(view.defender), known.mask(move.cards)):
        return "The defender can't beat this"
    if not view.stock:  # Now the order matters more than the price.
        return ""
    plain = [each.high for each in view.hand if each.suit != trumps]
    if min(plain) == card.high:
        return f"Gets rid of your cheapest card{'s' if len(move.cards) > 1 else ''}"
    pairs = [high for high in plain if plain.count(high) > 1]
    if not view.table and view.limit > 1 and card.high == min(pairs, default=0):
        return "Leads from your lowest pair"
    return ""
