"""A screen that shows a scene, and animates it from one Sight to the next."""

from collections.abc import Hashable, Mapping, Sequence
from time import monotonic
from typing import Any

from textual import events
from textual.geometry import Region
from textual.timer import Timer

from cardtable.engine.options import variants
from cardtable.engine.reading import Rules
from cardtable.ui.drawing import confetti
from cardtable.ui.drawing.bars import title_bar
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.motion import Motion
from cardtable.ui.felt import Felt
from cardtable.ui.games.scene import Scene
from cardtable.ui.play import layout
from cardtable.ui.terminal.link import FRAME


class Stage(Felt):
    scene: Scene[Any]

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules = rules
        self._motion: Motion | None = None
        self._frames: Timer | None = None
        self._began = 0.0
        self._party = False
        self.message: tuple[str, str] | None = None
        self._unsay: Timer | None = None

    def say(self, message: str, ink: str, seconds: float | None = 4) -> None:
        """In the prompt's place, until the next key or move, or for this long."""
        self.message = (message, ink) if message else None
        if self._unsay:
            self._unsay.stop()
        self._unsay = self.set_timer(seconds, lambda: self.say("", "", None)) if seconds else None
        self.redraw()

    def key_help(self) -> Sequence[tuple[str, str]]:
        """For the panel beside a large table."""
        return self.scene.key_help

    def main_area(self, board: Board) -> Region:
        return layout.body(board.area, self.scene)[0]

    def draw_scene(self, board: Board, below: int, title: str = "") -> layout.Areas:
        """The title bar, the table and the log, leaving `below` rows under the prompt."""
        scene, (main, side) = self.scene, layout.body(board.area, self.scene)
        areas = layout.arrange(main, side, scene, below)
        in_force = variants(self.rules.declared, scene.sight.options, len(scene.names))
        title_bar(board, title + self.rules.title, in_force, scene.status())
        scene.draw_table(board, areas.table)
        if side:
            layout.side_panels(board, side, scene.story(), self.key_help())
        else:
            layout.log_lines(board, areas.log, scene.story())
        return areas

    def still(self) -> Board:
        """The picture with every card at rest."""
        return super().picture()

    @property
    def may_animate(self) -> bool:
        app = self.table_app
        return bool(app.pace) and self.is_active and not self.cramped and app.link.animates()

    def animate_from(self, before: Board | None, *, party: bool = False) -> None:
        """Move the cards from where they were to where they are now. None deals them."""
        self._stop()
        after = self.still()
        if self.may_animate:
            motion = Motion(before, after)
            if motion.length or party:
                self._motion, self._party, self._began = motion, party, monotonic()
                self._frames = self.set_interval(FRAME, self._next_frame)
                after = self.picture()
        self.put_up(after)

    def end_animation(self) -> None:
        if self._motion:
            self._stop()
            self.redraw()

    def picture(self, moving: Mapping[Hashable, Sprite | None] | None = None) -> Board:
        if self._motion is None:
            return self.still()
        time = self._time()
        moving, aloft = self._motion.at(time)
        board = super().picture(moving)
        for sprite in aloft:
            board.stamp(sprite)
        if self._party:
            confetti.draw(board, time)
        return board

    def on_resize(self, event: events.Resize) -> None:
        if self.canvas.area.size != event.size:
            self.end_animation()

    def _time(self) -> float:
        return (monotonic() - self._began) / (self.table_app.pace or 1e-9)

    def _next_frame(self) -> None:
        if self._motion and self._time() >= max(self._motion.length, confetti.LENGTH * self._party):
            self.end_animation()
        elif self.table_app.link.has_room():
            self.redraw()

    def _stop(self) -> None:
        if self._frames:
            self._frames.stop()
        self._motion = self._frames = None
