"""The part that steps a game's screen back and forth through a record."""

from functools import cached_property
from typing import Any

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtable.engine.result import headline
from cardtable.table.replay import Replay
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.canvas import CanvasWidget


class ReplayBar(CanvasWidget):
    BINDINGS = [
        Binding("left", "step(-1)", "Prev", key_display="←", tooltip="A move back"),
        Binding("right,enter", "step(1)", "Next", key_display="→", tooltip="A move on"),
        Binding("up", "step(-10)", key_display="↑↓", tooltip="Ten moves"),
        Binding("down", "step(10)"),
        Binding("home", "go(0)", key_display="Home", tooltip="To the deal"),
        Binding("end", "go(999999)", key_display="End", tooltip="To the end"),
        Binding("space,h", "hands", "Show hands", key_display="Space"),
    ]

    def __init__(self, replay: Replay) -> None:
        super().__init__(classes="part")
        self.replay, self.open = replay, False

    @cached_property
    def game(self) -> GameScreen[Any]:
        return self.query_ancestor(GameScreen)

    def amend(self, scene: Scene[Any]) -> Scene[Any]:
        game, replay, step = self.game, self.replay, self.game.step
        game.heading = f"Replay of {replay.rules.title}"
        now = "unfinished" if step == replay.steps else game.table.awaited()
        if scene.sight.outcome:
            now = headline(scene.sight.outcome, game.table.names)
        if self.open:
            hands = [replay.sight(step, seat).view.hand for seat in range(len(scene.seats))]
            scene = scene._replace(hands=tuple(hands))
        self.redraw()
        return scene._replace(prompt=(f"Move {step} of {replay.steps}: {now}", "text bold"))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1

    def draw(self, board: Board) -> None:
        margin = board.area.width // 8
        track, steps = board.area.shrink((0, margin, 0, margin)), self.replay.steps
        done = (track.width - 1) * self.game.step // max(1, steps)
        board.text(track.x, 0, "─" * track.width, "line")
        board.text(track.x, 0, "━" * done + "●", "text")
        for x in range(track.width):
            step = round(steps * x / max(1, track.width - 1))
            board.target(Region(track.x + x, 0, 1, 1), Action(f"go({step})"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "hands" or (self.replay.tells_all and self.replay.rules.hidden_hands)

    def label_for(self, binding: Binding) -> str:
        return "Hide hands" if binding.action == "hands" and self.open else binding.description

    def action_step(self, by: int) -> None:
        step, replay = self.game.step + by, self.replay
        # Moves that show nothing, such as the first of two flips, are stepped over.
        while 0 < step < replay.steps and not self.game.notable(replay.sight(step)):
            step += 1 if by > 0 else -1
        self.action_go(step)

    def action_go(self, step: int) -> None:
        self.game.go_to(max(0, min(step, self.replay.steps)))

    def action_hands(self) -> None:
        self.open = not self.open
        self.game.update()
