"""The lobby: the tables with free seats, the games under way, and who is here."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center

from cardtable import manual
from cardtable.engine.cards import read_cards
from cardtable.engine.seats import SeatState
from cardtable.engine.text import counted
from cardtable.lobby.listing import ListedTable
from cardtable.lobby.visitor import Visitor
from cardtable.ui.drawing.bars import TALL, is_phone
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.columns import clip, clip_apart
from cardtable.ui.lobby.chat import CHAT, ChatPanel
from cardtable.ui.lobby.choice import choose_game
from cardtable.ui.lobby.figures import Figure, draw_figures
from cardtable.ui.lobby.invitation import INVITE, InvitationPanel
from cardtable.ui.lobby.messages import Attend, Changed, CodeEntered, ShowInvitation, ShowPeople
from cardtable.ui.screens.settings import SettingsPage
from cardtable.ui.screens.standings import StandingsPage
from cardtable.ui.widgets.canvas import CanvasWidget
from cardtable.ui.widgets.help import Help
from cardtable.ui.widgets.menu import Item, Menu
from cardtable.ui.widgets.page import WIDGET_STYLES, Page
from cardtable.ui.widgets.question import Prompt

STYLES = (WIDGET_STYLES, __file__.removesuffix("py") + "tcss")
_OPEN = Item("open", "Open a table", under="Your friends will see it here")
_ROWS_FOR_TABLES = 13
"""What the invitation must leave, with the bars."""
_LONGEST_LINE = 320
"""A whole line may be pasted in place of its code."""


class _Section(NamedTuple):
    order: int
    heading: str
    verb: str


_MINE = _Section(0, "Your tables", "Return")
_FREE = _Section(1, "Free seats", " Join ")
_UNDER_WAY = _Section(2, "Under way", "Watch ")


class LobbyScreen(Page):
    CSS_PATH = [*STYLES]
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("enter,space", "choose", "Select", key_display="Enter"),
        Binding("t", "open", "Table"),
        Binding("w", "watch", "Watch"),
        Binding("delete,backspace", "give_up", "Resign", key_display="Del"),
        Binding("e,c", "code", "Code", key_display="e"),
        INVITE,
        CHAT,
        Binding("p", "people", "People"),
        Binding("s", "standings", "Standings"),
        Binding("o", "settings", "Settings"),
        Binding("question_mark", "help", "Help", key_display="?"),
    ]

    def __init__(
        self, visitor: Visitor, draft: str | None = None, leave: Callable[[], object] | None = None
    ) -> None:
        """`leave` is for a host who has no screen under this one."""
        super().__init__()
        self.visitor = visitor
        self._leave = leave
        self._invitation = InvitationPanel(visitor.next_address)
        self.tables = Menu("Tables", cards=True)
        self.listeners = [self.tables, self._invitation]
        self._company = _Company()
        self.chat = ChatPanel(visitor.talk, draft)
        self._listings: dict[str, ListedTable] = {}
        self._suggested: str | None = None
        """Where the lobby last put the cursor. It goes on doing so until the player moves it."""
        self._doomed = ""

    @property
    def chosen(self) -> ListedTable | None:
        return self._listings.get(self.tables.cursor)

    def fit(self) -> None:
        rows = self.app.size.height
        self._invitation.show(self.visitor.invitation, min(rows - _ROWS_FOR_TABLES, rows * 2 // 5))
        bars = 7 if is_phone(self.app.size) else 4
        left = rows - self._invitation.rows - self.chat.rows - bars
        # Room for three, so that the first tables to open move nothing.
        wanted = max(self.tables.count, 3) * TALL + 2
        self.tables.styles.height = max(0 if self.cramped else TALL + 2, min(wanted, left - 1))

    def content(self) -> ComposeResult:
        yield from (self._company, self._invitation, Center(self.tables), self.chat)

    def on_screen_resume(self) -> None:
        self.visitor.talk.watch(lambda: self.post_message(Changed()))
        if self.chosen and self.chosen.code not in [each.code for each in self.visitor.listings()]:
            # It went while this screen was covered, so no Enter is on its way to it.
            self.tables.offer([_OPEN])
            self._suggested = None
        self.on_changed()

    def on_screen_suspend(self) -> None:
        if not isinstance(self.app.screen, LobbyScreen):
            self.visitor.talk.watch(None)

    def on_changed(self) -> None:
        listings = sorted(self.visitor.listings(), key=_section)
        self._listings = {table.code: table for table in listings}
        cursor = ""
        if self._suggested in (None, self.tables.cursor) and not self.chosen:
            cursor = _most_urgent(listings) or "open"
            self._suggested = cursor
            if self.tables.cursor not in ("", "open"):
                cursor = "open"  # Its table has just gone, and an Enter may be on its way.
        first = _OPEN if listings else _OPEN._replace(under="No table is open yet")
        self.tables.offer([first, *_items(listings)], cursor)
        me, *others = self.visitor.company()
        company = [Figure(each.name, _in_a_word(each.doing)) for each in others]
        self._company.show([Figure(me.name), *company])
        self.title_bar.show(
            "Lobby", [f"Here now: {1 + len(others)}"], f"You are {clip(me.name, 24)}"
        )
        self.chat.catch_up()
        self.fit()
        self.update_keys()

    def on_resize(self) -> None:
        self.chat.catch_up()
        self.fit()

    def on_chat_toggled(self) -> None:
        self.fit()

    def on_listing_moved(self) -> None:
        self.update_keys()

    async def on_listing_opened(self) -> None:
        await self.run_action("choose")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        table = self.chosen
        if action in ("chat", "give_up") and self.chat.typing:
            return False
        if action == "give_up":
            return table is not None and table.is_mine
        if action == "invite":
            return self.visitor.invitation is not None and not self._invitation.is_whole
        return action != "watch" or (table is not None and not table.is_mine)

    def label_for(self, binding: Binding) -> str:
        table = self.chosen
        if table and binding.action == "choose":
            return _section(table).verb.strip()
        if table and table.started and binding.action == "watch":
            return ""
        if table and binding.action == "give_up" and (table.over or not table.started):
            return "Leave"
        if binding.action in ("open", "settings") and self.app.capabilities.touch:
            return ""  # A finger has the list's first row for one, and the picker for the other.
        if self._leave and binding.action == "back":
            return "Stop"
        return binding.description

    def action_back(self) -> None:
        if self._leave:
            self._leave()
        else:
            super().action_back()

    def action_invite(self) -> None:
        self.post_message(ShowInvitation())

    def action_choose(self) -> None:
        if not self.is_active:
            return
        if table := self.chosen:
            self._go(table, sit=bool(table.free) and not table.is_mine)
        else:
            self.action_open()

    def action_watch(self) -> None:
        if table := self.chosen:
            self._go(table, sit=False)

    def action_open(self) -> None:
        self._suggested = None
        self._doomed = ""
        choose_game(self.app)

    def action_code(self) -> None:
        question = "Paste a line that you were sent, or type a table's code"
        self._suggested = None
        self.app.push_screen(Prompt("Enter a code", question, self._enter, _LONGEST_LINE))

    def action_give_up(self) -> None:
        code = self.tables.cursor
        if self._doomed == code and self.app.notice:
            self._doomed = ""
            self.visitor.give_up(code)
            self.app.clear_notifications()
            self.on_changed()
        else:
            self._doomed = code
            self.app.notify("Give up your seat for good? Do it again to say yes")

    async def action_chat(self) -> None:
        await self.chat.open()

    def action_people(self) -> None:
        self.post_message(ShowPeople())

    def action_standings(self) -> None:
        tabs = {"Tonight": True, "All time": False}
        read = {tab: partial(self.visitor.standings, tonight=now) for tab, now in tabs.items()}
        self.app.push_screen(StandingsPage(read, me=self.visitor.player.id))

    def action_settings(self) -> None:
        self.app.push_screen(SettingsPage())

    def action_help(self) -> None:
        self.app.push_screen(Help(manual.page("hosting" if self.visitor.invitation else "friends")))

    def _go(self, table: ListedTable, sit: bool) -> None:
        self.app.post_message(Attend(self.visitor.attend(table.code, sit=sit)))

    def _enter(self, code: str) -> None:
        self.app.post_message(CodeEntered(self.visitor.enter(code)))


class _Company(CanvasWidget):
    """Who is here. It has whatever rows the rest of the lobby leaves."""

    _figures: Sequence[Figure] = ()

    def show(self, figures: Sequence[Figure]) -> None:
        if figures != self._figures:
            self._figures = figures
            self.redraw()

    def draw(self, board: Board) -> None:
        if self._figures:
            draw_figures(board, board.area, self._figures)

    def clicked(self, target: Hashable) -> None:
        self.post_message(ShowPeople())


def _in_a_word(doing: str) -> str:
    return "" if doing == "in the lobby" else doing.partition(" ")[0]


def _section(table: ListedTable) -> _Section:
    if table.is_mine:
        return _MINE
    return _FREE if table.free else _UNDER_WAY


def _most_urgent(tables: list[ListedTable]) -> str:
    """The code of the one for the cursor. A game that can only be watched is not worth it."""
    mine = [table for table in tables if table.is_mine]
    my_move = [table for table in mine if table.my_move]
    calling = [table for table in mine if table.rematch or not table.over]
    joinable = [table for table in tables if table.free and not table.is_mine]
    candidates = my_move or calling or joinable or mine
    return candidates[0].code if candidates else ""


def _items(listings: list[ListedTable]) -> Iterator[Item]:
    for section, tables in groupby(listings, _section):
        heading = section.heading
        for table in tables:
            details = table.details if table.terms.listed else (*table.details, "by code")
            yield Item(
                table.code,
                table.rules.title,
                "".join(f" · {each}" for each in details),
                section.verb,
                button=True,
                card=read_cards(table.rules.emblem)[-1],
                under=_who(table),
                under_right=_state(table),
                heading=heading,
            )
            heading = ""


def _who(table: ListedTable) -> str:
    people = table.people.values()
    clipped = clip_apart([person.name for person in people], 14)
    names = [
        name if person.state is SeatState.PRESENT else f"{name} (away)"
        for name, person in zip(clipped, people, strict=True)
    ]
    computers = len(table.seats) - len(people) - table.free
    if computers:
        names.append(counted(computers, "computer"))
    return ", ".join(names) or "Nobody yet"


def _state(table: ListedTable) -> str:
    if table.free:
        return f"{counted(table.free, 'seat')} free"
    if table.over:
        return "rematch?" if table.rematch else "finished"
    if table.my_move:
        return "YOUR MOVE"
    return f"{len(table.watching)} watching" if table.watching else ""
