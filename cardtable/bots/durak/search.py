"""The expert: solve the endgame if it can be solved, or else try each move on guessed deals."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from cardtable.bots.durak.bout import after
from cardtable.bots.durak.endgame import Aim, Endgame, TooHard
from cardtable.bots.durak.habits import thrifty
from cardtable.bots.durak.knowledge import Knowledge
from cardtable.bots.durak.masks import mask
from cardtable.bots.durak.playout import play_out
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight
from cardtable.games.durak import View

NODES: dict[Aim, int] = {"win": 60_000, "draw": 20_000, "swindle": 10_000}
_CANDIDATES = 12
_LONG_STOCK = 6


class Budget(NamedTuple):
    play_outs: int
    bouts: int


# While the stock is long, playing to the end adds more noise than knowledge.
EARLY, LATER = Budget(play_outs=240, bouts=2), Budget(play_outs=600, bouts=60)


class Choice(NamedTuple):
    move: Move
    proved: Aim | None = None


def choose(sight: Sight[View], random: Random) -> Choice:
    view, known, moves = sight.view, Knowledge(sight), thrifty(sight)
    two_left = view.places.count(0) == 2
    if two_left and not view.stock and (choice := _solve(sight, moves, known.guess(random)[0])):
        return choice

    budget = EARLY if view.stock > _LONG_STOCK else LATER
    if two_left and view.stock <= 1:  # Nothing is hidden, so every guess would be the same.
        budget = budget._replace(play_outs=1)
    # The take or pass stays in, however many cards there are to choose from.
    moves = [move for at, move in enumerate(moves) if at < _CANDIDATES or not move.card]
    return Choice(_sample(sight, moves, known, budget, random))


def _solve(sight: Sight[View], moves: list[Move], hands: list[int]) -> Choice | None:
    view, seat, rules = sight.view, sight.waiting[0], str(sight.options["rules"])
    for aim, nodes in NODES.items():
        if aim == "draw" and rules == "simple":  # There, two never go out together.
            continue
        endgame = Endgame(rules, aim, nodes)
        with suppress(TooHard):
            for move in moves:
                rest = hands.copy()
                rest[seat] ^= mask(move.cards[-1:], view.trump.suit)
                if endgame.forces(after(view, seat, move), rest, seat):
                    return Choice(move, aim)
    return None


def _sample(
    sight: Sight[View], moves: list[Move], known: Knowledge, budget: Budget, random: Random
) -> Move:
    """Play all the moves out on the same guesses, dropping the worse half after each round."""
    view, seat, rules = sight.view, sight.waiting[0], str(sight.options["rules"])
    starts = {
        move: (after(view, seat, move), mask(move.cards[-1:], view.trump.suit)) for move in moves
    }
    rivals, rounds = view.places.count(0) - 1, (len(moves) - 1).bit_length()
    totals = dict.fromkeys(moves, 0.0)
    for _ in range(rounds):
        for _ in range(max(1, budget.play_outs // rounds // len(moves))):
            hands, stock = known.guess(random)
            for move in moves:
                (bout, card), rest = starts[move], hands.copy()
                rest[seat] ^= card
                ahead = play_out(bout, rest, stock.copy(), rules, seat, budget.bouts)
                # The aim is mostly to be first out, and partly to finish as high as may be.
                totals[move] += min(rivals, 3) * max(0, 1 - ahead) + 1 - ahead / rivals
        moves = sorted(moves, key=totals.__getitem__, reverse=True)[: (len(moves) + 1) // 2]
    return moves[0]
