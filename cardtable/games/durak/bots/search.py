"""The expert: the learned player's move, unless a search of the ending shows a better one."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..position import View
from . import model, network, race
from .endgame import DRAW, LOSS, WIN, Ending, TooHard, is_open
from .habits import sensible
from .knowledge import Knowledge

NODES = 30_000
TRAP_NODES = 4_000
"""For one move: to solve the ending, and then to look for a trap if it is not won."""
_MANY_CARDS = 18
_GLANCE = 3_000
"""With so many cards, an ending is solved in a few nodes or hardly ever."""
_GUESSES = 4
_TRIALS = 4
_LONGEST = 150


class Choice(NamedTuple):
    move: Move
    proved: int | None = None
    """WIN, DRAW or LOSS, if that is what the best play on both sides comes to."""
    trap: bool = False
    """It wins if the other always plays the cheapest card."""
    tried: bool = False
    """It did better than the favourite move when both were played out."""


def choose(sight: Sight[View]) -> Choice:
    moves = list(chances(sight))
    if is_open(sight.view):
        return _solve(sight, moves)
    move = race.best(sight, moves) if race.is_on(sight) else moves[0]
    return Choice(move, tried=move != moves[0])


def habit_or_better(sight: Sight[View], overlooks: float, foresees: int) -> Move:
    """The sensible move, unless it gives up more of the chance to win than this player overlooks.

    An open ending is searched once the hands hold no more cards than the player foresees.
    """
    view = sight.view
    if is_open(view) and sum(view.counts) <= foresees:
        return choose(sight).move
    odds = chances(sight)
    habit = sensible(sight)
    return next(iter(odds)) if loss_of(sight, habit, odds) > overlooks else habit


def loss_of(sight: Sight[View], move: Move, odds: dict[Move, float]) -> float:
    """How far the move falls short of the best of these `chances`, scaled to a game for two."""
    # At a larger table every chance is smaller, and so is every difference.
    sides = 2 if sight.options["teams"] else len(sight.view.counts)
    return (max(odds.values()) - odds[move]) * sides / 2


def chances(sight: Sight[View]) -> dict[Move, float]:
    """The estimated chance to win after each legal move, the learned player's favourite first.

    A shared win counts as its share. No move is put above the favourite: where the two estimates
    disagree, the choice of move is the better trained.
    """
    if len(sight.moves) < 2:
        return {move: chance(sight) for move in sight.moves}
    known = Knowledge(sight)
    order, after = network.judge(known.guess(), [known.move(move) for move in sight.moves])
    return {sight.moves[at]: min(after[at], after[order[0]]) for at in order}


def chance(sight: Sight[View]) -> float:
    """The estimated chance to win of any seat, whoever is to move."""
    if len(sight.moves) > 1:
        return max(chances(sight).values())
    assert sight.seat is not None, "a spectator can't win"
    # The network knows only positions with a choice, so play on to the seat's next one.
    known = Knowledge(sight)
    random = Random(0)
    guesses = 1 if is_open(sight.view) else _GUESSES
    return sum(_play_on(known.guess(random), sight.seat) for _ in range(guesses)) / guesses


def _play_on(state: model.State, seat: int) -> float:
    for _ in range(_LONGEST):
        settled = not state[model.TEAMS] and state[model.LEFT] < state[model.PLAYERS]
        if settled or state[model.TURN] == model.OVER:
            return model.share(state, seat)
        moves = model.moves(state, True)
        best = 0
        if len(moves) > 1:
            order, after = network.judge(state, moves)
            best = order[0]
            a_rivals_turn = state[model.TURN] % 2 != seat % 2
            if state[model.TURN] == seat:
                return after[best]
            if state[model.PLACES + seat]:  # Out, so it is up to the partners.
                return 1 - after[best] if a_rivals_turn else after[best]
        model.watch(state, moves[best])
        model.play(state, moves[best])
    return 1 / state[model.PLAYERS]


def _solve(sight: Sight[View], moves: list[Move]) -> Choice:
    cards = sum(sight.view.counts) + len(sight.view.table)
    ending = Ending(sight, NODES if cards < _MANY_CARDS else _GLANCE)
    hopeful = list(moves)
    try:
        for move in moves:
            if ending.wins(move):
                return Choice(move, WIN)
        for move in moves:
            if ending.loses(move):
                hopeful.remove(move)
    except TooHard:
        return _try_out(sight, hopeful[:_TRIALS])
    ending.nodes = TRAP_NODES
    proved = DRAW if hopeful else LOSS
    with suppress(TooHard):
        for move in hopeful or moves:
            if ending.traps(move):
                return Choice(move, proved, trap=True)
    return Choice((hopeful or moves)[0], proved)


def _try_out(sight: Sight[View], moves: list[Move]) -> Choice:
    """The first move that does best when the learned player finishes the game for both sides."""
    known = Knowledge(sight)
    results = []
    for move in moves:
        results.append(_finish(known.guess(), known.move(move)))
        if results[-1] == WIN:
            break
    best = results.index(max(results))
    return Choice(moves[best], tried=best > 0)


def _finish(state: model.State, move: int) -> int:
    seat = state[model.TURN]
    for _ in range(_LONGEST):
        model.watch(state, move)
        model.play(state, move)
        if state[model.TURN] == model.OVER:
            if state[seat]:
                return LOSS
            return WIN if any(state[: state[model.PLAYERS]]) else DRAW
        moves = model.moves(state, False)
        favourite = network.judge(state, moves).order[0] if len(moves) > 1 else 0
        move = moves[favourite]
    return DRAW
