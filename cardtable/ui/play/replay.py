"""The part that steps a game's screen back and forth through a record, along a plot."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.timer import Timer

from cardtable.engine.result import headline
from cardtable.table.access import SeatAccess
from cardtable.table.replay import Replay
from cardtable.table.table import Table
from cardtable.ui.drawing import plot
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.columns import clip
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.play.opening import game_screen
from cardtable.ui.play.part import Part
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.canvas import CanvasWidget

SHORT = 24
"""Under this many rows, a review leaves all that it can to the table."""


class ReplayBar(Part, CanvasWidget):
    BINDINGS = [
        Binding("left", "step(-1)", "Prev", key_display="←", tooltip="A move back"),
        Binding("right,enter", "step(1)", "Next", key_display="→", tooltip="A move on"),
        Binding("up", "step(-10)", key_display="↑↓", tooltip="Ten moves"),
        Binding("down", "step(10)"),
        Binding("home", "go(0)", key_display="Home", tooltip="To the deal"),
        Binding("end", "go(999999)", key_display="End", tooltip="To the end"),
        Binding("tab", "player", "Player", key_display="Tab", tooltip="Another player's side"),
    ]

    def __init__(
        self, replay: Replay, seat: int = 0, title: str = "Replay", run_from: int | None = None
    ) -> None:
        """`seat` is whose side it is seen from. With `run_from`, it plays on from that step."""
        super().__init__()
        self.replay = replay
        self.seat = seat
        self._title = title
        self._run_from = run_from
        self._timer: Timer | None = None
        self._plotted = ""
        self._heights: Sequence[float] = ()
        self._marks: Collection[int] = ()

    @cached_property
    def game(self) -> GameScreen[Any]:
        return self.query_ancestor(GameScreen)

    def plot(self, what: str, heights: Sequence[float] = (), marks: Collection[int] = ()) -> None:
        """One height from 0 to 1 for each step, and the steps to point out."""
        if bool(what) != bool(self._plotted):
            self.refresh(layout=True)
        self._plotted = what
        self._heights = heights
        self._marks = marks
        self.redraw()

    def on_mount(self) -> None:
        if self._run_from is not None:
            self.game.playback.jump(self._run_from)
            self._timer = self.set_interval(max(0.7, 1.1 * self.app.pace), self._run_on)

    def _run_on(self) -> None:
        if self.game.step == self.replay.steps:
            self._stop()
        elif self.game.is_active:
            self.action_step(1)

    def _stop(self) -> None:
        if self._timer:
            self._timer.stop()

    def filter_input(self, event: events.Key | events.MouseDown) -> bool:
        self._stop()
        return True

    def catch_up(self, scene: Scene[Any]) -> None:
        replay = self.replay
        side = [clip(replay.names[self.seat], 16)] if self.check_action("player", ()) else []
        self.game.heading = " · ".join([self._title, *side, replay.rules.title])
        self.redraw()

    def amend(self, scene: Scene[Any]) -> Scene[Any]:
        game = self.game
        replay = self.replay
        step = game.step
        words = f"Move {step + 1} of {replay.steps}: {game.table.words.awaited()}"
        if outcome := scene.sight.outcome:
            words = headline(outcome, game.table.names)
        elif step == replay.steps:
            words = f"Unfinished after {step} moves"
        if self._shows_hands:
            sights = [replay.sight(step, seat) for seat in range(len(scene.seats))]
            hands = tuple(sight.view.hand for sight in sights)
            scene = scene._replace(
                sight=sights[self.seat], holder=self.seat, hands=hands, looking_back=True
            )
        return scene._replace(prompt=(words, "text bold"))

    @property
    def _shows_hands(self) -> bool:
        return self.replay.tells_all and self.replay.rules.hidden_hands

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        roomy = self._plotted and viewport.height >= SHORT
        return min(8, (viewport.height - 12) // 4) if roomy else 1

    def draw(self, board: Board) -> None:
        gap = 1 if board.area.height > 4 else 0
        area = board.area.shrink((gap, 1, 0, 1))
        steps = self.replay.steps
        if self._plotted:
            area = plot.scale(board, area, self._plotted)
        at = plot.Axis(area, steps)
        plot.track(board, at, self.game.step)
        if self._plotted:
            plot.bars(board, at, self._heights, self.game.step)
        plot.marks(board, at, self.game.step, self._marks)
        for x in area.column_range:
            # A mark is three cells wide to a finger.
            near = [mark for mark in self._marks if abs(at.column(mark) - x) <= 1]
            step = min(near, key=lambda mark: abs(at.column(mark) - x), default=at.step(x))
            board.target(Region(x, area.y, 1, area.height), Action(f"go({step})"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        two_sides = len(self.replay.names) > 1 and (self._shows_hands or bool(self._plotted))
        return action != "player" or two_sides

    def action_step(self, by: int) -> None:
        step = self.game.step + by
        replay = self.replay
        # Moves that show nothing, such as the first of two flips, are stepped over.
        while 0 < step < replay.steps and not self.game.notable(replay.sight(step)):
            if step in self._marks:
                break
            step += 1 if by > 0 else -1
        self.action_go(step)

    def action_go(self, step: int) -> None:
        self.game.go_to(max(0, min(step, self.replay.steps)))

    def action_player(self) -> None:
        self.seat = (self.seat + 1) % len(self.replay.names)
        self.game.update()


def replay_screen(bar: ReplayBar, *parts: Part) -> GameScreen[Any]:
    return game_screen(SeatAccess(Table(bar.replay.match), ()), bar, *parts, live=False)
