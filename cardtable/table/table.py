"""A match in progress, with its computers and whoever is sitting at it."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextvars import Context
from random import Random
from typing import Any

from cardtable.bots import bot
from cardtable.engine.match import Match
from cardtable.engine.moves import Move
from cardtable.engine.seats import Seat
from cardtable.engine.sight import Sight
from cardtable.games import deal

Keeper = Callable[[Match], None]


def decide(game: str, level: str, sight: Sight[Any], luck: int) -> Move:
    """A computer's move. At the top level, so that another process can run it."""
    return bot(game, level)(sight, Random(luck))


class Table:
    """Computers move as soon as they can: pacing is for the screens, which trail behind."""

    def __init__(
        self,
        match: Match,
        keep: Keeper | None = None,
        *,
        open_hands: bool = False,
        hints: bool | None = None,
        pool: Executor | None = None,
    ) -> None:
        self.match = match
        self.open_hands = open_hands
        self.hints = len(self.people) == 1 if hints is None else hints
        self.pool = pool
        """Where computers think. None is a thread."""
        self.results = [match.outcome] if match.outcome else []
        self.watchers: list[Callable[[], object]] = []
        self.away: set[int] = set()
        """People whose connection has dropped."""
        self.stand_ins: dict[int, str] = {}
        """The level of the computer that has been handed a person's seat."""
        self.hurried: set[int] = set()
        """People who want their forced moves made for them until the end."""
        self.agreed: set[int] = set()
        """People who want a rematch."""
        self.trouble = ""
        self._keep = keep
        self._computers: asyncio.Task[None] | None = None

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(at for at, seat in enumerate(self.match.header.seats) if not seat.level)

    def level(self, seat: int) -> str:
        """Empty while a person plays this seat."""
        return self.match.header.seats[seat].level or self.stand_ins.get(seat, "")

    def play(self, seat: int, move: Move) -> None:
        self.match.play(seat, move)
        self.changed()

    def rewind(self, step: int) -> None:
        self.stop()
        self.hurried.clear()
        self.match.rewind(step)
        self.match.note_help("undo")
        self.changed()

    def agree(self, seats: Iterable[int]) -> None:
        """Ask for a rematch, which starts when everyone who is still playing has."""
        outcome, header = self.match.outcome, self.match.header
        if outcome is None:
            return
        self.agreed.update(seats)
        if self.agreed.issuperset(seat for seat in self.people if not self.level(seat)):
            options: dict[str, Any] = dict(self.match.game.rematch(outcome))
            # A game that someone had no part in must not go down in their name.
            again = [
                Seat(level=self.stand_ins[at]) if at in self.stand_ins else seat
                for at, seat in enumerate(header.seats)
            ]
            self.match = deal(header.game, seats=again, **options)
            self.agreed, self.hurried, self.stand_ins = set(), set(), {}
        self.changed()

    def stand_in(self, seat: int, level: str) -> None:
        """Have a computer play a person's seat. The rematch then waits for them no longer."""
        self.stand_ins[seat] = level
        self.agreed.discard(seat)
        if self.agreed:
            self.agree(())

    def changed(self) -> None:
        """Save the match, tell every screen, and let the computers move."""
        outcome = self.match.outcome
        if outcome and not (self.results and self.results[-1] is outcome):
            self.results.append(outcome)
        if self._keep:
            self._keep(self.match)
        self.wake()

    def wake(self) -> None:
        """As `changed`, when there is nothing to save."""
        for watcher in tuple(self.watchers):
            watcher()
        if self._computers is None and self._next_unattended() is not None:
            # A bare context, or the task would keep the app of whoever moved last alive.
            self._computers = asyncio.create_task(self._play_unattended(), context=Context())

    def stop(self) -> None:
        """Drop whatever the computers are thinking about."""
        if self._computers:
            self._computers.cancel()
        self._computers = None

    def _next_unattended(self) -> int | None:
        for seat in self.match.waiting:
            if self.level(seat) or (seat in self.hurried and len(self.match.moves(seat)) == 1):
                return seat
        return None

    async def _play_unattended(self) -> None:
        while True:
            await asyncio.sleep(0)
            seat = self._next_unattended()
            if seat is None:
                break
            if len(self.match.moves(seat)) > 1:
                move = await self._think(seat)
                # The seat's owner may have come back meanwhile.
                if self.level(seat) and move in self.match.moves(seat):
                    self.match.play(seat, move)
            else:
                self._play_forced()
            self.changed()
        self._computers = None

    def _play_forced(self) -> None:
        # In batches: War has a thousand such moves, and each report saves and redraws.
        for _ in range(100):
            seat = self._next_unattended()
            if seat is None or len(self.match.moves(seat)) > 1:
                return
            self.match.play(seat, self.match.moves(seat)[0])

    async def _think(self, seat: int) -> Move:
        match, sight = self.match, self.match.sight(seat)
        # Counted by its own moves, so neither undo nor the order of sealed bids re-rolls it.
        turn = sum(played.seat == seat for played in match.played)
        luck = match.game.chance.number(f"computer {seat} {turn}")
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self.pool, decide, match.header.game, self.level(seat), sight, luck
            )
        except Exception as error:
            # A game that waits for ever is worse than one weak move.
            self.trouble = f"A computer failed ({type(error).__name__}) and moved at random"
            return Random(luck).choice(sight.moves)
