"""The part that makes a game a puzzle: it defends, and shows why a wrong move loses."""

import asyncio
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from textual import work
from textual.binding import Binding
from textual.geometry import Size

from cardtable.coach import puzzles
from cardtable.coach.background import in_spare_time
from cardtable.coach.puzzles import Puzzle
from cardtable.engine.catalogue import load
from cardtable.engine.chance import new_seed
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import Seat
from cardtable.storage.history import History
from cardtable.storage.saves import Saves
from cardtable.table.access import SeatAccess
from cardtable.table.table import Table
from cardtable.ui.base import BaseApp
from cardtable.ui.drawing.bars import Button, button_row
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.play.opening import game_screen
from cardtable.ui.play.part import Part
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.canvas import CanvasWidget

_BROKEN = "The computer can't set a puzzle just now"
_RECENT = 100
"""How many of the latest games are searched for a win that was thrown away."""


def puzzle_screen(puzzle: Puzzle, player: str) -> GameScreen[Any]:
    """Its table keeps nothing, so puzzles stay out of the history and the standings."""
    match = load(puzzle.record)
    seats = [Seat("Computer"), Seat("Computer")]
    seats[puzzle.seat] = Seat(player)
    # Both are people to the table, so that the panel can choose the defence.
    match.header = match.header._replace(seats=tuple(seats))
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


class PuzzlePanel(Part, CanvasWidget):
    BINDINGS = [
        Binding("enter", "go_on", show=False),
        Binding("r,u", "again", tooltip="Try again"),
        Binding("n", "another", "Another", tooltip="Another puzzle"),
        Binding("y", "own", "Missed wins", tooltip="A win that you threw away"),
    ]
    has_result = True
    note = "A puzzle: both hands are open, and you can go out first whatever the computer does."

    def __init__(self, puzzle: Puzzle, table: Table) -> None:
        super().__init__()
        self._puzzle = puzzle
        self._table = table
        self._before = puzzle
        """As it stood at the solver's latest turn."""
        self._step = len(table.match.played)
        self._thinking = False
        self._refuted = ""

    @cached_property
    def _game(self) -> GameScreen[Any]:
        return self.query_ancestor(GameScreen)

    def amend(self, scene: Scene[Any]) -> Scene[Any]:
        game = self._game
        match = self._table.match
        game.heading = self._puzzle.title
        if len(match.played) > self._step and not (self._thinking or self._refuted):
            self._thinking = True
            self._answer()
        self.redraw()
        hands = tuple(match.sight_at(game.step, seat).view.hand for seat in (0, 1))
        scene = scene._replace(hands=hands, folded=False, buttons=(), new_cards=())
        if self._thinking or self._refuted:
            scene = scene._replace(sight=scene.sight._replace(moves=()), to_act=False)
        verdict = (self._refuted, "warn bold") if self._refuted else ("Solved!", "title bold")
        return scene._replace(prompt=scene.prompt or verdict) if self._ended else scene

    @work
    async def _answer(self) -> None:
        match = self._table.match
        loop = asyncio.get_running_loop()
        move = match.played[self._step].move
        try:
            moves, self._refuted = await loop.run_in_executor(
                self.app.pool, puzzles.reply, self._before.record, move
            )
        except BrokenExecutor:
            moves = ()
            self._refuted = "The computer can't answer just now"
        for seat, move in moves:
            self._table.play(seat, move)
        if not self._refuted:
            self._before = self._puzzle._replace(record=match.to_text())
        self._step = len(match.played)
        self._thinking = False
        self._game.follow()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1

    @property
    def _ended(self) -> bool:
        return bool(self._refuted) or self._game.over

    def draw(self, board: Board) -> None:
        if not self._ended:
            board.centre(board.area, 0, "Go out first, whatever they do", "title bold")
            return
        first = Action("go_on")
        buttons = [Button("Another", first)]
        if self._refuted:
            buttons = [Button("Try again", first), Button("Another (n)", Action("another"))]
        own = Button("Missed wins (y)", Action("own"))
        button_row(board, board.area, 0, [*buttons, own], first)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "go_on" or self._ended

    def label_for(self, binding: Binding) -> str:
        return "" if self._ended else binding.description

    def action_go_on(self) -> None:
        self.action_again() if self._refuted else self.action_another()

    def action_again(self) -> None:
        """After a wrong move, from just before it."""
        self._show(self._before if self._refuted else self._puzzle)

    def action_another(self) -> None:
        self._find(own=False)

    def action_own(self) -> None:
        self._game.say("Looking through your games…", "dim", None)
        self._find(own=True)

    @work(exclusive=True, group="find")
    async def _find(self, own: bool) -> None:
        try:
            found = await (self._own() if own else find_puzzle(self.app.pool, new_seed()[:6]))
        except BrokenExecutor:
            self._game.action_say(_BROKEN)
            return
        if found is None:
            self._game.say("No forced win was thrown away in your recent games", "text")
        elif self._game.is_active:
            self._show(found)

    async def _own(self) -> Puzzle | None:
        games = await asyncio.to_thread(_own_games, self.app.home.saves, self._puzzle.file)
        for file, seats in games:
            with suppress(OSError, Refusal):  # The history reports a damaged record.
                record = await asyncio.to_thread(Path(file).read_bytes)
                if found := await in_spare_time(self.app.pool, puzzles.thrown_away, record, seats):
                    return found._replace(file=file)
        return None

    def _show(self, puzzle: Puzzle) -> None:
        self.app.switch_screen(puzzle_screen(puzzle, self.app.player))


async def find_puzzle(pool: Executor | None, seed: str) -> Puzzle:
    return await asyncio.get_running_loop().run_in_executor(pool, puzzles.from_seed, seed)


async def open_todays(app: BaseApp) -> None:
    asking = app.screen
    try:
        puzzle = await find_puzzle(app.pool, puzzles.today())
    except BrokenExecutor:
        app.notify(_BROKEN)
        return
    if asking.is_active:
        app.push_screen(puzzle_screen(puzzle, app.player))
