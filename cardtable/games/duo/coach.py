"""A card is judged by playing out many deals that agree with what its player had seen."""

from random import Random

from cardtable.coach.judge import CHANCE, WORTH_SAYING, Advice, Assessment, Fault, Scope, percent
from cardtable.engine.moves import Move
from cardtable.engine.options import Options
from cardtable.engine.sight import Sight

from .bots import hint
from .bots.knowledge import Knowledge
from .bots.masks import BITS, FOLLOWERS, mask
from .bots.playout import play_out
from .bots.reasons import plain_reason
from .rules import DRAW, View

_DEALS = 600
_NOTICEABLE = 0.04
"""The least gain in the chance to win for which another card is suggested: more than the noise."""


def scope(players: int, options: Options) -> Scope:
    if players == 2:
        return Scope(CHANCE)
    return Scope(note="The coach judges Duo for two only", judges=False)


def assess(sight: Sight[View], move: Move | None) -> Assessment:
    moves = [each for each in sight.moves if each != DRAW]
    if move is None or len(moves) < 2 or len(sight.view.counts) > 2:
        return Assessment()
    random = Random(0)
    chances = _chances(sight, moves, random)
    best = max(moves, key=chances.__getitem__)
    gain = chances[best] - chances[move] if move in moves else 0
    if gain < WORTH_SAYING:
        return Assessment(chances[best], doubt=gain if gain >= _NOTICEABLE else 0)
    # The best of several was partly lucky, so it is measured again on other deals.
    chance, left = _chances(sight, [best, move], random).values()
    if chance - left < WORTH_SAYING:
        return Assessment(chance, doubt=chance - left)
    why = (
        f"Over many guesses at the hidden cards, {_doing(best)} won {percent(chance)} "
        f"and {_doing(move)} {percent(left)}."
    )
    return Assessment(chance, Fault(best, chance - left, False, why))


def suggest(sight: Sight[View], move: Move) -> Advice | None:
    random = Random(1)
    better = hint(sight, random).move
    reason = plain_reason(sight, better)
    if better in (move, DRAW) or not reason or reason == plain_reason(sight, move):
        return None
    chances = _chances(sight, [better, move], random)
    if chances[better] - chances[move] < _NOTICEABLE:
        return None
    doing = f"Playing {better.card.face}" if better.card else "Passing"
    # Most reasons begin with what the move does, and so can follow its name.
    link = " is better:" if reason.startswith(("The ", "Your ", "Passing ")) else ""
    return Advice(better, f"{doing}{link} {reason[0].lower()}{reason[1:]}.")


def _chances(sight: Sight[View], moves: list[Move], random: Random) -> dict[Move, float]:
    known = Knowledge(sight)
    seat = sight.waiting[0]
    followers = FOLLOWERS[str(sight.options["faces"])]
    top = BITS[sight.view.discards[-1]]
    cards = {move: mask(move.cards) for move in moves}
    wins = dict.fromkeys(moves, 0.0)
    for _ in range(_DEALS):
        hands, pile = known.guess(random)
        for move, card in cards.items():
            wins[move] += play_out(hands.copy(), pile.copy(), top, seat, card, followers)
    return {move: won / _DEALS for move, won in wins.items()}


def _doing(move: Move) -> str:
    return move.card.face if move.card else "passing"
