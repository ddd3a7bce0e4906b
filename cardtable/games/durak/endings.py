"""What the solver proves about a move in a Durak ending. The review and the puzzles share it."""

from contextlib import suppress
from typing import NamedTuple

from cardtable.engine.cards import faces
from cardtable.engine.match import Played
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from .bots.endgame import DRAW, LOSS, NODES, WIN, Ending, TooHard, is_open
from .bots.habits import thrifty
from .position import View

_MANY = 17
"""With more cards in the hands than this, an ending that isn't solved quickly seldom is at all."""


class Proof(NamedTuple):
    made: int
    """WIN, DRAW or LOSS, after the move that was made."""
    best: int
    line: tuple[Played, ...] = ()
    """The best play to the end, if the move gave something away."""


def prove(sight: Sight[View], move: Move) -> Proof | None:
    """None unless the ending is open, and small enough to solve."""
    if not is_open(sight.view):
        return None
    ending = Ending(sight, NODES if sum(sight.view.counts) <= _MANY else NODES // 20)
    others = [each for each in thrifty(sight) if each != move]
    with suppress(TooHard):
        if ending.wins(move):
            return Proof(WIN, WIN)
        made = LOSS if ending.loses(move) else DRAW
        for better in others:
            if ending.wins(better):
                return Proof(made, WIN, play_out(ending, better))
        for better in others if made == LOSS else ():
            if not ending.loses(better):
                return Proof(made, DRAW, play_out(ending, better))
        return Proof(made, made)
    return None


def play_out(ending: Ending, move: Move) -> tuple[Played, ...]:
    ending.nodes = NODES
    return tuple(Played(*each) for each in ending.line(move))


def doing(sight: Sight[View], move: Move) -> str:
    """'leading 9♠'."""
    if move.verb == "beat":
        return f"beating {move.cards[0].face} with {move.cards[1].face}"
    if move.verb == "attack":
        return f"{'adding' if sight.view.table else 'leading'} {faces(move.cards)}"
    if move.verb == "transfer":
        return f"transferring with {faces(move.cards)}"
    return "taking" if move.verb == "take" else "passing"
