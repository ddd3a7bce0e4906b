"""The picker, with ways to play other people."""

from typing import cast

from textual.binding import Binding

from cardtable.ui.drawing.bars import Button
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.screens.lobby.lobby import LobbyScreen
from cardtable.ui.screens.lobby.remote import Host
from cardtable.ui.screens.lobby.table_form import TableForm
from cardtable.ui.screens.picker import Picker
from cardtable.ui.screens.picker_art import Way


class RemotePicker(Picker):
    """It shows no count of who is here, so that an idle connection is sent nothing."""

    BINDINGS = [Binding("l", "lobby", show=False)]

    def on_screen_resume(self) -> None:
        self.title_bar.show(*self.titles, cast(Host, self.app).visitor.player.name)

    def more_ways(self) -> list[Way]:
        return [Way("Open a table", "invite", "for friends here")]

    def more_links(self) -> list[Button]:
        return [Button("Lobby (l)", Action("lobby"))]

    def action_lobby(self) -> None:
        self.app.push_screen(LobbyScreen())

    def action_invite(self) -> None:
        self.app.push_screen(TableForm(self.game, self.app.home.settings))
