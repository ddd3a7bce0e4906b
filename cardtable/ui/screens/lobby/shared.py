"""The game screen at a shared table: it also tells of turns, and of who comes and goes."""

from textual.timer import Timer

from cardtable.engine.refusal import Refusal
from cardtable.lobby.attendance import Attendance
from cardtable.lobby.codes import spelt
from cardtable.ui.drawing.canvas import Action, Key
from cardtable.ui.drawing.columns import clip
from cardtable.ui.felt import bind
from cardtable.ui.play.screen import PlayScreen
from cardtable.ui.screens.lobby.remote import Remote

_NEWS = {
    "away": "{} has gone. The seat is kept.",
    "computer": "A computer plays for {} now.",
    "": "{} is back.",
}


class SharedScreen(PlayScreen, Remote):
    BINDINGS = [bind("x,X", "hand_over")]

    def __init__(self, attendance: Attendance) -> None:
        self.attendance, self._access = attendance, attendance.access()
        super().__init__(self._access)
        self.doing = f"{'watching' if attendance.seat is None else 'playing'} {self.rules.title}"
        self._tags, self._unsaved = self.access.tags(), ""
        self._my_move: bool | None = None
        self._overdue: Timer | None = None

    def on_unmount(self) -> None:
        self.attendance.close()
        self.remote_app.set_window_title("")

    def on_table_changed(self) -> None:
        tags = self.access.tags()
        for seat, (was, now) in enumerate(zip(self._tags, tags, strict=True)):
            if now != was and now in _NEWS and seat != self.attendance.seat and (was or now):
                self.table_app.warn(_NEWS[now].format(self.scene.names[seat]))
        self._tags = tags
        if self._unsaved != self.attendance.unsaved:
            self._unsaved = self.attendance.unsaved
            if self._unsaved:
                self.table_app.warn(f"This game is not being saved: {self._unsaved}.")
        if self._overdue:
            self._overdue.stop()
        if waits := [wait for wait in self.attendance.absent().values() if wait]:
            self._overdue = self.set_timer(min(waits) + 0.01, self._time_is_up)

    def follow(self, *, hurry: bool = False) -> None:
        if self.attendance.seat is not None and self.attendance.void:
            # The seat is no longer this player's, and nor is the next hand that is dealt to it.
            if self.is_active:
                self.table_app.warn("You have given up that seat.")
                self.app.pop_screen()
            return
        self._access.rename()
        super().follow(hurry=hurry)
        self._announce()

    def prompt(self) -> tuple[str, str]:
        absent = self.attendance.absent()
        missing = [seat for seat in self.scene.sight.waiting if seat in absent]
        if self.veil.to_act or not missing:
            return super().prompt()
        name = self.scene.names[missing[0]]
        if missing[0] == self._to_replace():
            return f"{name} is still away. Press x to let a computer play", "accent bold"
        return f"Waiting for {name} to come back", "dim"

    def keys(self) -> list[Key]:
        if (seat := self._to_replace()) is None:
            return super().keys()
        name = clip(self.scene.names[seat], 10)
        return [*super().keys(), Key("x", f"Computer for {name}", Action("hand_over"))]

    def help_text(self) -> str:
        title, _, rest = super().help_text().partition("\n")
        note = f"The code of this table is `{self.attendance.listing.code}`."
        if code := self.visitor.player.private_code:
            note += f" Your private code, to come back with, is `{spelt(code)}`."
        return f"{title}\n\n{note}\n{rest}"

    def action_hand_over(self) -> None:
        seat = self._to_replace()
        try:
            self.attendance.hand_over(
                next(iter(self.attendance.absent()), -1) if seat is None else seat
            )
        except Refusal as reason:
            self.say(str(reason), "warn bold")

    def action_back(self) -> None:
        super().action_back()
        if not self.is_active:
            self.attendance.close(on_purpose=True)
            self.app.clear_notifications()

    def _to_replace(self) -> int | None:
        """Of those who have been away too long, one for whom the table is waiting, or any."""
        overdue = [seat for seat, wait in self.attendance.absent().items() if not wait]
        overdue.sort(key=lambda seat: seat not in self.scene.sight.waiting)
        return overdue[0] if overdue and self.attendance.seat is not None else None

    def _time_is_up(self) -> None:
        self.on_table_changed()
        self.redraw()

    def _announce(self) -> None:
        """Ring once the move is on the screen, or at once if the screen is covered."""
        if not self.attendance.valid or (self.behind and self.is_active and not self.cramped):
            my_move = False
        else:
            my_move = self.attendance.listing.my_move
        if self.skipping or self.scene.automatic() or my_move == self._my_move:
            return
        self._my_move = my_move
        self.remote_app.set_window_title("Your move - " * my_move + self.rules.title)
        if my_move:
            self.app.bell()
