"""A bid is judged against the opponent's best mix, never against the bid that they made."""

from cardtable.coach.judge import CHANCE, WORTH_SAYING, Assessment, Fault, Scope, percent
from cardtable.engine.moves import Move
from cardtable.engine.options import Options
from cardtable.engine.sight import Sight

from .bots import duel
from .bots.certain import winning_bids
from .bots.situation import bids, rounds_to_come, situation
from .rules import View
from .suggestions import OFTEN, crowd_doubt, duel_doubt, suggest

__all__ = ["assess", "scope", "suggest"]

_DUEL_BIDS = 150
_CROWD_BIDS = 26
"""How many bids a review has time for."""
_CROWD_ROUNDS = 2
"""With over two players, only this many rounds before the end are looked at."""


def scope(players: int, options: Options) -> Scope:
    if players > 2:
        return Scope("Points won", "With over two players, no bid is called a mistake")
    several = options["target"] or options["rounds"] != 1
    return Scope(
        CHANCE, "Mistakes are sought only in a round sure to be the last" if several else ""
    )


def assess(sight: Sight[View], move: Move | None) -> Assessment:
    if len(sight.moves) == 1:
        move = None
    points = sight.view.points
    if len(points) == 2:
        return _in_a_duel(sight, move)._replace(effort=1 / _DUEL_BIDS) if move else Assessment()
    share = points[sight.seat or 0] / sum(points) if any(points) else None
    if move is None or rounds_to_come(sight) >= _CROWD_ROUNDS:
        return Assessment(share)
    return Assessment(share, doubt=crowd_doubt(sight, move), effort=1 / _CROWD_BIDS)


def _in_a_duel(sight: Sight[View], move: Move) -> Assessment:
    now = situation(sight)
    outlook = duel.look_ahead(now)
    game = outlook.game(now.lead, now.swing)
    chances = duel.chances_against_the_best(game)
    # Many bids do equally well against that mix: name the one to be made most often.
    best = duel.mainstay(game)
    mine = bids(sight)
    at = mine.index(move)
    chance = round(chances[best], 3)
    left = round(chances[at], 3)
    experts_mix = duel.mix(outlook, now.lead, now.swing)
    if experts_mix[at] >= OFTEN or at in winning_bids(sight):
        return Assessment(chance)
    if now.swing or chance - left < WORTH_SAYING:
        likely = duel.chances_against_a_person(outlook, game)
        return Assessment(chance, doubt=duel_doubt(likely, experts_mix, at))

    made = move.cards[0].face
    better = mine[best].cards[0].face
    about = "" if outlook.is_exact else "about "
    why = (
        f"Against their best mix of bids, {better} scores {about}{percent(chance)} "
        f"and {made} {about}{percent(left)}."
    )
    if outlook.forced_wins(now.lead)[best]:
        why = f"Bidding {better} wins whatever they bid, and {made} does not."
    return Assessment(chance, Fault(mine[best], chance - left, outlook.is_exact, why))
