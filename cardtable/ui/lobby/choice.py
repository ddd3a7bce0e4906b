"""Which game a table is for."""

from cardtable.lobby.listing import ListedTable
from cardtable.ui.base import BaseApp
from cardtable.ui.lobby.table_form import TableForm
from cardtable.ui.screens.game_picker import GameChoice


def choose_game(app: BaseApp, room: ListedTable | None = None) -> None:
    """For a new table, or for the next game of this room. The table's form comes next."""

    def set_up(game: str) -> None:
        app.switch_screen(TableForm(game, app.home.settings, room))

    heading = "Another game" if room else "Open a table"
    game = room.rules.name() if room else ""
    app.push_screen(GameChoice(heading, "Set up the table", set_up, game))
