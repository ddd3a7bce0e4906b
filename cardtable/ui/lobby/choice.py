"""Which game a table is for."""

from textual.app import ComposeResult
from textual.binding import Binding

from cardtable import manual
from cardtable.engine.cards import read_cards
from cardtable.engine.catalogue import find, game_names
from cardtable.lobby.listing import ListedTable
from cardtable.ui.lobby.menu import MOVES, Item, Menu
from cardtable.ui.lobby.table_form import TableForm
from cardtable.ui.widgets.help import Help
from cardtable.ui.widgets.page import WIDGET_STYLES, Page


class GameChoice(Page):
    CSS_PATH = [WIDGET_STYLES, "lobby.tcss"]
    AUTO_FOCUS = ""
    BINDINGS = [
        *MOVES,
        Binding("enter", "choose", "Select", key_display="Enter"),
        Binding("question_mark", "rules", "Rules", key_display="?"),
    ]

    def __init__(self, room: ListedTable | None = None) -> None:
        """For a new table, or for the next game of this room."""
        super().__init__()
        self.heading = "Another game" if room else "Open a table"
        self._room = room
        self._menu = Menu("Which game?", tall=True)

    def content(self) -> ComposeResult:
        yield self._menu

    def on_mount(self) -> None:
        items = [
            Item(rules.name(), rules.title, "", rules.size_span())._replace(
                card=read_cards(rules.emblem)[-1], under=rules.tagline
            )
            for rules in map(find, game_names())
        ]
        self._menu.offer(items, self._room.rules.name() if self._room else "")
        self._menu.styles.height = 3 * len(items) + 3

    def on_listing_opened(self) -> None:
        self.action_choose()

    def action_move(self, by: int) -> None:
        self._menu.move(by)

    def action_choose(self) -> None:
        if self.is_active:
            self.app.switch_screen(TableForm(self._menu.cursor, self.app.home.settings, self._room))

    def action_rules(self) -> None:
        self.app.push_screen(Help(manual.page(self._menu.cursor)))
