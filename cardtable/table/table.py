"""A match in progress, with its computers and whoever is sitting at it."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextvars import Context
from random import Random
from typing import Any

from cardtable.bots import bot, levels
from cardtable.engine.catalogue import deal
from cardtable.engine.match import Match
from cardtable.engine.moves import Move
from cardtable.engine.seats import SeatState
from cardtable.engine.sight import Sight
from cardtable.table.seating import STAND_IN, Place, Seating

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
        quick_passes: bool = False,
        pool: Executor | None = None,
        seating: Seating | None = None,
        script: Callable[[Match], Move | None] = lambda match: None,
    ) -> None:
        """With no `seating`, everyone is present. Computers follow `script` while it has moves."""
        self.match = match
        self.seating = seating or Seating(map(Place.of, match.header.seats))
        self.open_hands = open_hands
        self.hints = len(self.people) == 1 if hints is None else hints
        self.pool = pool
        """Where computers think. None is a thread."""
        self.results = [match.outcome] if match.outcome else []
        self.watchers: list[Callable[[], object]] = []
        self.hurried: set[int] = set()
        """People who want their forced moves made for them until the end."""
        self.agreed: set[int] = set()
        """People who want a rematch."""
        self.trouble = ""
        self.closed = False
        self._quick_passes = quick_passes
        self._out_of_time: set[int] = set()
        self._keep = keep
        self._script = script
        self._computers: asyncio.Task[None] | None = None
        self._note_aids()

    def _note_aids(self) -> None:
        """From the deal. Among people, whoever was losing could else void the game with a hint."""
        if self.open_hands:
            self.match.note_open_hands()
        has_hints = self.hints and levels(self.match.header.game)
        if has_hints and len(self.people) > 1 and not self.match.outcome:
            self.match.note_help("hints")

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that were dealt to people."""
        return tuple(at for at, place in enumerate(self.seating) if not place.seat.level)

    @property
    def quick_passes(self) -> bool:
        """Always for a lone person: only other people could learn anything from the haste."""
        return self._quick_passes or len(self.people) == 1

    @property
    def undecided(self) -> tuple[int, ...]:
        """Once someone has asked for a rematch: who has yet to."""
        asked = self.people if self.agreed else ()
        return tuple(seat for seat in asked if seat not in self.agreed and not self.level(seat))

    def start_quick_passes(self) -> None:
        self._quick_passes = True
        self.wake()

    def level(self, seat: int) -> str:
        """Empty while a person plays this seat."""
        return self.seating[seat].level

    def automatic(self, moves: tuple[Move, ...]) -> bool:
        """Whether these moves leave a person nothing worth asking about."""
        return self.match.game.automatic(moves, self.quick_passes)

    def moves_for(self, seat: int, moves: tuple[Move, ...]) -> bool:
        """Whether the table makes this seat's move, when these are its moves."""
        if self.level(seat) or (seat in self.hurried and len(moves) == 1):
            return True
        return self.automatic(moves)

    def play(self, seat: int, move: Move) -> None:
        self._play(seat, move)
        self.changed()

    def rewind(self, step: int) -> None:
        self.stop()
        self.hurried.clear()
        self.match.rewind(step)
        self.match.note_help("undo")
        self.changed()

    def agree(self, seats: Iterable[int]) -> None:
        """Ask for a rematch, which starts when everyone who is still playing has."""
        outcome = self.match.outcome
        game = self.match.game
        if outcome is None:
            return
        self.agreed.update(seats)
        if not self.undecided:
            self.seating.before_deal()
            options: dict[str, Any] = dict(game.rematch(outcome))
            self.match = deal(game.name(), seats=self.seating.seats, **options)
            self._note_aids()
            self.agreed = set()
            self.hurried = set()
        self.changed()

    def replace(self, seat: int, state: SeatState) -> None:
        """Have a computer play a person's seat. A rematch then waits for them no longer."""
        self.seating[seat].state = state
        self.agreed.discard(seat)
        if self.agreed:
            self.agree(())

    def resign(self, seat: int) -> None:
        """The person leaves for good, and counts as last. A computer plays on for them."""
        self.match.note_resignation(seat)
        self.replace(seat, SeatState.GIVEN_UP)

    def run_out(self, seat: int) -> None:
        """Have a computer make this seat's next move, unless its person is quicker."""
        self._out_of_time.add(seat)
        self.wake()

    def changed(self) -> None:
        """Save the match, tell every screen, and let the computers move."""
        outcome = self.match.outcome
        is_counted = bool(self.results) and self.results[-1] is outcome
        if outcome and not is_counted:
            self.results.append(outcome)
        self.start_clocks()
        if self._keep:
            self._keep(self.match)
        self.wake()

    def wake(self) -> None:
        """As `changed`, when there is nothing to save."""
        self.start_clocks()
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

    def close(self) -> None:
        """End every seat's access."""
        self.closed = True
        self.stop()
        for watcher in tuple(self.watchers):
            watcher()

    def start_clocks(self) -> None:
        self.seating.wait_for(self.match.waiting or self.undecided)

    def _play(self, seat: int, move: Move) -> None:
        self.match.play(seat, move)
        self.seating[seat].awaited = None
        self._out_of_time.intersection_update(set(self.match.waiting) - {seat})

    def _unattended(self, seat: int) -> bool:
        return seat in self._out_of_time or self.moves_for(seat, self.match.moves(seat))

    def _next_unattended(self) -> int | None:
        return None if self.closed else next(filter(self._unattended, self.match.waiting), None)

    async def _play_unattended(self) -> None:
        while True:
            await asyncio.sleep(0)
            seat = self._next_unattended()
            if seat is None:
                break
            if len(self.match.moves(seat)) > 1:
                match = self.match
                move = await self._think(seat)
                # The seat's owner may have come back, or moved, meanwhile.
                if match is self.match and move in match.moves(seat) and self._unattended(seat):
                    self._play_chosen(seat, move)
            else:
                self._play_forced()
            self.changed()
        self._computers = None

    def _play_chosen(self, seat: int, move: Move) -> None:
        if seat in self.people:
            self.match.note_stand_in(seat)
            self.seating[seat].played_for += 1
        self._play(seat, move)

    def _play_forced(self) -> None:
        # In batches: War has a thousand such moves, and each report saves and redraws.
        for _ in range(100):
            seat = self._next_unattended()
            if seat is None or len(self.match.moves(seat)) > 1:
                return
            self._play(seat, self.match.moves(seat)[0])

    async def _think(self, seat: int) -> Move:
        match = self.match
        sight = self.match.sight(seat)
        if scripted := self._script(match):
            return scripted
        # Counted by its own moves, so neither undo nor the order of sealed bids re-rolls it.
        turn = len([played for played in match.played if played.seat == seat])
        luck = match.game.chance.number(f"computer {seat} {turn}")
        level = self.level(seat) or STAND_IN
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self.pool, decide, match.header.game, level, sight, luck
            )
        except Exception as error:
            # A game that waits for ever is worse than one weak move.
            self.trouble = f"A computer failed ({type(error).__name__}) and moved at random"
            return Random(luck).choice(sight.moves)
