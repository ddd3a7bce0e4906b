"""The part that guides a first game: one sentence at a time, pointing at the move to make."""

from concurrent.futures import Executor
from typing import Any

from cardtable.coach.lessons import Lesson
from cardtable.engine.match import Match
from cardtable.table.access import SeatAccess
from cardtable.table.table import Keeper, Table
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.play.opening import game_screen
from cardtable.ui.play.part import Part
from cardtable.ui.play.screen import GameScreen


def lesson_screen(lesson: Lesson, save: Keeper, pool: Executor | None) -> GameScreen[Any]:
    def keep(match: Match) -> None:
        """A lesson stays out of the standings, but its rematch is an ordinary game."""
        if match is not lesson.match:
            save(match)

    table = Table(lesson.match, keep, hints=False, pool=pool, script=lesson.reply)
    return game_screen(SeatAccess(table), Guide(lesson))


class Guide(Part):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self._lesson = lesson
        self.display = False
        self._pointed = -1

    @property
    def _game(self) -> GameScreen[Any]:
        return self.query_ancestor(GameScreen)

    def _reached(self) -> int:
        """The number of the step to teach. In a rematch, that is past even the ending."""
        if self._game.access.deal_number:
            return len(self._lesson.steps) + 1
        return self._lesson.reached(self._game.step)

    def catch_up(self, scene: Scene[Any]) -> None:
        game = self._game
        steps = self._lesson.steps
        at = self._reached()
        game.heading = f"Learn {game.rules.title} {at + 1}/{len(steps)}" if at < len(steps) else ""
        if at < len(steps) and at != self._pointed and steps[at].move in scene.sight.moves:
            self._pointed = at
            game.table.call_later(game.table.point_at, steps[at].move)

    def amend(self, scene: Scene[Any]) -> Scene[Any]:
        steps = self._lesson.steps
        at = self._reached()
        if at <= len(steps):
            scene = scene._replace(variants=())
        if at == len(steps) and scene.to_act and not scene.prompt:
            return scene._replace(prompt=(self._lesson.ending, "accent bold"))
        if at >= len(steps) or steps[at].move not in scene.sight.moves:
            return scene
        say, move = steps[at]
        return scene._replace(
            sight=scene.sight._replace(moves=(move,)),
            prompt=scene.prompt or (say, "accent bold"),
            labels={move.place or move.card or move: f"▼ {move.place}" if move.place else " ▼ "},
        )
