"""The part of a game's screen that makes it a shared table: clocks, news of seats, and chat."""

from collections.abc import Callable
from functools import cached_property
from math import ceil
from typing import Any

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.timer import Timer

from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import SeatState
from cardtable.engine.text import listed
from cardtable.lobby.attendance import Attendance
from cardtable.lobby.clocks import Holdup
from cardtable.storage.standings import Evening
from cardtable.ui.base import BaseApp
from cardtable.ui.drawing.bars import Button
from cardtable.ui.drawing.columns import clip
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.lobby.chat import CHAT, ChatPanel, ChatToggled
from cardtable.ui.lobby.choice import choose_game
from cardtable.ui.lobby.messages import ShowPeople
from cardtable.ui.play.part import Part
from cardtable.ui.play.screen import GameScreen

PATIENT = 10
"""Seconds of waiting before a seat shows its clock."""
_FOLDED_AWAY = 6
"""The rows that the chat gains when the hand gives way to it."""
_NEWS = {
    SeatState.AWAY: "{} has gone. The seat is kept.",
    SeatState.STOOD_IN: "A computer plays for {} now.",
    SeatState.GIVEN_UP: "A computer plays for {} now.",
    SeatState.PRESENT: "{} is back.",
}


class SharedTable(Part):
    app = getters.app(BaseApp)
    DEFAULT_CSS = "GameScreen.talking ResultPanel { display: none; }"
    SCOPED_CSS = False
    BINDINGS = [
        Binding("x", "stand_in", "Computer", tooltip="Computer for the absent"),
        Binding("n", "nudge", "Nudge", tooltip="Nudge whoever is to move"),
        Binding("j", "sit", "Join next game", tooltip="Take a computer's seat"),
        Binding("plus", "people", key_display="+", tooltip="Invite, mute or send out"),
        CHAT,
    ]

    def __init__(
        self,
        attendance: Attendance,
        has_no_key: bool,
        draft: str | None,
        set_title: Callable[[str], None],
    ) -> None:
        super().__init__()
        self.attendance = attendance
        self._set_title = set_title
        table = attendance.listing
        self._has_no_key = has_no_key
        self._code = ""
        self._chat = None if draft is None else ChatPanel(attendance.talk, draft, lingers=False)
        self._wanted_rows = 4
        self._terms = table.terms
        self._sitters = table.seats
        self._unsaved = ""
        self._holdups: dict[int, Holdup] = {}
        self._my_move: bool | None = None
        self._timer: Timer | None = None
        self.display = self._chat is not None

    @cached_property
    def game(self) -> GameScreen[Any]:
        return self.query_ancestor(GameScreen)

    @property
    def typing(self) -> bool:
        return self._chat is not None and self._chat.typing

    def compose(self) -> ComposeResult:
        if self._chat:
            yield self._chat

    def filter_input(self, event: events.Key | events.MouseDown) -> bool:
        """Typing never makes a move, even if the line has somehow lost the focus."""
        if self._chat and self.typing and not self.game.focused:
            self.call_next(self._chat.open)
            return False
        return True

    def catch_up(self, scene: Scene[Any]) -> None:
        self._holdups = {each.seat: each for each in self.attendance.holdups}
        self._tell_news()
        self._write_note()
        self._ring_if_my_move()
        self._tick_when_due()
        self._size_chat()
        self.game.heading = self._heading()

    def amend(self, scene: Scene[Any]) -> Scene[Any]:
        seats = tuple(
            label._replace(tag=self._tag(seat, label.tag)) for seat, label in enumerate(scene.seats)
        )
        return scene._replace(
            seats=seats,
            folded=scene.folded or self._crowded,
            prompt=scene.prompt or self._prompt(scene),
            notice=scene.notice or self._hurry(),
        )

    def evening(self) -> Evening:
        return self.attendance.score

    async def rating_line(self) -> str:
        return await self.attendance.rating_line()

    def another_game(self) -> None:
        try:
            self.attendance.check_may_change_game()
        except Refusal as reason:
            self.app.notify(str(reason))
        else:
            choose_game(self.app, self.attendance.listing)

    def result_buttons(self) -> list[Button]:
        buttons = []
        if self.check_action("sit", ()) and not self.attendance.sits_next:
            buttons.append(Button("Join next game", self.action_sit))
        if self.attendance.is_host and not self.game.access.seats:
            buttons.append(Button("Another game", self.another_game))
        return buttons

    def _write_note(self) -> None:
        """For the help. Sending someone out changes the code."""
        if self._code == self.attendance.code:
            return
        self._code = self.attendance.code
        invitation = self.attendance.invitation
        ways = [f"`{each}`" for each in (invitation.line, invitation.web_link) if each]
        self.note = f"This is table `{self._code}`. A friend can come by {listed(ways, 'or')}."
        if self._has_no_key:
            self.note += " Your private code is in People, under Your devices."

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        seated = bool(self.game.access.seats)
        if action == "sit":
            return not seated and any(each.level for each in self._sitters)
        return not self.typing if action in ("chat", "people") else seated

    def label_for(self, binding: Binding) -> str:
        if binding.action == "stand_in":
            seat = self._to_replace()
            return "" if seat is None else f"Computer for {clip(self._sitters[seat].name, 10)}"
        if binding.action == "nudge":
            long = any((each.waited or 0) >= PATIENT for each in self._others())
            return "Nudge" if long and self._to_replace() is None else ""
        if binding.action == "sit":
            return "" if self.attendance.sits_next else binding.description
        unread = self.attendance.talk.unread
        return f"Chat({unread})" if unread else "Chat"

    def action_stand_in(self) -> None:
        seat = self._to_replace()
        if seat is None:
            late = sorted(self._others(), key=lambda each: each.grace is None)
            seat = late[0].seat if late else -1
        try:
            self.attendance.let_computer_play(seat)
        except Refusal as reason:
            self.game.action_say(str(reason))

    def action_people(self) -> None:
        self.post_message(ShowPeople())

    def action_nudge(self) -> None:
        self.app.notify(f"You nudged {self.attendance.nudge()}.")

    def action_sit(self) -> None:
        try:
            self.attendance.sit()
        except Refusal as reason:
            self.app.notify(str(reason))
        else:
            self.app.notify("You will have a computer's seat in the next game.")

    async def action_chat(self) -> None:
        if self.attendance.talk.unread:
            self.app.clear_notifications()  # The latest message, which the chat now shows.
        self.display = True
        self._wanted_rows = min(self.attendance.talk.unread + 2, 8)
        if not self._chat:
            self._chat = ChatPanel(self.attendance.talk, lingers=False)
            await self.mount(self._chat)
        await self._chat.open()
        self._size_chat()  # Now, so that one layout does for both.

    def on_chat_toggled(self, toggled: ChatToggled) -> None:
        toggled.stop()
        self.display = self.typing
        self.game.update()

    @property
    def _spare_rows(self) -> int:
        return self.app.size.height - self.game.least_size.height

    @property
    def _crowded(self) -> bool:
        """Whether the hand or the result must give way to the chat."""
        return self.typing and self._spare_rows < max(4, self._wanted_rows)

    def _size_chat(self) -> None:
        if self._chat and self.typing:
            spare = self._spare_rows
            self._chat.catch_up()
            rows = _FOLDED_AWAY + min(spare, 4) if self._crowded else min(spare, 9)
            rows = max(rows, self._chat.rows_for(1, 1))
            # A phone's keyboard may have left the window too small for the table.
            self._chat.styles.height = rows if spare >= 0 else max(2, self.app.size.height - 3)
        self.game.set_class(self._crowded, "talking")

    # Who is holding up the table

    def _others(self) -> list[Holdup]:
        return [each for each in self._holdups.values() if each.seat not in self.game.access.seats]

    def _to_replace(self) -> int | None:
        """Of those who have been away too long, one for whom the table is waiting, or any."""
        overdue = [each for each in self._others() if each.grace == 0]
        overdue.sort(key=lambda each: each.waited is None)
        return overdue[0].seat if overdue and self.game.access.seats else None

    def _heading(self) -> str:
        title = self.game.rules.title
        watching = self.attendance.watching
        if not self.game.access.seats:
            return f"Watching {title}"
        if not watching:
            return title
        if len(watching) > 2:
            return f"{title} · {len(watching)} watching"
        return f"{title} · {listed(clip(name, 12) for name in watching)} watching"

    def _tag(self, seat: int, usual: str) -> str:
        own = seat in self.game.access.seats and not self._sitters[seat].level
        tag = "you" if own else usual
        return f"{tag} {self._clock(seat)}".strip()

    def _clock(self, seat: int) -> str:
        holdup = self._holdups.get(seat)
        if holdup is None or holdup.waited is None or not self._timed():
            return ""
        if holdup.left is not None:
            return f"({ceil(holdup.left)} s)"
        minutes, seconds = divmod(int(holdup.waited), 60)
        if holdup.waited < PATIENT:
            return ""
        return f"({minutes}:{seconds:02})" if minutes < 5 else f"({minutes} min)"

    def _timed(self) -> bool:
        """Nobody counts the minutes at a slow table, or of someone who is alone with computers."""
        people = [sitter for sitter in self._sitters if not sitter.level]
        return bool(self._terms.clock) or (len(people) > 1 and not self._terms.slow)

    def _tick_when_due(self) -> None:
        """A clock that is on the screen is all that wakes an idle terminal."""
        waits = [each.grace for each in self._holdups.values() if each.grace]
        for each in self._holdups.values() if self._timed() else ():
            if each.waited is not None and each.left is None and each.waited < PATIENT:
                waits.append(PATIENT - each.waited)
            elif each.waited is not None:
                beat = 1 if each.waited < 300 else 60
                waits.append(beat - each.waited % beat)
        if self._timer:
            self._timer.stop()
        due = waits and self.game.is_active
        self._timer = self.game.set_timer(min(waits) + 0.01, self.game.update) if due else None

    def _prompt(self, scene: Scene[Any]) -> tuple[str, str] | None:
        if any(self._sitters[seat].level for seat in self.game.access.seats):
            how = "A tap" if self.app.capabilities.touch else "Any key"
            return f"A computer is playing for you. {how} takes your seat back", "warn bold"
        if scene.to_act or self.game.behind:
            return None
        for each in self._others():
            name = scene.seats[each.seat].name
            if each.waited is None:
                continue
            if each.seat == self._to_replace():
                how = "idle" if each.state is SeatState.IDLE else "still away"
                if self.app.capabilities.touch:
                    return f"{name} is {how}. A computer can play for them", "text bold"
                return f"{name} is {how}. Press x to let a computer play", "text bold"
            if each.cramped:
                return f"Waiting for {name}, whose window is too small", "dim"
            if each.state is SeatState.AWAY:
                return f"Waiting for {name} to come back", "dim"
        return None

    def _hurry(self) -> str:
        for seat in self.game.access.seats:
            left = self._holdups[seat].left if seat in self._holdups else None
            if left is not None and left <= PATIENT:
                return f"A computer moves for you in {ceil(left)} s"
        return ""

    # News

    def _tell_news(self) -> None:
        access = self.game.access
        for seat, (was, now) in enumerate(zip(self._sitters, access.sitters, strict=False)):
            changed = now.state is not was.state and now.name == was.name
            if changed and now.state in _NEWS and seat not in access.seats:
                self.app.notify(_NEWS[now.state].format(clip(now.name, 24)))
        self._sitters = access.sitters
        if self._unsaved != self.attendance.unsaved:
            self._unsaved = self.attendance.unsaved
            if self._unsaved:
                self.app.notify(f"This game is not being saved: {self._unsaved}.")

    def _ring_if_my_move(self) -> None:
        """Ring once the move is on the screen, or at once if the screen is covered."""
        game = self.game
        showing_moves = game.behind and game.is_active
        my_move = False
        if not self.attendance.void and not showing_moves:
            my_move = bool(game.access.asked(game.access.step))
        if not game.playback.skipping and my_move != self._my_move:
            self._my_move = my_move
            self._set_title(f"Your move - {game.rules.title}" if my_move else game.rules.title)
            if my_move:
                self.app.bell()
