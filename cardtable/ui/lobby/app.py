"""The app of someone on a server: all of local play, the lobby, and one room at a time."""

from functools import partial
from typing import Any

from textual import events
from textual.driver import Driver
from textual.screen import Screen

from cardtable.engine.match import Match
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import YOU
from cardtable.engine.text import counted, listed
from cardtable.lobby.attendance import Attendance
from cardtable.lobby.chat import Said
from cardtable.lobby.folders import forget_old_games
from cardtable.lobby.listing import ListedTable
from cardtable.lobby.players import Notice
from cardtable.lobby.visitor import LinkOffer, Visitor
from cardtable.storage import files
from cardtable.storage.home import Home
from cardtable.storage.saves import Save, records_in
from cardtable.ui.app import CardTable
from cardtable.ui.drawing.columns import clip
from cardtable.ui.lobby.chat import ChatPanel
from cardtable.ui.lobby.choice import choose_who_sits_out
from cardtable.ui.lobby.invitation import InvitePage
from cardtable.ui.lobby.lobby import LobbyScreen
from cardtable.ui.lobby.messages import Attend, Changed, CodeEntered, SetTable
from cardtable.ui.lobby.people import PeoplePage
from cardtable.ui.lobby.picker import RemotePicker
from cardtable.ui.lobby.shared import SharedTable
from cardtable.ui.lobby.transcript import speakers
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
        own_home: Home | None = None,
    ) -> None:
        """`code` is that of the table to which they came. The server's owner has an `own_home`."""
        self._own_home = own_home
        self.visitor = visitor
        self._code = code
        self.attendance: Attendance | None = None
        self._room: WaitingRoom | GameScreen[Any] | None = None
        """The room's screen. Others may lie over it, and to pop it is to leave."""
        self._heard: Said | None = None
        self._knows_code = not visitor.player.private_code
        self._window_title = ""
        home = own_home or Home(visitor.folder, show_paths=False)
        super().__init__(home, capabilities, player=self._local_name, driver_class=driver_class)

    @property
    def _local_name(self) -> str:
        """For games that are not shared. At home, the settings have the name."""
        return YOU if self._own_home else self.visitor.player.name

    def get_default_screen(self) -> Screen[Any]:
        return RemotePicker(self.visitor, self.lobby_screen)

    def lobby_screen(self, draft: str | None = None) -> Screen[Any]:
        return LobbyScreen(self.visitor, draft)

    def on_ready(self) -> None:
        visitor = self.visitor
        self.set_window_title("")
        self.screen_change_signal.subscribe(self, self._note_screen)
        self._follow_lobby()
        if visitor.is_here_twice:
            self.notify(f"You are here already, as {visitor.player.name}. Both share one seat.")
        visitor.listen(lambda notice: self.call_later(self._tell, notice))
        self.arrive()

    def arrive(self) -> None:
        """Go to the table in their line, or else to the one from which they were cut off."""
        try:
            if self._code:
                self.on_code_entered(CodeEntered(self.visitor.enter(self._code)))
        except Refusal as reason:
            self.notify(str(reason))
        if self.attendance is None:
            self._return_to_table()
        self.tell_whose_move()

    def tell_whose_move(self) -> None:
        """Of every table but the one that the screen already shows."""
        shown = self.attendance.listing if self.attendance else None
        tables = [table for table in self.visitor.listings() if table.my_move]
        if len(tables) == 1 and shown is None and isinstance(self.screen, RemotePicker):
            return
        elsewhere = [_with_whom(each) for each in tables if not shown or each.code != shown.code]
        where = ": see the lobby" if shown else ""
        if elsewhere:
            self.notify(f"It is your move {listed(elsewhere)}{where}.", timeout=20)

    def left_room(self) -> None:
        """For a subclass."""

    def seat(self, match: Match, save: Save | None = None, **table: Any) -> Screen[Any]:
        if self._own_home:
            return super().seat(match, save, **table)
        saves = self.home.saves
        limits = self.visitor.limits
        if save is None and len(records_in(saves.games)) >= limits.saved_games:
            most = counted(limits.saved_games, "unfinished game")
            raise Refusal(f"You can keep {most} here. Finish or discard one first")
        files.DISK.submit(forget_old_games, self.home.folder, limits.finished_games)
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
            self.push_screen(Question("Your devices", question, answers, notes))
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
        game = wish.game, wish.others, wish.options, wish.terms
        attendance = self.attendance
        try:
            if attendance is None:
                self.on_attend(Attend(self.visitor.open(*game, sit=wish.sit)))
                return
            seated = attendance.seat_holders.items()
            staying = {player: name for player, name in seated if player not in wish.sitting_out}
            if len(staying) > wish.seats_for_people:
                choose_who_sits_out(self, wish, staying)
            else:
                attendance.change_game(*game, wish.sitting_out)
                self._show(attendance)
        except Refusal as reason:
            self.notify(str(reason))

    def on_show_people(self) -> None:
        self.push_screen(PeoplePage(self.visitor, self.attendance))

    def on_show_invitation(self) -> None:
        self.push_screen(InvitePage(self.attendance or self.visitor))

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
            sent_out = "The table's host has sent you out."
            self.notify(sent_out if attendance.was_sent_out else "You are no longer at that table.")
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
        code = self._code_to_note
        self._pop_to_lobby()
        if access := attendance.current_access():
            part = SharedTable(attendance, self.visitor.has_no_key, draft, self.set_window_title)
            self._room = game_screen(access, part)
            if was:
                self.bell()
            if access.seats and code and not self._knows_code:
                self.notify(f"Your private code, to come back with: {code}", timeout=30)
        else:
            self._room = WaitingRoom(attendance, code, draft)
            self.set_window_title("")
        if attendance.seat is not None and (access or not attendance.is_host):
            self._knows_code = True
        self.push_screen(self._room)

    @property
    def _code_to_note(self) -> str:
        """Nothing in a browser, which comes back by itself, and whose screenshots get sent on."""
        player = self.visitor.player
        if player.private_code is None or player.in_a_browser:
            return ""
        return str(player.private_code)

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
        self._own_home = None
        self.home.tell = self.notify
        self._knows_code = True
        self.refresh_css(animate=False)
        self.notify(f"Welcome back, {self.visitor.player.name}.")
        self._return_to_table()

    def _note_screen(self, screen: Screen[Any]) -> None:
        if self._room and self._room not in self.screen_stack:
            self._leave()
            self.clear_notifications()
            self.left_room()
        if self.attendance:
            self.attendance.set_cramped(isinstance(self.screen, TooSmall))
        self._follow_lobby()
        self.player = self._local_name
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
        heard = self.attendance.talk.heard if self.attendance else []
        said = next(reversed(heard), None)
        if room is None or said is None or said is self._heard:
            return
        self._heard = said
        if chat:
            chat.catch_up()
        if not (chat and chat.display and room.is_active):
            self.notify(f"{speakers(heard)[said.name]}: {said.text}")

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


def _with_whom(table: ListedTable) -> str:
    others = [clip(each.name, 14) for seat, each in table.people.items() if seat != table.mine]
    return f"at {table.rules.title} with {listed(others) or 'computers'}"


def _doing(screen: Screen[Any]) -> str:
    if isinstance(screen, GameScreen) and screen.live:
        return f"{'playing' if screen.access.seats else 'watching'} {screen.rules.title}"
    if isinstance(screen, WaitingRoom):
        return f"waiting for {screen.seats.table.rules.title}"
    return "in the lobby" if isinstance(screen, LobbyScreen) else ""
