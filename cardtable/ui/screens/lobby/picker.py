"""The picker, with ways to play other people."""

from cardtable.ui.drawing.bars import Button, button
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action, Key
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.screens.canvas_screen import bind
from cardtable.ui.screens.lobby.lobby import LobbyScreen
from cardtable.ui.screens.lobby.remote import Remote
from cardtable.ui.screens.lobby.table_form import TableForm
from cardtable.ui.screens.picker import Picker

LOBBY = Action("lobby")


class RemotePicker(Picker, Remote):
    """It shows no count of who is here, so that an idle connection is sent nothing."""

    BINDINGS = [bind("l,L", "lobby")]

    def buttons(self) -> list[Button]:
        first, *others = super().buttons()
        friends = [Button("Open a table…", Action("invite")), Button("Join friends", LOBBY)]
        return [first, *friends, *others]

    def keys(self) -> list[Key]:
        keys = super().keys()
        return [*keys[:2], Key("l", "Lobby", LOBBY), *keys[2:]]

    def draw(self, board: Board) -> None:
        super().draw(board)
        way = Button("Lobby (l)", LOBBY)
        x, name = board.area.width - way.width - 1, clip(self.visitor.player.name, 24)
        board.text(x - width(name) - 2, 0, name, "bartext on bar bold")
        button(board, x, 0, way)

    def action_lobby(self) -> None:
        self.app.push_screen(LobbyScreen())

    def action_invite(self) -> None:
        self.app.push_screen(TableForm(self.game, self.app.home.settings))
