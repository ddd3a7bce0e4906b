"""The part that makes a game a puzzle: it defends, and shows why a wrong move loses."""

import asyncio
from contextlib import suppress
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

from textual import getters, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode

from cardtable.coach import puzzles
from cardtable.coach.background import CoachFailed, in_pool, in_spare_time
from cardtable.coach.puzzles import Puzzle, Reply
from cardtable.coach.words import hinted
from cardtable.engine.catalogue import load
from cardtable.engine.chance import new_seed
from cardtable.engine.seats import Seat, table_names
from cardtable.storage.history import History
from cardtable.storage.saves import Saves
from cardtable.storage.solved import is_solved, mark_solved
from cardtable.table.access import SeatAccess
from cardtable.table.table import Table
from cardtable.ui.base import BaseApp
from cardtable.ui.drawing.bars import Button, is_phone
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.play.opening import game_screen
from cardtable.ui.play.part import Part
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.controls import ButtonRow, Caption

_BROKEN = "The computer can't set a puzzle just now"
_RECENT = 100
"""How many of the latest games are searched for a win that was thrown away."""
_WIDE = 72
"""The columns that the task and the buttons need for all their words."""


def puzzle_screen(puzzle: Puzzle, player: str) -> GameScreen[Any]:
    """Its table keeps nothing, so puzzles stay out of the history and the standings."""
    match = load(puzzle.record)
    seats = [Seat(level="expert"), Seat(level="expert")]
    seats[puzzle.seat] = Seat(player)
    # Both are people to the table, so that the panel can choose the defence.
    match.header = match.header._replace(seats=tuple(map(Seat, table_names(seats))))
    table = Table(match, open_hands=True)
    return game_screen(SeatAccess(table, [puzzle.seat]), PuzzlePanel(puzzle, table))


def _own_games(saves: Saves, after: str) -> list[tuple[str, list[int]]]:
    """Files and their people's seats, newest first, going round from the one `after`."""
    games = [
        (game.file, [at for at, seat in enumerate(game.header.seats) if not seat.level])
        for game in History(saves).games(_RECENT)
        if game.header.game == puzzles.puzzle_game() and len(game.header.seats) == 2
    ]
    start = next((at + 1 for at, (file, _) in enumerate(games) if file == after), 0)
    return games[start:] + games[:start]


class PuzzlePanel(Part):
    """The task, or at the end what can be done next, between the buttons for other days."""

    DEFAULT_CSS = """
    PuzzlePanel {
        layout: horizontal;
        Caption { width: 1fr; }
        ButtonRow { width: 1fr; max-height: 1; }
        &.tall Caption { margin: 1 0; }
        &.tall ButtonRow { min-height: 3; max-height: 3; }
    }
    """
    BINDINGS = [
        Binding("i", "hint", "Hint", tooltip="Ask for a hint"),
        Binding("minus", "day(-1)", key_display="-", tooltip="The puzzle of the day before"),
        Binding("plus,equals_sign", "day(1)", key_display="+", tooltip="Of the day after"),
        Binding("r,u", "again", tooltip="Try again"),
        Binding("n", "another", "Another", tooltip="Another puzzle"),
        Binding("y", "own", "Missed wins", tooltip="A win that you threw away"),
    ]
    app = getters.app(BaseApp)
    has_result = True
    note = "A puzzle: both hands are open, and you can go out first whatever the computer does."

    def __init__(self, puzzle: Puzzle, table: Table) -> None:
        super().__init__()
        self._puzzle = puzzle
        self._table = table
        self._before = puzzle
        """As it stood at the solver's latest turn."""
        self._step = len(table.match.played)
        self._untold = len(table.match.sight(puzzle.seat).events)
        self._thinking = False
        self._refuted = ""
        self._ticked = False
        """This day's puzzle has been solved, now or before."""
        self._task_line = Caption()
        self._task_line.styles.height = 1
        self._buttons = ButtonRow(owner=self)
        self._day_before = ButtonRow(owner=self, has_cursor=False)
        self._day_after = ButtonRow(owner=self, has_cursor=False)

    def compose(self) -> ComposeResult:
        yield self._day_before
        yield self._task_line
        yield self._buttons
        yield self._day_after

    def key_owners(self) -> list[DOMNode]:
        return [self._buttons, self]

    def on_resize(self) -> None:
        self._lay_out()

    @cached_property
    def _game(self) -> GameScreen[Any]:
        return self.query_ancestor(GameScreen)

    @work
    async def on_mount(self) -> None:
        solved = await asyncio.to_thread(is_solved, self.app.home, self._puzzle.day)
        if solved:
            self._ticked = True
            self._game.update()

    def _heading(self) -> str:
        """It names the day, since over SSH the server's today may not be the player's."""
        if not self._puzzle.day:
            return self._puzzle.title
        day = date.fromisoformat(self._puzzle.day)
        tick = " ✓" if self._ticked else ""
        return f"Puzzle, {day:%a} {day.day} {day:%b} {day.year}{tick}"

    def catch_up(self, scene: Scene[Any]) -> None:
        self._game.heading = self._heading()
        moved = len(self._table.match.played) > self._step
        if moved and not (self._thinking or self._refuted):
            self._thinking = True
            self._answer()
        self._lay_out()

    def amend(self, scene: Scene[Any]) -> Scene[Any]:
        match = self._table.match
        hands = tuple(match.sight_at(self._game.step, seat).view.hand for seat in (0, 1))
        scene = scene._replace(
            hands=hands, folded=False, buttons=(), new_cards=(), untold=self._untold
        )
        if self._thinking or self._refuted:
            scene = scene._replace(sight=scene.sight._replace(moves=()), to_act=False)
        verdict = (self._refuted, "warn bold") if self._refuted else ("Solved!", "title bold")
        return scene._replace(prompt=scene.prompt or verdict) if self._ended else scene

    @work
    async def _answer(self) -> None:
        match = self._table.match
        move = match.played[self._step].move
        try:
            reply = await in_pool(self.app.pool, puzzles.reply, self._before.record, move)
        except CoachFailed:
            reply = Reply((), "The computer can't answer just now")
        self._refuted = reply.refuted
        for seat, move in reply.moves:
            self._table.play(seat, move)
        if not self._refuted:
            self._before = self._puzzle._replace(record=match.to_text())
        if match.outcome and not self._refuted and self._puzzle.day:
            mark_solved(self.app.home, self._puzzle.day)
            self._ticked = True
        self._step = len(match.played)
        self._thinking = False
        self._game.follow()

    @property
    def _ended(self) -> bool:
        return bool(self._refuted) or self._game.over

    def _lay_out(self) -> None:
        window = self.app.size
        narrow = window.width < _WIDE
        self.set_class(is_phone(window) or window.height >= 36, "tall")
        before, after = self._day_labels(narrow)
        for row, label, by in [(self._day_before, before, -1), (self._day_after, after, 1)]:
            row.show([(label, f"day({by})")])
            row.styles.width = Button(label, None).width
            row.display = bool(self._puzzle.day) and not self._refuted
        task = f"{self._puzzle.hardness.capitalize()}: go out first"
        self._task_line.say(task if narrow else f"{task}, whatever they do", "title bold")
        self._task_line.display = not self._ended
        self._buttons.show(self._offers(narrow))
        self._buttons.display = self._ended

    def _day_labels(self, narrow: bool) -> tuple[str, str]:
        if not narrow:
            return "◂ Day (-)", "Day (+) ▸"
        return ("-", "+") if self._ended else ("Day -", "Day +")

    def _offers(self, narrow: bool) -> list[tuple[str, str]]:
        if not self._ended:
            return []
        own = ("Missed (y)" if narrow else "Missed wins (y)", "own")
        another = ("Another (n)", "another")
        return [("Try again", "again"), another, own] if self._refuted else [another, own]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "day" or bool(self._puzzle.day)

    def label_for(self, binding: Binding) -> str:
        return "" if self._ended else binding.description

    @property
    def _solvers_turn(self) -> bool:
        return not (self._thinking or self._ended or self._game.behind)

    @work(exclusive=True, group="hint")
    async def action_hint(self) -> None:
        asked = self._before
        if not self._solvers_turn:
            return
        game = self._game
        try:
            hint = await in_pool(self.app.pool, puzzles.hint, asked.record)
        except CoachFailed:
            game.action_say("The computer can't give a hint just now")
            return
        if self._solvers_turn and self._before is asked:  # Else a move was made meanwhile.
            game.table.point_at(hint.move)
            game.say(hinted(hint, game.table.words), "accent bold", None)

    def action_again(self) -> None:
        """After a wrong move, from just before it."""
        self._show(self._before if self._refuted else self._puzzle)

    def action_another(self) -> None:
        self._set(new_seed()[:6])

    def action_day(self, by: int) -> None:
        self._set(puzzles.day_after(self._puzzle.day, by))

    @work(exclusive=True, group="find")
    async def _set(self, seed: str) -> None:
        try:
            self._show(await in_pool(self.app.pool, puzzles.from_seed, seed))
        except CoachFailed:
            self._game.action_say(_BROKEN)

    @work(exclusive=True, group="find")
    async def action_own(self) -> None:
        self._game.say("Looking through your games…", "dim", None)
        try:
            found = await self._find_own()
        except CoachFailed:
            self._game.action_say(_BROKEN)
            return
        if found:
            self._show(found)
        else:
            self._game.say("No forced win was thrown away in your recent games", "text")

    async def _find_own(self) -> Puzzle | None:
        games = await asyncio.to_thread(_own_games, self.app.home.saves, self._puzzle.file)
        for file, seats in games:
            with suppress(OSError):
                record = await asyncio.to_thread(Path(file).read_bytes)
                if found := await in_spare_time(self.app.pool, puzzles.thrown_away, record, seats):
                    return found._replace(file=file)
        return None

    def _show(self, puzzle: Puzzle) -> None:
        if self._game.is_active:
            self.app.switch_screen(puzzle_screen(puzzle, self.app.player))


async def open_todays(app: BaseApp) -> None:
    asking = app.screen
    try:
        puzzle = await in_pool(app.pool, puzzles.from_seed, puzzles.today())
    except CoachFailed:
        app.notify(_BROKEN)
        return
    if asking.is_active:
        app.push_screen(puzzle_screen(puzzle, app.player))
