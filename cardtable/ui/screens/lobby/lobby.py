"""The lobby: who is here, the tables with free seats, and the games under way."""

from collections.abc import Hashable

from textual import events
from textual.message import Message

from cardtable.lobby.listing import Listing
from cardtable.ui.drawing.bars import Button, button_row, key_bar, title_bar
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action, Key
from cardtable.ui.drawing.columns import clip
from cardtable.ui.screens.canvas_screen import ARROWS, bind
from cardtable.ui.screens.lobby import lobby_art
from cardtable.ui.screens.lobby.choice import GameChoice
from cardtable.ui.screens.lobby.code_entry import CodeEntry
from cardtable.ui.screens.lobby.remote import Remote, lobby_help, stage

OPEN, CODE = Action("open"), Action("code")
_BUTTONS = (Button("Open a table (o)", OPEN), Button("Enter a code (c)", CODE))


class LobbyChanged(Message, bubble=False):
    def can_replace(self, message: Message) -> bool:
        return isinstance(message, LobbyChanged)


class LobbyScreen(Remote):
    """The cursor is a table's code, so it stays on that table as others come and go."""

    BINDINGS = [
        *ARROWS,
        bind("tab", "arrow(0, 1)"),
        bind("pagedown", "scroll(4)"),
        bind("pageup", "scroll(-4)"),
        bind("enter,space", "enter"),
        bind("o,O", "open"),
        bind("c,C", "code"),
        bind("w,W", "watch"),
        bind("x,X", "give_up"),
    ]
    doing = "in the lobby"

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[Listing] = []
        self.cursor: Hashable = None
        self._first = 0
        self._doomed: Hashable = None

    @property
    def chosen(self) -> Listing | None:
        return next((table for table in self.tables if table.code == self.cursor), None)

    def help_text(self) -> str:
        return lobby_help()

    def on_screen_resume(self) -> None:
        self.visitor.watch(lambda: self.post_message(LobbyChanged()))
        own = [table.code for table in self.visitor.listings() if table.mine is not None]
        if own and self.cursor not in own:
            self.cursor = own[0]
        self.on_lobby_changed()

    def on_screen_suspend(self) -> None:
        if not isinstance(self.app.screen, LobbyScreen):
            self.visitor.watch(None)

    def on_lobby_changed(self) -> None:
        self._look()
        self.redraw()

    def _look(self) -> None:
        self.tables = sorted(self.visitor.listings(), key=lobby_art.section)
        if self.cursor is None and self.tables:
            self.cursor = self.tables[0].code
        elif self.cursor not in self._stops():
            # Not on to a neighbour, which an Enter already on its way would join.
            self.cursor = OPEN

    def draw(self, board: Board) -> None:
        if self.cursor is None:
            self._look()
        area, company = stage(board), self.visitor.company()
        title_bar(board, "Lobby", (), f"You are {clip(self.visitor.player.name, 24)}")
        left, right = area.split_vertical(-max(23, area.width * 3 // 10))
        tables, below = left.shrink((0, 1, 0, 0)).split_horizontal(-3)
        self._first = lobby_art.tables(board, tables, self.tables, self.cursor, self._first)
        lobby_art.company(board, right.shrink((0, 0, 1, 0)), company)
        if self._doomed == self.cursor:
            board.centre(
                below, below.y + 1, "Give up your seat for good? x again says yes", "warn bold"
            )
        else:
            button_row(board, below, below.y + 1, _BUTTONS, self.cursor)
        key_bar(board, self.keys())

    def keys(self) -> list[Key]:
        table = self.chosen
        keys = [Key("↑↓", "Choose")]
        keys.append(Key("Enter", lobby_art.verb(table) if table else "Select", Action("enter")))
        if table and table.mine is not None:
            keys.append(Key("x", "Give up seat", Action("give_up")))
        elif table and table.free:
            keys.append(Key("w", "Watch", Action("watch")))
        return [*keys, Key("?", "Help", Action("rules")), Key("Esc", "Back", Action("back"))]

    def hovered(self, target: Hashable) -> None:
        # The pointer crosses other tables on its way to the keys, so those need a click.
        if target in (OPEN, CODE) and not self.chosen:
            self._choose(target)

    def clicked(self, target: Hashable) -> None:
        if target in self._stops():
            self._choose(target)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_scroll(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_scroll(-1)

    def action_scroll(self, rows: int) -> None:
        stops, last = self._stops(), len(self.tables) - 1
        if self.tables:
            self._choose(stops[max(0, min(last, stops.index(self.cursor) + rows))])

    def action_arrow(self, across: int, down: int) -> None:
        stops = self._stops()
        if across:
            self._choose(CODE if self.cursor == OPEN else OPEN)
        elif self.cursor in stops:
            self._choose(stops[(stops.index(self.cursor) + down) % len(stops)])

    async def action_enter(self) -> None:
        if isinstance(self.cursor, Action):
            await self.run_action(self.cursor.name)
        elif table := self.chosen:
            self.action_go(table.code, bool(table.free))

    def action_watch(self) -> None:
        if table := self.chosen:
            self.action_go(table.code, False)

    def action_go(self, code: str, sit: bool) -> None:
        self.cursor = code
        self.app.push_screen(self.remote_app.table_screen(self.visitor.attend(code, sit=sit)))

    def action_open(self) -> None:
        self.app.push_screen(GameChoice())

    def action_code(self) -> None:
        self.app.push_screen(CodeEntry())

    def action_give_up(self) -> None:
        table = self.chosen
        if table and table.mine is not None:
            sure, self._doomed = self._doomed == table.code, table.code
            if sure:
                self._doomed = None
                self.visitor.give_up(table.code)
            self.on_lobby_changed()

    def _stops(self) -> list[Hashable]:
        return [*[table.code for table in self.tables], OPEN, CODE]

    def _choose(self, target: Hashable) -> None:
        self.cursor, self._doomed = target, None
        self.redraw()
