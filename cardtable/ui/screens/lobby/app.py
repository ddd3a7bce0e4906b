"""The app of someone on a server: all of local play, and a way to the lobby."""

from typing import Any

from textual.driver import Driver
from textual.screen import Screen

from cardtable.engine.match import Match
from cardtable.engine.refusal import Refusal
from cardtable.engine.text import counted
from cardtable.lobby.attendance import Attendance
from cardtable.lobby.players import forget_old_games
from cardtable.lobby.visitor import Visitor
from cardtable.storage import files
from cardtable.storage.home import Home
from cardtable.storage.saves import Save, records_in
from cardtable.ui.app import CardTable
from cardtable.ui.games import game_screen
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.screens.lobby.picker import RemotePicker
from cardtable.ui.screens.lobby.shared import SharedTable
from cardtable.ui.screens.lobby.waiting import WaitingRoom
from cardtable.ui.terminal.capabilities import Capabilities


class LobbyApp(CardTable):
    def __init__(
        self, visitor: Visitor, capabilities: Capabilities, driver_class: type[Driver] | None
    ) -> None:
        self.visitor = visitor
        self.knows_code = not visitor.player.private_code
        """False until a guest has been shown their private code at a table."""
        self._window_title = ""
        home = Home(visitor.folder, show_paths=False)
        super().__init__(home, capabilities, player=visitor.player.name, driver_class=driver_class)

    def get_default_screen(self) -> Screen[Any]:
        return RemotePicker()

    def on_ready(self) -> None:
        self.set_window_title("")
        self.screen_change_signal.subscribe(self, self._note_screen)
        if self.visitor.twin:
            self.notify(f"Your key is here already, as {self.visitor.twin}. You share one seat.")
        self.return_to_table()

    def seat(self, match: Match, save: Save | None = None, **table: Any) -> Screen[Any]:
        saves, limits = self.home.saves, self.visitor.limits
        if save is None and len(records_in(saves.games)) >= limits.saved_games:
            most = counted(limits.saved_games, "unfinished game")
            raise Refusal(f"You can keep {most} here. Finish or discard one first (g)")
        files.DISK.submit(forget_old_games, saves.finished, limits.finished_games)
        return super().seat(match, save, **table)

    def table_screen(self, attendance: Attendance) -> Screen[Any]:
        if attendance.listing.started and (self.knows_code or attendance.seat is None):
            part = SharedTable(attendance, self.visitor.player.private_code, self.set_window_title)
            return game_screen(attendance.access(), part)
        return WaitingRoom(attendance)

    def return_to_table(self) -> None:
        if code := self.visitor.interrupted():
            self.push_screen(self.table_screen(self.visitor.attend(code)))

    def on_revoked(self) -> None:
        if isinstance(self.screen, GameScreen) and self.screen.access.revoked:
            self.notify("You have given up that seat.")
            self.pop_screen()

    def move_home(self) -> None:
        """A private code has shown this to be a guest who was here before."""
        self.home = Home(self.visitor.folder, show_paths=False)
        self.home.tell, self.knows_code = self.notify, True
        self.refresh_css(animate=False)

    def set_window_title(self, text: str) -> None:
        """Only for the program's own words, never a name."""
        self._window_title = text
        self.send(f"\x1b]2;{f'{text} - ' if text else ''}cardtable\x1b\\")

    def repaint(self) -> None:
        self.set_window_title(self._window_title)
        super().repaint()

    def _note_screen(self, screen: Screen[Any]) -> None:
        doing = [getattr(each, "doing", "") or _playing(each) for each in self.screen_stack]
        self.visitor.now_doing(next(filter(None, reversed(doing)), ""))


def _playing(screen: Screen[Any]) -> str:
    if not (isinstance(screen, GameScreen) and screen.live):
        return ""
    return f"{'playing' if screen.access.seats else 'watching'} {screen.rules.title}"
