"""The round of telling, asking and answering, at the same table as the screens use."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any

from cardtable import manual
from cardtable.bots import levels
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import level_title
from cardtable.engine.sight import Sight
from cardtable.plain.choosing import chosen_move
from cardtable.plain.narrator import Narrator
from cardtable.storage import files
from cardtable.table.access import SeatAccess


class Dialogue:
    def __init__(self, access: SeatAccess, say: Callable[[str], object]) -> None:
        self._access = access
        self._say = say
        self._narrator = Narrator(access.rules, access.names, len(access.seats) > 1)
        self._changed = asyncio.Event()
        self._trouble = ""

    def run(self, ask: Callable[[], str | None]) -> bool:
        """`ask` gives a line, or None when there are no more. True if the game was finished."""
        # The loop stands still while a line is read, so that Ctrl+C interrupts the reading.
        with asyncio.Runner() as runner:
            runner.run(self._begin())
            while runner.run(self._come_to_a_question()):
                line = ask()
                typed = "quit" if line is None else " ".join(line.split())
                if typed.lower() in ("quit", "q"):
                    return False
                runner.run(self._answer(typed))
        return True

    async def _begin(self) -> None:
        access = self._access
        sight = self._common_sight()
        has_levels = bool(levels(access.rules.name()))
        computers = [
            _computer(sitter.level, has_levels) if sitter.level else "" for sitter in access.sitters
        ]
        self._tell(self._narrator.opening(sight, computers))
        if access.seats and not sight.outcome:
            self._say("Type help for the commands.")
        if access.step:
            self._narrator.skip_to(sight)
            self._tell(() if sight.outcome else self._narrator.table(sight))
        access.sit(self._changed.set)

    async def _come_to_a_question(self) -> bool:
        """Let the computers move, and tell what happened. False once the game is over."""
        access = self._access
        while True:
            self._changed.clear()
            sight = self._common_sight()
            self._tell(self._narrator.news(sight))
            if access.trouble != self._trouble:
                self._trouble = access.trouble
                self._say(f"{self._trouble}.")
            if sight.outcome or self._is_a_persons_turn():
                break
            await self._changed.wait()
        await files.all_written()
        if sight.outcome:
            self._tell(self._narrator.result(sight.outcome))
            return False
        own = self._own_sight()
        self._tell(self._narrator.new_cards(own))
        self._tell(self._narrator.question(own, to_all=len(self._movers()) > 1))
        return True

    def _is_a_persons_turn(self) -> bool:
        """Not while a computer has yet to move beside them, as it would stop in mid-thought."""
        access = self._access
        thinking = any(access.sitters[seat].level for seat in self._common_sight().waiting)
        return bool(access.asked(access.step)) and not thinking

    async def _answer(self, typed: str) -> None:
        access = self._access
        narrator = self._narrator
        sight = self._own_sight()
        try:
            match typed.lower():
                case "help" | "?":
                    self._tell(self._help(sight))
                case "rules":
                    self._tell(narrator.rules(manual.page(access.rules.name())))
                case "hand":
                    self._tell(narrator.hand(sight))
                case "table":
                    self._tell(narrator.table(sight))
                    if access.sees_all:
                        self._tell(narrator.open_hands(sight, access.open_cards(access.step)))
                case "hint":
                    hint = await access.hint(self._movers()[0])
                    self._tell(narrator.hint(sight, hint.move, hint.why))
                case "undo":
                    access.undo()
                    narrator.skip_to(self._common_sight())
                    self._say("Move taken back.")
                case _:
                    move = chosen_move(typed, sight.moves, access.rules.forms)
                    for seat in self._movers():
                        access.play(seat, move)
        except Refusal as reason:
            self._tell(narrator.refusal(str(reason)))

    def _help(self, sight: Sight[Any]) -> list[str]:
        access = self._access
        example = sight.moves[0]
        commands = {
            "hand says your cards": access.rules.hidden_hands,
            "table says how the game stands": True,
            "hint suggests a move": access.may_hint,
            "undo takes your last move back": access.may_undo,
            "rules says how to play": True,
            "quit saves and stops": True,
        }
        return [
            f"Type a place, such as {example.place}."
            if example.place
            else f"Type a move's number, or the move itself, such as {example}.",
            f"Commands: {'; '.join(command for command, works in commands.items() if works)}.",
        ]

    def _movers(self) -> tuple[int, ...]:
        """The first seat that is asked, or all of them if none has a choice, as in War."""
        access = self._access
        asked = access.asked(access.step)
        moves = {move for seat in asked for move in access.sight(access.step, seat).moves}
        return asked if len(moves) == 1 else asked[:1]

    def _own_sight(self) -> Sight[Any]:
        return self._access.sight(self._access.step, self._movers()[0])

    def _common_sight(self) -> Sight[Any]:
        """What everyone who is listening may know."""
        seats = self._access.seats
        return self._access.sight(self._access.step, seats[0] if len(seats) == 1 else None)

    def _tell(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._say(line)


def _computer(level: str, has_levels: bool) -> str:
    return f"computer, {level_title(level)}" if has_levels else "computer"
