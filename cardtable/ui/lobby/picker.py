"""The picker, with ways to play other people."""

from collections.abc import Callable
from typing import Any

from textual.binding import Binding
from textual.screen import Screen

from cardtable.lobby.listing import ListedTable
from cardtable.lobby.visitor import Visitor
from cardtable.ui.drawing.bars import Button
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.columns import clip
from cardtable.ui.lobby.messages import Attend
from cardtable.ui.lobby.table_form import TableForm
from cardtable.ui.screens.picker import Picker
from cardtable.ui.screens.picker_art import Banner, Way


class RemotePicker(Picker):
    BINDINGS = [Binding("l", "lobby", "Lobby"), Binding("slash", "lobby('')")]

    def __init__(self, visitor: Visitor, lobby_screen: Callable[[str | None], Screen[Any]]) -> None:
        super().__init__()
        self._visitor = visitor
        self._lobby_screen = lobby_screen
        self._wanted: ListedTable | None = None
        self._company = ""
        self._look_at_lobby()

    def on_screen_resume(self) -> None:
        self.title_bar.show(*self.titles, clip(self._visitor.player.name, 24))
        self.on_changed()

    def on_changed(self) -> None:
        was = self.banner(), self._company
        self._look_at_lobby()
        if was != (self.banner(), self._company):
            self.redraw()

    def _look_at_lobby(self) -> None:
        self._wanted = self._visitor.suggestion()
        _me, *others = self._visitor.company()
        # No count, or each arrival would be sent to every idle terminal.
        who = f"{clip(others[0].name, 9)} is" if len(others) == 1 else "Others are"
        self._company = f"{who} here" if others else "for friends"

    def banner(self) -> Banner | None:
        if (table := self._wanted) is None:
            return super().banner()
        title = table.rules.title
        if table.started:
            why = "A rematch" if table.rematch else "It is your move"
            return Banner("Return", "join", f"{why} at {title}")
        waiting = f"{clip(table.waiting_here, 12)} is waiting at {title}"
        return Banner("Return" if table.is_mine else "Join", "join", waiting)

    def more_ways(self) -> list[Way]:
        return [Way("Open a table", "invite", self._company)]

    def more_links(self) -> list[Button]:
        return [Button("Lobby", Action("lobby"))]

    def label_for(self, binding: Binding) -> str:
        has_a_button = binding.action == "lobby" and self.app.capabilities.touch
        return "" if has_a_button else super().label_for(binding)

    def action_join(self) -> None:
        table = self._wanted
        self._wanted = None
        self.redraw()
        if table:
            self.post_message(Attend(self._visitor.attend(table.code, sit=not table.is_mine)))

    def action_lobby(self, draft: str | None = None) -> None:
        self.app.push_screen(self._lobby_screen(draft))

    def action_invite(self) -> None:
        self.app.push_screen(TableForm(self.game, self.app.home.settings))
