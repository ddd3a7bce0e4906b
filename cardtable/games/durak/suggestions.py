"""Where the expert would have played otherwise, and what sets its move apart from the one made.

An open ending is left to the solver. A move for which there is no plain reason is not suggested.
"""

from random import Random

from cardtable.coach.judge import Advice
from cardtable.engine.cards import SUIT_NAMES, Card, Cards, faces
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight
from cardtable.engine.text import capital

from .bots import features, model, race
from .bots.endgame import is_open
from .bots.going_out import winning_move
from .bots.habits import going_round, price
from .bots.knowledge import Knowledge
from .bots.search import chances, choose, loss_of
from .endings import doing
from .position import View, laid
from .rules import PASS, TAKE, Durak

_NOTICEABLE = 0.02
"""The least gain in the chance to win for which another move is suggested."""
_WORTH_OF_A_WIN = 3
"""In the race's play-outs, about how much more the next place is worth than the others."""
_GLANCE = 16
_CLOSER_LOOK = 120
"""Guesses at the hidden cards, on which a race is played out."""


def doubt(sight: Sight[View], move: Move) -> float:
    if winning := winning_move(sight):
        return 0 if move == winning else 1
    if is_open(sight.view) or going_round(sight):
        return 0
    odds = chances(sight)
    if race.is_on(sight):
        return _gain_in_the_race(sight, list(odds)[:3], move, _GLANCE)
    loss = loss_of(sight, move, odds)
    return loss if loss >= _NOTICEABLE and contrast(sight, next(iter(odds)), move) else 0


def suggest(sight: Sight[View], move: Move) -> Advice | None:
    if winning := winning_move(sight):
        return Advice(winning, f"{capital(doing(sight, winning))} empties your hand, and wins.")
    better = choose(sight).move
    if better == move:
        return None
    if race.is_on(sight) and not _gain_in_the_race(sight, [better], move, _CLOSER_LOOK):
        return None
    reason = contrast(sight, better, move)
    return Advice(better, f"{capital(doing(sight, better))} {reason}.") if reason else None


def _gain_in_the_race(sight: Sight[View], others: list[Move], move: Move, guesses: int) -> float:
    """Of the best of the others over this move, if that is noticeable."""
    # Not the guesses on which the expert chose, where its move may have been lucky.
    worths = race.worths(sight, [*others, move], guesses, Random(guesses))
    gain = (max(worths.values()) - worths[move]) / _WORTH_OF_A_WIN
    return gain if gain >= _NOTICEABLE else 0


def contrast(sight: Sight[View], better: Move, made: Move) -> str:
    """What is true of the better move and not of the one made, to follow 'Leading 6♣'."""
    if not better.cards:
        return _holding_back(sight, better, made)
    if made == TAKE:
        return _not_taking(sight, better)
    if made == PASS:
        return _not_passing(sight, better)
    if better.verb == "transfer" and made.verb == "beat":
        return "hands the whole attack on to the next player"
    if better.verb == "beat" and made.verb == "transfer":
        return f"keeps {_yours(sight, made)}, and a defence that holds gives you the lead"
    if better.verb == "beat":
        return _other_defence(sight, better, made)
    return _other_attack(sight, better, made)


def _holding_back(sight: Sight[View], better: Move, made: Move) -> str:
    view = sight.view
    kept = _yours(sight, made)
    if better == PASS and view.taking:
        return f"keeps {kept} out of the defender's hand"
    if better == PASS:
        return f"ends your attack, and keeps {kept} for a later bout"
    known = Knowledge(sight)
    attacks = known.mask(pair.attack for pair in view.table if not pair.defence)
    if made.verb == "beat" and not features.can_beat(known.mask(view.hand), attacks):
        return "at once gives nothing away, since you can't beat them all"
    if trumps := [card for card in laid(view.table) if card.suit == view.trump.suit]:
        return f"picks up the trump {trumps[0].face}, and keeps {kept}"
    if (
        len(view.table) == 1
        and _of_its_rank(view, view.table[0].attack)
        and not _trumps(view, made)
    ):
        return f"pairs {view.table[0].attack.face} with a card of yours, and keeps {kept}"
    return f"keeps {kept}, and ends the defence before it costs you more"


def _not_taking(sight: Sight[View], better: Move) -> str:
    if better.verb == "transfer":
        return "makes the next player defend, where taking adds to your hand"
    return "may win you the lead, where taking adds to your hand and skips your turn"


def _not_passing(sight: Sight[View], better: Move) -> str:
    view = sight.view
    if view.taking:
        return "leaves you with fewer cards, and the defender with more"
    if _unbeatable(sight, better):
        return "makes the defender take the whole table"
    if view.stock:
        return "makes the defender spend more or take, and you draw afresh"
    return "gets you nearer to going out, and makes the defender spend more or take"


def _other_defence(sight: Sight[View], better: Move, made: Move) -> str:
    view = sight.view
    card = better.cards[-1]
    spent = made.cards[-1]
    if card == spent:
        return ""
    if _price(view, better) < _price(view, made):
        return f"does the job, and keeps {_yours(sight, made)}"
    ranks = {each.rank for each in laid(view.table)}
    more_may_come = len(view.table) < view.limit
    if more_may_come and card.rank in ranks and spent.rank not in ranks:
        return "puts no new rank on the table to attack you with"
    if _of_its_rank(view, spent) > _of_its_rank(view, card):
        return f"keeps {spent.face} together with another of its rank"
    if more_may_come and _at_large(view, card) < _at_large(view, spent):
        return "shows a rank of which fewer are left to attack you with"
    return ""


def _other_attack(sight: Sight[View], better: Move, made: Move) -> str:
    view = sight.view
    card = better.cards[-1]
    spent = made.cards[-1]
    defending = better.verb == "attack" and not view.taking
    if defending and _unbeatable(sight, better) and not _unbeatable(sight, made):
        return "gives the defender a card that they can't beat"
    if _trumps(view, made) and not _trumps(view, better):
        return f"keeps your trump {faces(_trumps(view, made))} for later"
    if card.rank == spent.rank and len(better.cards) < len(made.cards):
        return "shows less at once, and lets you see their answer first"
    if len(better.cards) > len(made.cards):
        return "gets rid of more cards at once"
    if defending and _of_its_rank(view, card) > _of_its_rank(view, spent):
        return "lets you follow with another card of that rank"
    if _price(view, better) < _price(view, made):
        return f"gets rid of a weaker card, and keeps {_yours(sight, made)}"
    if _of_its_rank(view, spent) > _of_its_rank(view, card):
        return f"keeps {spent.face} together with another of its rank"
    if defending and _answers(sight, card) < _answers(sight, spent):
        return f"leaves the defender fewer cards that could beat it than {spent.face} does"
    if _of_its_suit(view, card) > _of_its_suit(view, spent) == 0:
        return f"keeps your only {SUIT_NAMES[spent.suit]}, which you may need to defend"
    return ""


def _yours(sight: Sight[View], move: Move) -> str:
    """'your trump 9♦'."""
    cards = Durak.from_hand(move)
    all_trumps = _trumps(sight.view, move) == cards
    return f"your trump {faces(cards)}" if all_trumps else f"your {faces(cards)}"


def _trumps(view: View, move: Move) -> Cards:
    return tuple(card for card in Durak.from_hand(move) if card.suit == view.trump.suit)


def _price(view: View, move: Move) -> tuple[bool, int]:
    return max(price(card, view.trump.suit) for card in Durak.from_hand(move))


def _of_its_rank(view: View, card: Card) -> int:
    """How many other cards of the hand are."""
    return len([each for each in view.hand if each.rank == card.rank and each != card])


def _of_its_suit(view: View, card: Card) -> int:
    return len([each for each in view.hand if each.suit == card.suit and each != card])


def _at_large(view: View, card: Card) -> int:
    """How many cards of its rank the others may hold or draw."""
    placed = (*view.hand, *view.burned, *laid(view.table))
    return 4 - len([each for each in placed if each.rank == card.rank])


def _unbeatable(sight: Sight[View], move: Move) -> bool:
    known = Knowledge(sight)
    return not features.can_beat(known.may_hold(sight.view.defender), known.mask(move.cards))


def _answers(sight: Sight[View], card: Card) -> int:
    """How many of the cards that the defender may hold would beat this one."""
    known = Knowledge(sight)
    return (known.may_hold(sight.view.defender) & model.beaters(known.mask([card]))).bit_count()
