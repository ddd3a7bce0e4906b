"""The move that wins on the spot, which the learned player sometimes overlooks."""

from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..position import View
from ..rules import Durak
from . import model as m
from .features import can_beat
from .knowledge import Knowledge


def first_place_has_gone(sight: Sight[View]) -> bool:
    """Those who are left then play only not to be the durak."""
    return any(sight.view.places) and not sight.options["teams"]


def winning_move(sight: Sight[View]) -> Move | None:
    """One that lays the last cards, and is sure of first place by the end of this bout."""
    held = len(sight.view.hand)
    last_cards = [move for move in sight.moves if len(Durak.from_hand(move)) == held]
    return next((move for move in last_cards if _wins(sight, move)), None)


def _wins(sight: Sight[View], move: Move) -> bool:
    view = sight.view
    seat = sight.waiting[0]
    known = Knowledge(sight)
    # Only the sizes of the other hands are read from this guess, and those are public.
    after = known.guess()
    m.play(after, known.move(move))
    if after[seat] or after[m.STOCK]:  # There are more cards to draw.
        return False

    others = [other for other in range(len(view.counts)) if other != seat]
    if sight.options["teams"]:
        rivals = [other for other in others if (other - seat) % 2]
        if any(after[partner] for partner in others if partner not in rivals):
            return False
    elif first_place_has_gone(sight):
        return False
    elif len(others) > 1:
        return True
    else:
        rivals = others

    # Against one side, going out in the same bout would only be a draw.
    attacks = after[m.UNBEATEN]
    defender = after[m.DEFENDER]
    cards_left = sum(after[rival].bit_count() for rival in rivals)
    if sight.options["rules"] == "simple" or cards_left > attacks.bit_count():
        return True
    return bool(attacks) and (view.taking or not can_beat(known.may_hold(defender), attacks))
