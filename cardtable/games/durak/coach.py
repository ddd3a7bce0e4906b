"""An ending is judged by the solver, and any earlier move by the learned player's estimate."""

from cardtable.coach.judge import CHANCE, WORTH_SAYING, Assessment, Fault, Scope, percent
from cardtable.engine.cards import faces
from cardtable.engine.moves import Move
from cardtable.engine.options import Options
from cardtable.engine.sight import Sight
from cardtable.engine.text import capital

from .bots.endgame import LOSS, WIN
from .bots.reasons import plain_reason
from .bots.search import chances
from .endings import Proof, doing, prove
from .position import View
from .rules import Durak


def scope(players: int, options: Options) -> Scope:
    if players == 2:
        return Scope(CHANCE)
    return Scope(note="With over two players, only proofs are shown")


def assess(sight: Sight[View], move: Move | None) -> Assessment:
    if move is None or len(sight.moves) == 1:
        return Assessment()
    if proof := prove(sight, move):
        return Assessment((proof.best + 1) / 2, _proved(sight, move, proof) if proof.line else None)
    if len(sight.view.counts) > 2:
        return Assessment()
    odds = chances(sight)
    better = next(iter(odds))
    chance = round(odds[better], 3)
    left = round(odds[move], 3)
    if chance - left < WORTH_SAYING:
        return Assessment(chance)
    why = (
        f"{capital(doing(sight, move))} wins about {percent(left)}, and "
        f"{_instead(sight, better, move)} about {percent(chance)}{_reason(sight, better)}."
    )
    return Assessment(chance, Fault(better, chance - left, False, why))


def _proved(sight: Sight[View], move: Move, proof: Proof) -> Fault:
    better = proof.line[0].move
    forced, does = ("win", "wins by force") if proof.best == WIN else ("draw", "holds the draw")
    if proof.best == WIN and any(sight.view.places) and not sight.options["teams"]:
        # The first place is gone, and the last two play not to be the durak.
        forced = "escape"
        does = "gets you out by force"
    why = (
        f"{capital(doing(sight, move))} {'loses' if proof.made == LOSS else 'gives a draw'} "
        f"to best play, but {_instead(sight, better, move)} {does}."
    )
    return Fault(better, (proof.best - proof.made) / 2, True, why, forced, proof.line)


def _instead(sight: Sight[View], better: Move, move: Move) -> str:
    alike = better.verb == move.verb and (move.verb != "beat" or better.cards[0] == move.cards[0])
    return faces(Durak.from_hand(better)) if alike else doing(sight, better)


def _reason(sight: Sight[View], move: Move) -> str:
    reason = plain_reason(sight, move)
    return f" ({reason[0].lower()}{reason[1:]})" if reason else ""
