"""The app: one terminal's stack of screens, its input and its notices."""

from collections.abc import Callable
from concurrent.futures import Executor
from time import monotonic
from typing import TYPE_CHECKING, Any

from textual import events
from textual.binding import Binding
from textual.driver import Driver
from textual.screen import Screen
from textual.timer import Timer

from cardtable.engine.match import Match
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import YOU
from cardtable.storage.home import Home
from cardtable.storage.saves import Save
from cardtable.table.replay import Replay
from cardtable.ui.base import BaseApp
from cardtable.ui.input import InputQueue
from cardtable.ui.messages import AnotherGame, Learn, Play, ShowReplay, ShowReview
from cardtable.ui.screens.picker import LAST_GAME, Picker
from cardtable.ui.terminal.capabilities import Capabilities
from cardtable.ui.widgets.page import Page

if TYPE_CHECKING:
    from cardtable.coach.lessons import Lesson

Opening = Callable[["CardTable"], Screen[Any]]


class CardTable(BaseApp):
    """Screens other than the picker are imported when first shown, to start quickly."""

    TITLE = "cardtable"
    CSS_PATH = __file__.removesuffix("py") + "tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    NOTIFICATION_TIMEOUT = 8
    BINDINGS = [
        Binding("ctrl+c", "quit", show=False, priority=True, key_display="Ctrl+C", tooltip="Quit"),
        Binding("ctrl+l", "repaint", show=False, priority=True),
    ]

    def __init__(
        self,
        home: Home,
        capabilities: Capabilities,
        opening: Opening | None = None,
        *,
        player: str = YOU,
        pool: Executor | None = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        super().__init__(home, capabilities, player, driver_class)
        self.pool = pool
        self.input = InputQueue(self, super().on_event)
        self._opening = opening
        self._noticed = 0.0
        self._notice_timer: Timer | None = None

    def get_default_screen(self) -> Screen[Any]:
        return Picker()

    def on_mount(self) -> None:
        self.home.tell = self.notify
        if self.home.settings.damage:
            self.notify(self.home.settings.damage)
        if self._opening:
            self.push_screen(self._opening(self))

    def on_ready(self) -> None:
        self.send(self.link.ping())

    def exit(self, *outcome: Any, **named: Any) -> None:
        """Textual takes the screens down before it unmounts the app, so input must stop now."""
        self.input.stop()
        super().exit(*outcome, **named)

    def on_unmount(self) -> None:
        self.input.stop()

    def on_cursor_position(self, event: events.CursorPosition) -> None:
        self.link.pong()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.input.put(event)
        else:
            await super().on_event(event)

    async def run_action(self, *action: Any, **where: Any) -> bool:
        """Every key and button comes through here, so any of them may be refused."""
        try:
            return await super().run_action(*action, **where)
        except Refusal as reason:
            self.notify(str(reason))
            return True

    def action_repaint(self) -> None:
        self.repaint()

    def notify(self, message: str, *, timeout: float | None = None, **_: Any) -> None:
        """On the screen's line for notices, where Textual's toast would cover the table.

        Safe from any thread, and the message is never markup.
        """
        self.call_later(self._put_up, message, timeout or self.NOTIFICATION_TIMEOUT)

    def clear_notifications(self) -> None:
        self.call_later(self._put_up, "", 0)

    def _put_up(self, message: str, seconds: float) -> None:
        if message and self.notice and message not in self.notice and monotonic() < self._noticed:
            # The first has had no time to be read.
            stop = "" if self.notice.endswith((".", "!", "?")) else "."
            message = f"{self.notice}{stop} {message}"
        self.notice = message
        self._noticed = monotonic() + 0.2
        if self._notice_timer:
            self._notice_timer.stop()
        self._notice_timer = self.set_timer(seconds, self.clear_notifications) if message else None
        if isinstance(self.screen, Page):
            self.screen.call_later(self.screen.show_notice)

    def on_play(self, play: Play) -> None:
        try:
            screen = self.seat(
                play.match,
                play.save,
                open_hands=play.open_hands,
                hints=play.hints,
                quick_passes=play.quick_passes,
            )
        except Refusal as reason:
            self.notify(str(reason))
            return
        self.home.settings.put(LAST_GAME, play.match.header.game)
        if play.replace:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def on_show_replay(self, message: ShowReplay) -> None:
        self.push_screen(self.replay(message.replay))

    def on_show_review(self, message: ShowReview) -> None:
        try:
            self.push_screen(self.review(message.replay, message.seat))
        except Refusal as reason:
            self.notify(str(reason))

    def on_show_puzzle(self) -> None:
        from cardtable.ui.play.puzzle import open_todays

        self.screen.run_worker(open_todays(self), group="puzzle", exclusive=True)

    def on_learn(self, message: Learn) -> None:
        from cardtable.coach.lessons import Lesson

        self.push_screen(self.teach(Lesson(message.game, self.player)))

    def teach(self, lesson: "Lesson") -> Screen[Any]:
        from cardtable.ui.play.lesson import lesson_screen

        return lesson_screen(lesson, Save(self.home.saves), self.pool)

    def on_another_game(self, message: AnotherGame) -> None:
        picker = self.screen_stack[0]
        if isinstance(picker, Picker):
            picker.another_game(message.seats)
            picker.pop_until_active()

    def seat(self, match: Match, save: Save | None = None, **choices: Any) -> Screen[Any]:
        """The screen on which everyone in this match plays here. `choices` are the Table's."""
        from cardtable.table.access import SeatAccess
        from cardtable.table.table import Table
        from cardtable.ui.play.opening import game_screen

        table = Table(match, save or Save(self.home.saves), pool=self.pool, **choices)
        return game_screen(SeatAccess(table))

    def replay(self, replay: Replay) -> Screen[Any]:
        from cardtable.ui.play.replay import ReplayBar, replay_screen

        return replay_screen(ReplayBar(replay, replay.side_of(self.player)))

    def review(self, replay: Replay, seat: int | None = None) -> Screen[Any]:
        from cardtable.ui.play.review import review_screen

        return review_screen(replay, replay.side_of(self.player) if seat is None else seat)
