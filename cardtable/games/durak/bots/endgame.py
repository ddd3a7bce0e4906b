"""Perfect play for the last two players, once each can work out the other's hand.

Going out before the other is a win. Going out together is a draw, and so is a game in which
neither can stop the transfers from going round. Nothing here needs numpy.
"""

from contextlib import suppress
from itertools import chain

from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..position import View
from . import model as m
from .knowledge import Knowledge

WIN, DRAW, LOSS = 1, 0, -1
NODES = 200_000
"""The usual limit on the moves that are tried for one answer: about a second."""
_DEEPEST = 250

Key = tuple[int, ...]


class TooHard(Exception):
    """The search has used up its nodes."""


def is_open(view: View) -> bool:
    """Whether two are left and nothing is hidden. A last card in the stock lies face up."""
    return view.places.count(0) == 2 and view.stock <= 1


def solve(sight: Sight[View], nodes: int = NODES) -> dict[Move, int] | None:
    """WIN, DRAW or LOSS for each of the seat's moves. None if that can't be proved."""
    if sight.moves and is_open(sight.view):
        ending = Ending(sight, nodes)
        with suppress(TooHard):
            return {move: ending.result(move) for move in sight.moves}
    return None


class Ending:
    """An open ending, for the seat to move. Questions share what is learned, and `nodes`."""

    def __init__(self, sight: Sight[View], nodes: int = NODES) -> None:
        self.nodes = nodes
        self._known = Knowledge(sight)
        self._state = self._known.guess()
        self._me = self._state[m.TURN]
        self._other = m.next_in(self._state, self._me)
        self._tables: dict[tuple[int, bool], dict[Key, bool | None]] = {}
        self._circled = False
        self._wins = 0

    def result(self, move: Move) -> int:
        if self.wins(move):
            return WIN
        return LOSS if self.loses(move) else DRAW

    def wins(self, move: Move) -> bool:
        return self._forces(self._after(move), self._me)

    def loses(self, move: Move) -> bool:
        if self._state[m.RULES] == m.SIMPLE:  # There are no draws.
            return not self.wins(move)
        return self._forces(self._after(move), self._other)

    def traps(self, move: Move) -> bool:
        """Whether it wins against a player who always plays the cheapest card that fits."""
        return self._forces(self._after(move), self._me, naive=True)

    def line(self, move: Move) -> list[tuple[int, Move]]:
        """Seats and their moves, from this one to the end, in which neither gives anything away.

        A seat that is lost plays its cheapest card. A draw that goes round stops as it repeats.
        """
        line = [(self._me, move)]
        state = self._after(move)
        met = set()
        while state[m.TURN] != m.OVER:
            met.add(self._key(state))
            seat = state[m.TURN]
            choices = {}
            for each in m.moves(state, False):
                after = state.copy()
                m.play(after, each)
                if self._key(after) not in met:
                    choices[each] = after
            if not choices:
                break
            other = self._other if seat == self._me else self._me
            wins = (each for each, after in choices.items() if self._forces(after, seat))
            holds = (each for each, after in choices.items() if not self._forces(after, other))
            best = next(chain(wins, holds, choices))
            state = choices[best]
            line.append((seat, self._known.real(best)))
        return line

    def _after(self, move: Move) -> m.State:
        state = self._state.copy()
        m.play(state, self._known.move(move))
        return state

    def _key(self, state: m.State) -> Key:
        return (
            state[self._me], state[self._other], state[m.TABLE], state[m.UNBEATEN],
            state[m.TURN], state[m.DEFENDER], state[m.TAKING], state[m.MOST], state[m.STOCK],
        )  # fmt: skip

    def _forces(self, state: m.State, seat: int, naive: bool = False) -> bool:
        """Whether this seat can force a win.

        A position met again counts as no win. That may wrongly condemn others on the way, so
        after a circle the search is repeated until it finds no new wins.
        """
        table = self._tables.setdefault((seat, naive), {})
        while True:
            self._circled = False
            self._wins = 0
            before = len(table)
            try:
                found = self._search(state.copy(), seat, naive, table, 0)
            except TooHard:
                _doubt(table, before)
                raise
            if not self._circled or not (found or self._wins):
                return found
            _doubt(table, before)
            if found:
                return True

    def _search(
        self, state: m.State, seat: int, naive: bool, table: dict[Key, bool | None], depth: int
    ) -> bool:
        if state[m.TURN] == m.OVER:
            return not state[seat] and state[self._me + self._other - seat] != 0
        key = self._key(state)
        if key in table:
            self._circled |= table[key] is None
            return bool(table[key])
        if depth > _DEEPEST:
            raise TooHard
        table[key] = None
        mine, moves = state[m.TURN] == seat, m.moves(state, False)
        found = not mine
        for move in moves[:1] if naive and not mine else moves:
            self.nodes -= 1
            if self.nodes < 0:
                raise TooHard
            after = state.copy()
            m.play(after, move)
            if self._search(after, seat, naive, table, depth + 1) == mine:
                found = mine
                break
        table[key] = found
        self._wins += found
        return found


def _doubt(table: dict[Key, bool | None], since: int) -> None:
    """Keep only the wins among the latest entries."""
    for key in list(table)[since:]:
        if not table[key]:
            del table[key]
