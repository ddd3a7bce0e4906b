"""The part that makes a replay a review: the coach's verdicts, and what can be done about them."""

from concurrent.futures import BrokenExecutor
from typing import Any

from textual import work
from textual.binding import Binding
from textual.geometry import Size

from cardtable.coach import branches
from cardtable.coach.background import review_in
from cardtable.coach.judge import Scope
from cardtable.coach.reviews import Mistake, Review, check
from cardtable.coach.words import cost
from cardtable.engine.moves import Move
from cardtable.engine.refusal import Refusal
from cardtable.engine.text import counted
from cardtable.table.replay import Replay
from cardtable.ui.drawing.bars import Button, button_row
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.columns import flow
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.messages import Play
from cardtable.ui.play.part import Part
from cardtable.ui.play.replay import SHORT, ReplayBar, replay_screen
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.canvas import CanvasWidget


def review_screen(replay: Replay, seat: int, known: dict[int, Review]) -> GameScreen[Any]:
    check(replay.match)
    if not replay.tells_all:
        raise Refusal("A review shows the hands, so it is only for those who played")
    bar = ReplayBar(replay, seat, "Review")
    return replay_screen(bar, ReviewPanel(bar, known))


class ReviewPanel(Part, CanvasWidget):
    BINDINGS = [
        Binding("down,n", "mistake(1)", key_display="↑↓", tooltip="Next mistake"),
        Binding("up", "mistake(-1)"),
        Binding("w", "line", tooltip="Show the win"),
        Binding("p", "play_on", tooltip="Play from here"),
    ]

    def __init__(self, bar: ReplayBar, known: dict[int, Review]) -> None:
        """`known` has the reviews that are already worked out, by seat."""
        super().__init__()
        self._bar = bar
        self._known = known
        self._match = bar.replay.match
        self._seat: int | None = None
        self._done = 0
        self._failed = False

    @property
    def _scope(self) -> Scope:
        return next((review.scope for review in self._known.values()), Scope())

    @property
    def note(self) -> str:  # type: ignore[override]
        return self._scope.note and f"{self._scope.note}."

    @property
    def _review(self) -> Review | None:
        return self._known.get(self._bar.seat)

    @property
    def _mistakes(self) -> list[Mistake]:
        return self._review.mistakes if self._review else []

    @property
    def _here(self) -> Mistake | None:
        """The mistake that is about to be made."""
        return next((m for m in self._mistakes if m.number == self._bar.game.step + 1), None)

    @work(exclusive=True)
    async def _study(self, seat: int) -> None:
        game = self._bar.game
        step = self._bar.game.step
        self._done = 0
        self._failed = False
        try:
            if seat not in self._known:
                self._known[seat] = await review_in(
                    self.app.pool, self._match, seat, self._progress
                )
        except BrokenExecutor:
            self._failed = True
        self.refresh(layout=True)
        game.update()
        if self._mistakes and game.step == step:  # Else the player has begun to look round.
            game.go_to(self._mistakes[0].number - 1)

    def _progress(self, done: int) -> None:
        self._done = done
        self.redraw()

    def amend(self, scene: Scene[Any]) -> Scene[Any]:
        bar = self._bar
        review = self._review
        mistake = self._here
        if bar.seat != self._seat:
            self._seat = bar.seat
            self._study(bar.seat)
        marks = [each.number - 1 for each in self._mistakes]
        bar.plot(self._scope.plotted, review.heights if review else (), marks)
        self.redraw()
        if not mistake:
            opening = review and self._short and not bar.game.step
            return scene._replace(prompt=(self._summary(), "text")) if opening else scene
        # Places on a narrow table lie too close for two words.
        crowded = mistake.move.place and self.app.size.width < NARROW
        labels = dict.fromkeys([] if crowded else self._parts(mistake.move), "played")
        labels |= dict.fromkeys(self._parts(mistake.better), "best")
        words = f"Move {mistake.number} of {bar.replay.steps}: {cost(mistake).lower()}"
        prompt = (mistake.why, "text bold") if self._short else (words, "warn bold")
        return scene._replace(labels=labels, prompt=prompt)

    @property
    def _short(self) -> bool:
        """The words then take the place of the table's prompt."""
        return self.app.size.height < SHORT

    def _parts(self, move: Move) -> list[Any]:
        """What stands for a move on the table."""
        return [move.place] if move.place else [*self._bar.replay.rules.from_hand(move)]

    def _summary(self) -> str:
        if self._failed:
            return "The coach can't look at this game just now."
        if not self._scope.judges:
            return self.note
        if self._mistakes:
            return f"{counted(len(self._mistakes), 'costly move')}, at ▲. {self.note}".strip()
        return f"No costly move found. {self.note or 'Luck and the others move the plot too.'}"

    def _lines(self, words: str, columns: int) -> list[str]:
        return [] if self._short else flow(words.split(), min(120, columns - 2))

    def _buttons(self) -> list[Button]:
        narrow = self.outer_size.width < NARROW
        mistake = self._here
        buttons = []
        if mistake and mistake.line:
            label = f"The {mistake.forced}" if narrow else f"Show the {mistake.forced} (w)"
            buttons.append(Button(label, Action("line")))
        if self.check_action("play_on", ()):
            buttons.append(Button("Play on" if narrow else "Play from here (p)", Action("play_on")))
        if self._mistakes and self._mistakes != [mistake]:
            buttons.append(
                Button("Mistake" if narrow else "Next mistake (n)", Action("mistake(1)"))
            )
        return buttons

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """The same at every step, so that the table keeps still."""
        said = [self._summary(), *[each.why for each in self._mistakes]]
        return 1 + max(len(self._lines(words, width)) for words in said)

    def draw(self, board: Board) -> None:
        area = board.area
        mistake = self._here
        if not (self._review or self._failed):
            done = 20 * self._done // (self._bar.replay.steps + 1)
            board.centre(area, 0, f"Reviewing {'█' * done}{'░' * (20 - done)} Esc stops")
            return
        words = mistake.why if mistake else self._summary()
        for y, line in enumerate(self._lines(words, area.width)):
            board.centre(area, y, line, "text" if mistake else "dim")
        button_row(board, area, area.bottom - 1, self._buttons())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "play_on":
            return self._bar.game.step < self._bar.replay.steps
        return bool(self._here and self._here.line) if action == "line" else bool(self._mistakes)

    def action_mistake(self, by: int) -> None:
        """In the order of the game, and round."""
        steps = sorted(each.number - 1 for each in self._mistakes)[::by]
        now = self._bar.game.step
        self._bar.action_go(next((step for step in steps if by * step > by * now), steps[0]))

    def action_line(self) -> None:
        if mistake := self._here:
            line = Replay(branches.better_line(self._match, mistake), tells_all=True)
            bar = ReplayBar(line, mistake.seat, f"The {mistake.forced}", mistake.number - 1)
            self.app.push_screen(replay_screen(bar))

    def action_play_on(self) -> None:
        bar = self._bar
        self.post_message(
            Play(branches.play_on(self._match, bar.game.step, bar.seat, self.app.player))
        )
