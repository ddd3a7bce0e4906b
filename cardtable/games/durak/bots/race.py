"""The race to go out among three or more, which turns on timing that the network judges badly.

So its best few moves are played out on guessed deals, with every seat playing thriftily. The
benchmark compiles the play-outs with numba.
"""

from random import Random

from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..position import View
from . import model as m
from .features import can_beat
from .knowledge import Knowledge

NODES = 54_000
"""Moves played out, for one choice."""
_STOCK = 6
_CANDIDATES = 8
_LONGEST = 200
_LATE = 4


def is_on(sight: Sight[View]) -> bool:
    view = sight.view
    return view.places.count(0) > 2 and view.stock <= _STOCK and not sight.options["teams"]


def best(sight: Sight[View], moves: list[Move]) -> Move:
    """All are tried on the same guesses, and the worse half drops out after each round."""
    known = Knowledge(sight)
    random = Random(0)
    moves = moves[:_CANDIDATES]
    codes = {move: known.move(move) for move in moves}
    totals = dict.fromkeys(moves, 0.0)
    rounds = (len(moves) - 1).bit_length()
    for _ in range(rounds):
        nodes = NODES // rounds
        while nodes > 0:
            guess = known.guess(random)
            for move in moves:
                worth, length = _play_out(guess.copy(), codes[move])
                totals[move] += worth
                nodes -= length + 2
        moves = sorted(moves, key=totals.__getitem__, reverse=True)[: (len(moves) + 1) // 2]
    return moves[0]


def worths(
    sight: Sight[View], moves: list[Move], guesses: int, random: Random
) -> dict[Move, float]:
    """What each move is worth on average. Going out next is worth up to 4, and last nothing."""
    known = Knowledge(sight)
    codes = {move: known.move(move) for move in moves}
    totals = dict.fromkeys(moves, 0.0)
    for _ in range(guesses):
        guess = known.guess(random)
        for move, code in codes.items():
            worth, _ = _play_out(guess.copy(), code)
            totals[move] += worth
    return {move: total / guesses for move, total in totals.items()}


def _play_out(state: m.State, move: int) -> tuple[float, int]:
    """What the mover's place is worth, and how many moves it took to learn it."""
    seat = state[m.TURN]
    players = state[m.PLAYERS]
    rivals = state[m.LEFT] - 1
    for length in range(1, _LONGEST):
        m.play(state, move)
        place = state[m.PLACES + seat]
        if place:
            ahead = place - (players - rivals)
            level = 0
            for other in range(players):
                level += state[m.PLACES + other] == place
            # Mostly to be the next one out, and partly to finish as high as may be.
            first = 0 if ahead else min(rivals, 3) / level
            return first + 1 - (ahead + (level - 1) / 2) / rivals, length
        if state[m.TURN] == m.OVER:
            return 0.0, length
        move = _thrifty(state)
    return 0.5, _LONGEST


def _thrifty(state: m.State) -> int:
    moves = m.moves(state, False)
    hand = state[state[m.TURN]]
    move = moves[0]
    last = moves[-1]
    if last == m.TAKE:
        several = state[m.UNBEATEN].bit_count() > 1 and move & m.VERB == m.BEAT
        return last if several and not can_beat(hand, state[m.UNBEATEN]) else move
    if last == m.PASS:
        return last if move & m.TRUMPS and state[m.STOCK] > _LATE else move
    reach = m.rank(move & m.CARDS) + 3 if state[m.STOCK] else 13
    for lead in moves:
        rank = m.rank(lead & m.CARDS)
        if lead & m.TRUMPS or rank > reach:
            break
        if (hand & m.PLAIN & m.of_rank(rank)).bit_count() > 1:
            return lead
    return move
