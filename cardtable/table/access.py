"""One terminal's place at a table. It gives out Sights of its own seats, and nothing more."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor
from random import Random
from typing import Any

from cardtable.bots import Hint, hint, levels
from cardtable.engine.moves import Move
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import names
from cardtable.engine.sight import Outcome, Sight
from cardtable.table.replay import Replay
from cardtable.table.table import Table


class SeatAccess:
    """Holds one seat for solo or remote play, several for hot-seat, and none for a spectator."""

    def __init__(self, table: Table, seats: Iterable[int] | None = None) -> None:
        self._table = table
        self._watcher: Callable[[], object] | None = None
        self.seats = table.people if seats is None else tuple(seats)
        self.rules = type(table.match.game)
        self.names = names(table.match.header.seats)
        self.open_hands = table.open_hands
        self.alone = len(table.people) == 1 and bool(self.seats)
        holds_everyone = bool(self.seats) and self.seats == table.people
        self.may_undo = holds_everyone and (self.alone or table.open_hands)
        self.may_rematch = bool(self.seats) or not table.people
        self.may_hint = table.hints and bool(self.seats) and bool(levels(self.rules.name()))

    def sit(self, watcher: Callable[[], object]) -> None:
        """Call `watcher` on every change. It may be called from another player's session."""
        self._watcher = watcher
        self._table.watchers.append(watcher)
        self._table.wake()

    def leave(self) -> None:
        if self._watcher:
            self._table.watchers.remove(self._watcher)
            self._watcher = None
        if not self._table.watchers:
            self._table.stop()

    @property
    def step(self) -> int:
        """How many moves have been made."""
        return len(self._table.match.played)

    @property
    def results(self) -> tuple[Outcome, ...]:
        return tuple(self._table.results)

    @property
    def deal_number(self) -> int:
        """Goes up with each rematch."""
        return len(self._table.results) - bool(self._table.match.outcome)

    @property
    def undecided(self) -> tuple[int, ...]:
        """After this terminal has asked for a rematch: who has yet to."""
        table = self._table
        if not table.agreed.intersection(self.seats):
            return ()
        return tuple(s for s in table.people if s not in table.agreed and not table.level(s))

    @property
    def agreed(self) -> tuple[int, ...]:
        return tuple(sorted(self._table.agreed))

    @property
    def trouble(self) -> str:
        return self._table.trouble

    def tags(self) -> tuple[str, ...]:
        """A word to go with each name: a computer's level, or that its person is away."""
        table, has_levels = self._table, bool(levels(self.rules.name()))
        return tuple(
            "computer" if seat in table.stand_ins
            else "away" if seat in table.away
            else table.level(seat) * has_levels
            for seat in range(len(self.names))
        )  # fmt: skip

    def sight(self, step: int, seat: int | None) -> Sight[Any]:
        return self._table.match.sight_at(step, None if seat is None else self._own(seat))

    def last_moved(self, seat: int) -> int:
        """The step at which this seat last moved, or else the deal."""
        played = self._table.match.played
        return max((step for step, each in enumerate(played) if each.seat == seat), default=0)

    def play(self, seat: int, move: Move) -> None:
        self._table.play(self._own(seat), move)

    def hurry(self) -> None:
        """Have this terminal's forced moves made for it, to the end of the game."""
        self._table.hurried.update(self.seats)
        self._table.wake()

    def rematch(self) -> None:
        if self.may_rematch:
            self._table.agree(self.seats)

    def undo(self) -> None:
        """Go back to the last move that a person chose."""
        match = self._table.match
        if not self.may_undo:
            raise Refusal("Undo is for one person at the table, or for open hands")
        if match.outcome:
            raise Refusal("The game is over")
        for step in reversed(range(len(match.played))):
            seat = match.played[step].seat
            # A forced pass would only happen again by itself.
            if seat in self.seats and match.sight_at(step, seat).moves != (Move("pass"),):
                self._table.rewind(step)
                return
        raise Refusal("There is nothing to undo yet")

    async def hint(self, seat: int) -> Hint:
        match, step = self._table.match, self.step
        if not self.may_hint:
            raise Refusal("There are no hints at this table")
        sight = self.sight(step, seat)
        if not sight.moves:
            raise Refusal("It is not your move")
        match.note_help("hints")
        self._table.changed()
        # Not the computers' luck, which would tell a GOPS player how they are about to bid.
        luck = Random(match.game.chance.number(f"hint {seat} {step}"))
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._table.pool, hint, match.header.game, sight, luck
            )
        except BrokenExecutor:
            raise Refusal("The computer can't give a hint just now") from None

    def replay(self) -> Replay:
        return Replay(self._table.match)

    def _own(self, seat: int) -> int:
        if seat not in self.seats:
            raise Refusal("That is not your seat")
        return seat
