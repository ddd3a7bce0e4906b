"""The app of someone on a server: all of local play, the lobby, and one room at a time."""

from functools import partial
from typing import Any

from textual import events
from textual.driver import Driver
from textual.screen import Screen

from cardtable.engine.match import Match
from cardtable.engine.refusal import Refusal
from cardtable.engine.text import counted
from cardtable.lobby.attendance import Attendance
from cardtable.lobby.chat import Said
from cardtable.lobby.folders import forget_old_games
from cardtable.lobby.players import Notice
from cardtable.lobby.visitor import LinkOffer, Visitor
from cardtable.storage import files
from cardtable.storage.home import Home
from cardtable.storage.saves import Save, records_in
from cardtable.ui.app import CardTable
from cardtable.ui.drawing.columns import clip
from cardtable.ui.lobby.chat import ChatPanel
from cardtable.ui.lobby.lobby import LobbyScreen
from cardtable.ui.lobby.messages import Attend, Changed, CodeEntered, SetTable
from cardtable.ui.lobby.picker import RemotePicker
from cardtable.ui.lobby.shared import SharedTable
from cardtable.ui.lobby.waiting import WaitingRoom
from cardtable.ui.play.opening import game_screen
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.terminal.capabilities import Capabilities
from cardtable.ui.widgets.page import TooSmall
from cardtable.ui.widgets.question import Question


class LobbyApp(CardTable):
    def __init__(
        self,
        visitor: Visitor,
        capabilities: Capabilities,
        driver_class: type[Driver] | None,
        *,
        code: str = "",
    ) -> None:
        """`code` is that of the table to which they came."""
        self.visitor = visitor
        self._code = code
        self.attendance: Attendance | None = None
        self._room: WaitingRoom | GameScreen[Any] | None = None
        """The room's screen. Others may lie over it, and to pop it is to leave."""
        self._heard: Said | None = None
        self._knows_code = not visitor.player.private_code
        self._window_title = ""
        home = Home(visitor.folder, show_paths=False)
        super().__init__(home, capabilities, player=visitor.player.name, driver_class=driver_class)

    @property
    def invitation(self) -> str:
        """The line that lets a friend in, for the lobby to show. Only the owner has one."""
        return ""

    def get_default_screen(self) -> Screen[Any]:
        return RemotePicker(self.visitor, self.lobby_screen)

    def lobby_screen(self, draft: str | None = None) -> Screen[Any]:
        return LobbyScreen(self.visitor, lambda: self.invitation, draft)

    def on_ready(self) -> None:
        visitor = self.visitor
        self.set_window_title("")
        self.screen_change_signal.subscribe(self, self._note_screen)
        self._follow_lobby()
        if visitor.is_here_twice:
            self.notify(f"You are here already, as {visitor.player.name}. Both share one seat.")
        visitor.listen(lambda notice: self.call_later(self._tell, notice))
        if self.invitation:
            self.push_screen(self.lobby_screen())
        try:
            if self._code:
                self.on_code_entered(CodeEntered(visitor.enter(self._code)))
                return
        except Refusal as reason:
            self.notify(str(reason))
        self._return_to_table()

    def seat(self, match: Match, save: Save | None = None, **table: Any) -> Screen[Any]:
        saves = self.home.saves
        limits = self.visitor.limits
        if save is None and len(records_in(saves.games)) >= limits.saved_games:
            most = counted(limits.saved_games, "unfinished game")
            raise Refusal(f"You can keep {most} here. Finish or discard one first (g)")
        files.DISK.submit(forget_old_games, saves.finished, limits.finished_games)
        return super().seat(match, save, **table)

    async def on_event(self, event: events.Event) -> None:
        attendance = self.attendance
        if (
            attendance
            and isinstance(event, events.Key | events.MouseDown)
            and not event.is_forwarded
        ):
            took_back = attendance.touch()
            self._tell_meanwhile(attendance, "You have your seat back" if took_back else "")
            if took_back and getattr(event, "key", "") != "ctrl+c":
                return
        await super().on_event(event)

    # Going in and out of rooms

    def on_code_entered(self, message: CodeEntered) -> None:
        found = message.found
        if isinstance(found, Attendance):
            self.on_attend(Attend(found))
        elif isinstance(found, LinkOffer):
            *notes, question = found.questions
            answers = {"No": None, "Yes": partial(self._accept_link, found)}
            self.push_screen(Question("A device link", question, answers, notes))
        else:
            self._move_home()

    def _accept_link(self, offer: LinkOffer) -> None:
        self.visitor.accept_link(offer)
        self._move_home()

    def on_attend(self, message: Attend) -> None:
        attendance = message.attendance
        self._leave()
        self.attendance = attendance
        self._heard = next(reversed(attendance.talk.heard), None)
        attendance.watch(lambda: self.post_message(Changed()))
        attendance.talk.watch(lambda: self.call_later(self._hear))
        self._follow_room()
        self._tell_meanwhile(attendance)

    def on_set_table(self, wish: SetTable) -> None:
        try:
            if self.attendance:
                self.attendance.change_game(wish.game, wish.others, wish.options, wish.terms)
                self._show(self.attendance)
            else:
                opened = self.visitor.open(wish.game, wish.others, wish.options, wish.terms)
                self.on_attend(Attend(opened))
        except Refusal as reason:
            self.notify(str(reason))

    def on_changed(self) -> None:
        self._follow_room(between_keys=False)

    def _follow_room(self, *, between_keys: bool = True) -> None:
        """Put up the screen that the room now calls for, or bring it up to date."""
        attendance = self.attendance
        screen = self._room
        if attendance is None:
            return
        if screen and screen not in self.screen_stack:
            self._leave()
        elif attendance.void:
            self.notify("You are no longer at that table.")
            self._pop_to_lobby()
            self._leave()
        elif screen and getattr(screen, "access", None) is attendance.current_access():
            screen.call_later(screen.update)
        elif between_keys:
            self._show(attendance)
        else:
            self.input.interpose(self._follow_room)  # Or a letter on its way would be lost.

    def on_revoked(self) -> None:
        self.on_changed()

    def _show(self, attendance: Attendance) -> None:
        # Whoever is typing goes on typing, or the rest of their sentence would be played.
        chat = self._chat()
        was = self._room
        draft = chat.draft if chat else None
        code = str(self.visitor.player.private_code or "")
        self._pop_to_lobby()
        if access := attendance.current_access():
            part = SharedTable(attendance, code, draft, self.set_window_title)
            self._room = game_screen(access, part)
            if was:
                self.bell()
            if access.seats and not self._knows_code:
                self.notify(f"Your private code, to come back with: {code}", timeout=30)
        else:
            self._room = WaitingRoom(attendance, code, draft)
            self.set_window_title("")
        if attendance.seat is not None:
            self._knows_code = True
        self.push_screen(self._room)

    def _pop_to_lobby(self) -> None:
        while len(self.screen_stack) > 1 and not isinstance(self.screen, LobbyScreen):
            self.pop_screen()

    def _leave(self) -> None:
        if self.attendance:
            self.attendance.close(on_purpose=True)
            self.set_window_title("")
        self.attendance = None
        self._room = None

    def _return_to_table(self) -> None:
        try:
            if code := self.visitor.interrupted():
                self.on_attend(Attend(self.visitor.attend(code)))
        except Refusal as reason:
            self.notify(str(reason))

    def _move_home(self) -> None:
        """A private code or a device link has shown this to be someone who was here before."""
        self.home = Home(self.visitor.folder, show_paths=False)
        self.home.tell = self.notify
        self._knows_code = True
        self.refresh_css(animate=False)
        self.notify(f"Welcome back, {self.visitor.player.name}.")
        self._return_to_table()

    def _note_screen(self, screen: Screen[Any]) -> None:
        if self._room and self._room not in self.screen_stack:
            self._leave()
            self.clear_notifications()
        if self.attendance:
            self.attendance.set_cramped(isinstance(self.screen, TooSmall))
        self._follow_lobby()
        self.player = self.visitor.player.name
        doings = [doing for doing in map(_doing, self.screen_stack) if doing]
        self.visitor.now_doing(doings[-1] if doings else "")

    # What others say and do

    def _follow_lobby(self) -> None:
        screen = self.screen
        shows_it = isinstance(screen, LobbyScreen | RemotePicker)
        self.visitor.watch((lambda: screen.post_message(Changed())) if shows_it else None)

    def _chat(self) -> ChatPanel | None:
        return next(iter(self._room.query(ChatPanel)), None) if self._room else None

    def _hear(self) -> None:
        """A message shows in the chat if that is in view, and else on the line for notices."""
        room = self._room
        chat = self._chat()
        said = next(reversed(self.attendance.talk.heard), None) if self.attendance else None
        if room is None or said is None or said is self._heard:
            return
        self._heard = said
        if chat:
            chat.catch_up()
        if not (chat and chat.display and room.is_active):
            self.notify(f"{clip(said.name, 14)}: {said.text}")

    def _tell(self, notice: Notice) -> None:
        self.notify(notice.text, timeout=15)
        if notice.bell:
            self.bell()

    def _tell_meanwhile(self, attendance: Attendance, first: str = "") -> None:
        news = attendance.meanwhile
        attendance.meanwhile = ""
        if first or news:
            self.notify(". ".join(filter(None, [first, news])) + ".", timeout=15)

    def set_window_title(self, text: str) -> None:
        """Only for the program's own words, never a name."""
        self._window_title = text
        title = f"{text} - cardtable" if text else "cardtable"
        self.send(f"\x1b]2;{title}\x1b\\")

    def repaint(self) -> None:
        self.set_window_title(self._window_title)
        super().repaint()


def _doing(screen: Screen[Any]) -> str:
    if isinstance(screen, GameScreen) and screen.live:
        return f"{'playing' if screen.access.seats else 'watching'} {screen.rules.title}"
    if isinstance(screen, WaitingRoom):
        return f"waiting for {screen.seats.table.rules.title}"
    return "in the lobby" if isinstance(screen, LobbyScreen) else ""
