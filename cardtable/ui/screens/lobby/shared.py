"""The part of a game's screen that tells of turns, and of who comes and goes at a shared table."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from textual.binding import Binding
from textual.timer import Timer
from textual.widget import Widget

from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import SeatState
from cardtable.lobby.attendance import Attendance
from cardtable.lobby.codes import spelt
from cardtable.ui.drawing.columns import clip
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.play.screen import GameScreen

_NEWS = {
    SeatState.AWAY: "{} has gone. The seat is kept.",
    SeatState.STOOD_IN: "A computer plays for {} now.",
    SeatState.GIVEN_UP: "A computer plays for {} now.",
    SeatState.PRESENT: "{} is back.",
}


class SharedTable(Widget):
    BINDINGS = [Binding("x", "hand_over", "Computer")]

    def __init__(
        self, attendance: Attendance, private_code: str, set_title: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.attendance, self._set_title, self.display = attendance, set_title, False
        self.note = f"The code of this table is `{attendance.listing.code}`."
        if private_code:
            self.note += f" Your private code, to come back with, is `{spelt(private_code)}`."
        self._sitters, self._unsaved = attendance.access().sitters, ""
        self._my_move: bool | None = None
        self._overdue: Timer | None = None

    @cached_property
    def game(self) -> GameScreen[Any]:
        return self.query_ancestor(GameScreen)

    def on_unmount(self) -> None:
        self.attendance.close()
        self._set_title("")

    def amend(self, scene: Scene[Any]) -> Scene[Any]:
        self._tell_news()
        self._announce()
        absent = self.attendance.absent()
        if self._overdue:
            self._overdue.stop()
        if waits := [wait for wait in absent.values() if wait]:
            self._overdue = self.game.set_timer(min(waits) + 0.01, self.game.update)
        missing = [seat for seat in scene.sight.waiting if seat in absent]
        if scene.to_act or scene.prompt or not missing:
            return scene
        name = scene.seats[missing[0]].name
        if missing[0] == self._to_replace():
            words = f"{name} is still away. Press x to let a computer play"
            return scene._replace(prompt=(words, "accent bold"))
        return scene._replace(prompt=(f"Waiting for {name} to come back", "dim"))

    def label_for(self, binding: Binding) -> str:
        seat = self._to_replace()
        return "" if seat is None else f"Computer for {clip(self.game.table.names[seat], 10)}"

    def action_hand_over(self) -> None:
        seat = self._to_replace()
        try:
            self.attendance.hand_over(
                next(iter(self.attendance.absent()), -1) if seat is None else seat
            )
        except Refusal as reason:
            self.game.action_say(str(reason))

    def left(self) -> None:
        self.attendance.close(on_purpose=True)
        self.app.clear_notifications()

    def _tell_news(self) -> None:
        sitters = self.game.access.sitters
        for seat, (was, now) in enumerate(zip(self._sitters, sitters, strict=True)):
            changed = now.state is not was.state and now.name == was.name
            if changed and now.state in _NEWS and seat != self.attendance.seat:
                self.app.notify(_NEWS[now.state].format(self.game.table.names[seat]))
        self._sitters = sitters
        if self._unsaved != self.attendance.unsaved:
            self._unsaved = self.attendance.unsaved
            if self._unsaved:
                self.app.notify(f"This game is not being saved: {self._unsaved}.")

    def _to_replace(self) -> int | None:
        """Of those who have been away too long, one for whom the table is waiting, or any."""
        overdue = [seat for seat, wait in self.attendance.absent().items() if not wait]
        overdue.sort(key=lambda seat: seat not in self.game.table.sight.waiting)
        return overdue[0] if overdue and self.attendance.seat is not None else None

    def _announce(self) -> None:
        """Ring once the move is on the screen, or at once if the screen is covered."""
        game = self.game
        showing = game.behind and game.is_active
        my_move = (
            self.attendance.valid and not showing and bool(game.access.asked(game.access.step))
        )
        if not game.playback.skipping and my_move != self._my_move:
            self._my_move = my_move
            self._set_title(f"Your move - {game.rules.title}" if my_move else game.rules.title)
            if my_move:
                self.app.bell()
