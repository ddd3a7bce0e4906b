"""The part that makes a replay a review: the coach's verdicts, and what can be done about them."""

from typing import Any

from textual import getters, work
from textual.app import ComposeResult
from textual.binding import Binding

from cardtable.coach import branches
from cardtable.coach.background import CoachFailed, review_in
from cardtable.coach.judge import Scope
from cardtable.coach.reviews import Mistake, Remark, Review, check
from cardtable.coach.words import cost
from cardtable.engine.moves import Move
from cardtable.engine.refusal import Refusal
from cardtable.engine.text import counted, listed
from cardtable.table.replay import Replay
from cardtable.ui.base import BaseApp
from cardtable.ui.drawing.bars import is_phone
from cardtable.ui.drawing.columns import flow
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.messages import Play
from cardtable.ui.play.part import Part
from cardtable.ui.play.replay import SHORT, ReplayBar, replay_screen
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.controls import ButtonRow, Caption


def review_screen(replay: Replay, seat: int) -> GameScreen[Any]:
    check(replay.match)
    if not replay.tells_all:
        raise Refusal("A review shows the hands, so it is only for those who played")
    bar = ReplayBar(replay, seat, "Review")
    return replay_screen(bar, ReviewPanel(bar))


class ReviewPanel(Part):
    DEFAULT_CSS = """
    ReviewPanel {
        align-horizontal: center;
        Caption, ButtonRow { max-width: 122; }
        ButtonRow { min-height: 1; max-height: 1; }
        &.tall ButtonRow { min-height: 3; max-height: 3; }
    }
    """
    BINDINGS = [
        Binding("down,n", "remark(1)", key_display="↑↓", tooltip="Next mistake or suggestion"),
        Binding("up", "remark(-1)"),
        Binding("w", "line", tooltip="Show the win"),
        Binding("p", "play_on", tooltip="Play from here"),
    ]
    app = getters.app(BaseApp)

    def __init__(self, bar: ReplayBar) -> None:
        super().__init__()
        self._bar = bar
        self._known: dict[int, Review] = {}
        """The reviews that are worked out, by seat."""
        self._match = bar.replay.match
        self._seat: int | None = None
        self._done = 0
        self._failed = False
        self._caption = Caption()
        self._buttons = ButtonRow(owner=self, has_cursor=False)

    def compose(self) -> ComposeResult:
        yield self._caption
        yield self._buttons

    def on_resize(self) -> None:
        self._show()

    @property
    def _scope(self) -> Scope:
        """Until this seat's review is ready, another's keeps the plot in its place."""
        review = self._review or next(iter(self._known.values()), None)
        return review.scope if review else Scope()

    @property
    def note(self) -> str:  # type: ignore[override]
        return f"{self._scope.note}." if self._scope.note else ""

    @property
    def _review(self) -> Review | None:
        return self._known.get(self._bar.seat)

    @property
    def _studied(self) -> bool:
        return self._review is not None or self._failed

    @property
    def _remarks(self) -> list[Remark]:
        return self._review.remarks if self._review else []

    @property
    def _here(self) -> Remark | None:
        """On the move that is about to be made."""
        number = self._bar.game.step + 1
        return next((remark for remark in self._remarks if remark.number == number), None)

    @property
    def _thrown_away(self) -> Mistake | None:
        """The mistake here, if there is a forced line to show for it."""
        remark = self._here
        return remark if isinstance(remark, Mistake) and remark.line else None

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
        except CoachFailed:
            self._failed = True
        game.update()
        if self._remarks and game.step == step:  # Else the player has begun to look round.
            game.go_to(self._remarks[0].number - 1)

    def _progress(self, done: int) -> None:
        self._done = done
        self._show()

    def catch_up(self, scene: Scene[Any]) -> None:
        bar = self._bar
        review = self._review
        if bar.seat != self._seat:
            self._seat = bar.seat
            self._study(bar.seat)
        marks = [each.number - 1 for each in self._remarks]
        bar.plot(self._scope.plotted, review.heights if review else (), marks)
        self._show()

    def amend(self, scene: Scene[Any]) -> Scene[Any]:
        remark = self._here
        if not remark:
            opening = self._studied and self._short and not self._bar.game.step
            return scene._replace(prompt=(self._summary(), "text")) if opening else scene
        prompt = (remark.why, "text bold") if self._short else self._verdict(remark)
        return scene._replace(labels=self._labels(remark), prompt=prompt)

    def _verdict(self, remark: Remark) -> tuple[str, str]:
        """The words, and their ink."""
        replay = self._bar.replay
        when = f"Move {remark.number} of {replay.steps}"
        if isinstance(remark, Mistake):
            return f"{when}: {cost(remark).lower()}", "warn bold"
        words = replay.rules.words(replay.sight(remark.number - 1, remark.seat), replay.names)
        return f"{when}: the coach would {words.move(remark.better)}", "accent bold"

    def _labels(self, remark: Remark) -> dict[Any, str]:
        # Places on a narrow table lie too close for two words.
        crowded = remark.move.place and self.app.size.width < NARROW
        played = [] if crowded else self._parts(remark.move)
        better = "best" if isinstance(remark, Mistake) else "try"
        return dict.fromkeys(played, "played") | dict.fromkeys(self._parts(remark.better), better)

    @property
    def _short(self) -> bool:
        """The words then take the place of the table's prompt."""
        return self.app.size.height < SHORT

    @property
    def _columns(self) -> int:
        return self.size.width or self.app.size.width

    def _parts(self, move: Move) -> list[Any]:
        """What stands for a move on the table."""
        return [move.place] if move.place else [*self._bar.replay.rules.from_hand(move)]

    def _summary(self) -> str:
        if self._failed:
            return "The coach can't look at this game just now."
        if not self._scope.judges:
            return self.note
        if self._review and self._remarks:
            counts = {
                "costly move": len(self._review.mistakes),
                "suggestion": len(self._review.suggestions),
            }
            found = listed(counted(count, kind) for kind, count in counts.items() if count)
            return f"{found}, at ▲. {self.note}".strip()
        reason = self.note or "Luck and the others decide games too."
        return f"The coach found no better move. {reason}"

    def _show(self) -> None:
        window = self.app.size
        self.set_class(is_phone(window) or window.height >= 36, "tall")
        self._caption.styles.height = self._caption_rows()
        self._buttons.show(self._offers() if self._studied else [])
        if not self._studied:
            done = 20 * self._done // (self._bar.replay.steps + 1)
            self._caption.say(f"Reviewing {'█' * done}{'░' * (20 - done)} Esc stops", "text")
        elif remark := self._here:
            self._caption.say(remark.why, "text")
        else:
            self._caption.say(self._summary())

    def _caption_rows(self) -> int:
        """The same at every step, so that the table keeps still."""
        if not self._studied:
            return 1
        if self._short:
            return 0
        columns = min(120, self._columns - 2)
        said = [self._summary(), *[each.why for each in self._remarks]]
        return max(len(flow(words.split(), columns)) for words in said)

    def _offers(self) -> list[tuple[str, str]]:
        narrow = self._columns < NARROW
        offers = []
        if mistake := self._thrown_away:
            label = mistake.forced.capitalize() if narrow else f"Show the {mistake.forced}"
            offers.append((f"{label} (w)", "line"))
        if self.check_action("play_on", ()):
            offers.append(("Play on (p)" if narrow else "Play from here (p)", "play_on"))
        if any(remark is not self._here for remark in self._remarks):
            offers.append(("Tip (n)" if narrow else "Next tip (n)", "remark(1)"))
        return offers

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "play_on":
            return self._bar.game.step < self._bar.replay.steps
        if action == "line":
            return self._thrown_away is not None
        return bool(self._remarks)

    def action_remark(self, by: int) -> None:
        """To the next in the order of the game, or the one before, and round."""
        steps = sorted(each.number - 1 for each in self._remarks)
        now = self._bar.game.step
        if by > 0:
            step = min((step for step in steps if step > now), default=steps[0])
        else:
            step = max((step for step in steps if step < now), default=steps[-1])
        self._bar.action_go(step)

    def action_line(self) -> None:
        if mistake := self._thrown_away:
            line = Replay(branches.better_line(self._match, mistake), tells_all=True)
            bar = ReplayBar(line, mistake.seat, f"The {mistake.forced}", mistake.number - 1)
            self.app.push_screen(replay_screen(bar))

    def action_play_on(self) -> None:
        bar = self._bar
        self.post_message(
            Play(branches.play_on(self._match, bar.game.step, bar.seat, self.app.player))
        )
