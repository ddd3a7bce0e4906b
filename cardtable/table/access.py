"""One terminal's place at a table. It gives out Sights of its own seats, and nothing more."""

import asyncio
from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from cardtable.bots import Hint, hint, levels
from cardtable.engine.cards import Cards
from cardtable.engine.moves import Move
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import SeatState, Sitter, table_names
from cardtable.engine.sight import Outcome, Sight
from cardtable.storage import files
from cardtable.table.replay import Replay
from cardtable.table.table import Table


class SeatAccess:
    """Holds one seat for solo or remote play, several for hot-seat, and none for a spectator."""

    def __init__(
        self, table: Table, seats: Iterable[int] | None = None, *, on_server: bool = False
    ) -> None:
        """At a table `on_server`, others may be watching."""
        self._table = table
        self._on_server = on_server
        self._watcher: Callable[[], object] | None = None
        self.seats = table.people if seats is None else tuple(seats)
        self._places = {seat: table.seating[seat] for seat in self.seats}
        self.rules = type(table.match.game)
        self.open_hands = table.open_hands
        self.teams = table.match.game.teams or ()
        self.sees_all = (
            table.open_hands and self.rules.hidden_hands and self.alone and not on_server
        )
        holds_everyone = bool(self.seats) and self.seats == table.people
        # Not at a shared table even alone among computers: its result is public.
        self.may_undo = holds_everyone and (self.alone or table.open_hands) and not on_server
        self.may_rematch = bool(self.seats) or not (table.people or on_server)
        self.may_hint = table.hints and bool(self.seats) and bool(levels(self.rules.name()))

    @property
    def alone(self) -> bool:
        return len(self._table.people) == 1 and bool(self.seats)

    @property
    def names(self) -> tuple[str, ...]:
        return table_names(self._table.seating.seats)

    @property
    def sitters(self) -> tuple[Sitter, ...]:
        return self._table.seating.sitters

    @property
    def revoked(self) -> bool:
        """A seat was given up or has gone to another, or the table has closed. It is for good."""
        table = self._table
        return any(
            table.closed or table.seating[seat] is not place or place.state is SeatState.GIVEN_UP
            for seat, place in self._places.items()
        )

    def sit(self, watcher: Callable[[], object]) -> None:
        """Call `watcher` on every change. It may be called from another player's session."""
        self._watcher = watcher
        self._table.watchers.append(watcher)
        self._table.wake()

    def leave(self) -> None:
        if self._watcher:
            self._table.watchers.remove(self._watcher)
            self._watcher = None
        if not self._table.watchers and not self._on_server:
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
        finished = len(self._table.results)
        return finished - 1 if self._table.match.outcome else finished

    @property
    def undecided(self) -> tuple[int, ...]:
        """After this terminal has asked for a rematch: who has yet to."""
        return self._table.undecided if self._table.agreed.intersection(self.seats) else ()

    @property
    def agreed(self) -> tuple[int, ...]:
        return tuple(sorted(self._table.agreed))

    @property
    def trouble(self) -> str:
        return self._table.trouble

    def asked(self, step: int) -> tuple[int, ...]:
        """This terminal's seats that must move at this step, as the table will not for them."""
        if self.revoked:
            return ()
        return tuple(
            seat
            for seat in self.sight(step, None).waiting
            if seat in self.seats and not self._table.moves_for(seat, self.sight(step, seat).moves)
        )

    def sight(self, step: int, seat: int | None) -> Sight[Any]:
        return self._table.match.sight_at(step, None if seat is None else self._own(seat))

    def open_cards(self, step: int) -> tuple[Cards, ...]:
        """Every hand, for one person who plays computers with open hands."""
        self._check()
        if not self.sees_all:
            raise Refusal("The hands are not open")
        match = self._table.match
        return tuple(match.sight_at(step, seat).view.hand for seat in range(len(self.sitters)))

    def last_moved(self, seat: int) -> int:
        """The step at which this seat last moved, or else the deal."""
        played = self._table.match.played
        return max((step for step, each in enumerate(played) if each.seat == seat), default=0)

    def play(self, seat: int, move: Move) -> None:
        if self._table.level(self._own(seat)):
            raise Refusal("A computer is playing for you")
        self._table.play(seat, move)

    @property
    def quick_passes(self) -> bool:
        return self._table.quick_passes

    def start_quick_passes(self) -> None:
        """From now on, rematches included."""
        self._check()
        if self._on_server:
            raise Refusal("Quick passes give something away, so they are chosen with the table")
        self._table.start_quick_passes()

    def hurry(self) -> None:
        """Have this terminal's forced moves made for it, to the end of the game."""
        self._check()
        self._table.hurried.update(self.seats)
        self._table.wake()

    def rematch(self) -> None:
        self._check()
        if self.may_rematch:
            self._table.agree(self.seats)

    def undo(self) -> None:
        """Go back to the last move that a person chose."""
        self._check()
        table = self._table
        match = self._table.match
        if not self.may_undo:
            raise Refusal("Undo is for one person at the table, or for open hands")
        if match.outcome:
            raise Refusal("The game is over")
        for step in reversed(range(len(match.played))):
            seat = match.played[step].seat
            # A move that the table made would only happen again by itself.
            if seat in self.seats and not table.automatic(match.sight_at(step, seat).moves):
                table.rewind(step)
                return
        raise Refusal("There is nothing to undo yet")

    async def hint(self, seat: int) -> Hint:
        match = self._table.match
        step = self.step
        if not self.may_hint:
            raise Refusal("There are no hints at this table")
        sight = self.sight(step, seat)
        if not sight.moves:
            raise Refusal("It is not your move")
        match.note_help("hints")
        self._table.changed()
        await files.all_written()  # The mark comes first, so that no way of quitting escapes it.
        # Not the computers' luck, which would tell a GOPS player how they are about to bid.
        luck = Random(match.game.chance.number(f"hint {seat} {step}"))
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._table.pool, hint, match.header.game, sight, luck
            )
        except Exception:  # A killed worker or a bot's bug must cost only the hint.
            raise Refusal("The computer can't give a hint just now") from None

    def replay(self) -> Replay:
        self._check()
        return Replay(self._table.match, public=self._on_server and not self.seats)

    def _check(self) -> None:
        if self.revoked:
            raise Refusal("That seat is no longer yours")

    def _own(self, seat: int) -> int:
        if seat not in self.seats:
            raise Refusal("That is not your seat")
        self._check()
        return seat
