"""A bid is judged against the opponent's best mix, never against the bid that they made."""

import numpy as np

from cardtable.coach.judge import CHANCE, WORTH_SAYING, Assessment, Fault, Scope, percent
from cardtable.engine.moves import Move
from cardtable.engine.options import Options
from cardtable.engine.sight import Sight

from .bots.duel import look_ahead
from .bots.matrix import solve
from .bots.situation import bids, situation
from .rules import View

_SLIPS = 1e-5
"""Of several best mixes, this picks the one that best punishes a careless bid."""


def scope(players: int, options: Options) -> Scope:
    if players > 2:
        return Scope("Points won", "The coach judges GOPS for two only", judges=False)
    several = options["target"] or options["rounds"] != 1
    return Scope(CHANCE, "Only a round that was sure to be the last is judged" if several else "")


def assess(sight: Sight[View], move: Move | None) -> Assessment:
    points = sight.view.points
    if len(points) > 2:
        return Assessment(points[sight.seat or 0] / sum(points) if any(points) else None)
    if move is None or len(sight.moves) == 1:
        return Assessment()
    now = situation(sight)
    outlook = look_ahead(now)
    game = outlook.game(now.lead, now.swing)
    theirs = solve(-(game + _SLIPS * game.mean(axis=0)).T[:, :, None])[1][:, 0]
    chances = ((game * theirs).sum(axis=1).clip(-1, 1) + 1) / 2
    # Many bids do equally well against that mix: suggest the one to be made most often.
    best = int(np.argmax(solve(game[:, :, None])[1][:, 0]))
    mine = bids(sight)
    chance = round(float(chances[best]), 3)
    left = round(float(chances[mine.index(move)]), 3)
    if now.swing or chance - left < WORTH_SAYING:
        return Assessment(chance)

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
