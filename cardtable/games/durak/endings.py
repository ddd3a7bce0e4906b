"""What the solver proves about a move in a Durak ending. The review and the puzzles share it."""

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


class Attempt(NamedTuple):
    proof: Proof | None
    """None unless the ending is open, and small enough to solve."""
    nodes: int = 0
    """How many moves the solver tried."""


def prove(sight: Sight[View], move: Move, nodes: int = 2 * NODES) -> Attempt:
    """The proof may take half of the nodes, which leaves as many for the line that shows it."""
    if not is_open(sight.view):
        return Attempt(None)
    worth_trying = NODES if sum(sight.view.counts) <= _MANY else NODES // 20
    for_the_proof = min(nodes // 2, worth_trying)
    ending = Ending(sight, for_the_proof)
    try:
        made, best, better = _compare(ending, move, thrifty(sight))
    except TooHard:
        return Attempt(None, for_the_proof)
    ending.nodes += nodes - for_the_proof
    try:
        line = ending.line(better) if better else []
    except TooHard:
        return Attempt(None, nodes - ending.nodes)
    played = tuple(Played(*each) for each in line)
    return Attempt(Proof(made, best, played), nodes - ending.nodes)


def _compare(ending: Ending, move: Move, moves: list[Move]) -> tuple[int, int, Move | None]:
    """The result of this move, the best result, and the first move that does better, if any."""
    made = ending.result(move)
    others = [each for each in moves if each != move]
    if made < WIN:
        for other in others:
            if ending.wins(other):
                return made, WIN, other
    if made == LOSS:
        for other in others:
            if not ending.loses(other):
                return made, DRAW, other
    return made, made, None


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
