"""Stepping back and forth through a game."""

import shlex
from collections.abc import Sequence

from textual import events
from textual.geometry import Region

from cardtable import manual
from cardtable.engine.cards import faces
from cardtable.engine.result import headline
from cardtable.table.replay import Replay
from cardtable.ui.drawing.bars import key_bar
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action, Key
from cardtable.ui.drawing.columns import clip, flow, width
from cardtable.ui.felt import ARROWS, bind
from cardtable.ui.games import scene_for
from cardtable.ui.games.holding import HandScene
from cardtable.ui.play.stage import Stage


class ReplayScreen(Stage):
    BINDINGS = [
        *ARROWS,
        bind("enter", "arrow(1, 0)"),
        bind("home", "end(-1)"),
        bind("end", "end(1)"),
        bind("space,h,H", "show_or_hide"),
    ]

    def __init__(self, replay: Replay) -> None:
        super().__init__(replay.rules)
        self.replay = replay
        self.step = 0
        self.open = False
        self.scene = scene_for(self.rules.name())(replay.names, replay.sight(0))

    def help_text(self) -> str:
        return manual.page(self.rules.name())

    def key_help(self) -> Sequence[tuple[str, str]]:
        return ("← →", "A move back or on"), ("↑ ↓", "Ten moves"), ("Home, End", "To either end")

    async def passes_on(self, key: events.Key) -> bool:
        self.end_animation()
        return await super().passes_on(key)

    def draw(self, board: Board) -> None:
        replay, scene = self.replay, self.scene
        secrets = self._secrets(self.main_area(board)) if self.open else []
        areas = self.draw_scene(board, max(1, len(secrets)), "Replay of ")
        now = scene.awaited()
        if scene.sight.outcome:
            now = headline(scene.sight.outcome, scene.names)
        elif self.step == replay.steps:
            now = "unfinished"
        where = f"Move {self.step} of {replay.steps}: {now}"
        board.centre(areas.prompt, areas.prompt.y, where, "accent bold")
        left = areas.controls.x + (areas.controls.width - max(map(width, ["", *secrets]))) // 2
        for y, line in enumerate(secrets, areas.controls.y):
            board.prose(left, y, line)
        if not secrets:
            self._draw_progress(board, areas.controls)

        what = "hands and seed" if self.rules.hidden_hands else "seed"
        toggle = Key("Space", f"{'Hide' if self.open else 'Show'} {what}", Action("show_or_hide"))
        keys = [
            Key("←", "Prev", Action("arrow(-1, 0)")),
            Key("→", "Next", Action("arrow(1, 0)")),
            Key("Home", "Deal", Action("end(-1)")),
            Key("End", "Last", Action("end(1)")),
        ]
        key_bar(board, keys + [toggle] * replay.tells_all + [Key("Esc", "Back", Action("back"))])

    def _draw_progress(self, board: Board, area: Region) -> None:
        track, steps = area.shrink((0, 10, 0, 10)), self.replay.steps
        board.text(track.x, track.y, "─" * track.width, "line")
        done = (track.width - 1) * self.step // max(1, steps)
        board.text(track.x, track.y, "━" * done + "●", "accent")
        for x in range(track.width):
            step = round(steps * x / (track.width - 1))
            board.target(Region(track.x + x, track.y, 1, 1), Action(f"go({step})"))

    def _secrets(self, area: Region) -> list[str]:
        scene, lines = self.scene, []
        if isinstance(scene, HandScene):
            named = min(12, max(map(width, scene.names)))
            for seat, name in enumerate(scene.names):
                view = self.replay.sight(self.step, seat).view
                cards = faces(sorted(view.hand, key=scene.order)).split() or ["no cards"]
                label = clip(name, named)
                for line in flow(cards, area.width - named - 4):
                    lines.append(f"{label}{' ' * (named - width(label))}  {line}")
                    label = ""
        seed = (
            f"--seed {shlex.quote(str(self.replay.seed))}"
            + " (and a stacked deck)" * self.replay.stacked
        )
        return [*lines, *flow(f"To play this deal: {seed}".split(" "), area.width - 2)[:2]]

    def action_arrow(self, across: int, down: int) -> None:
        step, way = self.step + across + 10 * down, across or down
        # Moves that show nothing, such as the first of two flips, are stepped over.
        while 0 < step < self.replay.steps and not self.scene.notable(self.replay.sight(step)):
            step += way
        self.action_go(step)

    def action_end(self, way: int) -> None:
        self.action_go(self.replay.steps * way)

    def action_go(self, step: int) -> None:
        before, self.step = self.still(), max(0, min(step, self.replay.steps))
        self.scene.show(self.replay.sight(self.step))
        self.animate_from(before)

    def action_show_or_hide(self) -> None:
        self.open = self.replay.tells_all and not self.open
        self.redraw()
