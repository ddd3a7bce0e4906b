"""An ending is judged by the solver, and any earlier move by the learned player's estimate."""

from cardtable.coach.judge import CHANCE, WORTH_SAYING, Assessment, Fault, Scope, percent
from cardtable.engine.cards import faces
from cardtable.engine.moves import Move
from cardtable.engine.options import Options
from cardtable.engine.sight import Sight
from cardtable.engine.text import capital

from .bots import race
from .bots.endgame import DRAW, LOSS, WIN
from .bots.going_out import first_place_has_gone
from .bots.reasons import plain_reason
from .bots.search import chances
from .endings import Proof, doing, prove
from .position import View
from .rules import Durak
from .suggestions import doubt, suggest

__all__ = ["assess", "assess_within", "scope", "suggest"]

_CHANCE_OF = {WIN: 1.0, DRAW: 0.5, LOSS: 0.0}
_NODES_FOR_TWO = 420_000
_NODES_FOR_MORE = 240_000
"""All of a review's effort, in moves that the solver tries. A larger table's suggestions take time
besides."""
_KEPT_BACK = 80_000
"""From the solver, for the moves before the ending."""
_NODES_TO_ESTIMATE = 300
_NODES_TO_RACE = 2_000
"""What takes about as long as judging a move in these other ways. So does one for each event."""


def scope(players: int, options: Options) -> Scope:
    if players == 2:
        return Scope(CHANCE)
    return Scope(note="With over two players, only a proved loss is called a mistake")


def assess(sight: Sight[View], move: Move | None) -> Assessment:
    return assess_within(sight, move, spare=1)


def assess_within(sight: Sight[View], move: Move | None, spare: float) -> Assessment:
    if move is None or len(sight.moves) == 1:
        return Assessment()
    budget = _NODES_FOR_TWO if len(sight.view.counts) == 2 else _NODES_FOR_MORE
    proof, tried = prove(sight, move, max(0, int(spare * budget) - _KEPT_BACK))
    besides = _NODES_TO_RACE if race.is_on(sight) else _NODES_TO_ESTIMATE
    effort = (tried + besides + len(sight.events)) / budget
    if proof is None:
        return _estimated(sight, move)._replace(effort=effort)
    fault = _proved(sight, move, proof) if proof.line else None
    return Assessment(_CHANCE_OF[proof.best], fault, effort=effort)


def _estimated(sight: Sight[View], move: Move) -> Assessment:
    if len(sight.view.counts) > 2:
        return Assessment(doubt=doubt(sight, move))
    odds = chances(sight)
    better = next(iter(odds))
    chance = round(odds[better], 3)
    left = round(odds[move], 3)
    if chance - left < WORTH_SAYING:
        return Assessment(chance, doubt=doubt(sight, move))
    why = (
        f"{capital(doing(sight, move))} wins about {percent(left)}, and "
        f"{_instead(sight, better, move)} about {percent(chance)}{_reason(sight, better)}."
    )
    return Assessment(chance, Fault(better, chance - left, False, why))


def _proved(sight: Sight[View], move: Move, proof: Proof) -> Fault:
    better = proof.line[0].move
    if proof.best == DRAW:
        forced = "draw"
        does = "holds the draw"
    elif first_place_has_gone(sight):
        forced = "escape"
        does = "gets you out by force"
    else:
        forced = "win"
        does = "wins by force"
    result = "loses" if proof.made == LOSS else "gives a draw"
    why = (
        f"{capital(doing(sight, move))} {result} to best play, "
        f"but {_instead(sight, better, move)} {does}."
    )
    loss = _CHANCE_OF[proof.best] - _CHANCE_OF[proof.made]
    return Fault(better, loss, True, why, forced, proof.line)


def _instead(sight: Sight[View], better: Move, move: Move) -> str:
    alike = better.verb == move.verb and (move.verb != "beat" or better.cards[0] == move.cards[0])
    return faces(Durak.from_hand(better)) if alike else doing(sight, better)


def _reason(sight: Sight[View], move: Move) -> str:
    reason = plain_reason(sight, move)
    return f" ({reason[0].lower()}{reason[1:]})" if reason else ""
