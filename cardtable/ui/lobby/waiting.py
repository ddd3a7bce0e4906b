"""A room before the deal: the line to send, who sits where, and ways to start."""

from collections.abc import Hashable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region
from textual.timer import Timer

from cardtable import manual
from cardtable.engine.seats import SeatState, level_title
from cardtable.engine.text import listed
from cardtable.lobby.attendance import Attendance
from cardtable.lobby.listing import ListedTable
from cardtable.ui.drawing.bars import Button, button_block, buttons_height, is_phone
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.columns import clip
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.lobby.chat import CHAT, ChatPanel
from cardtable.ui.lobby.choice import choose_game
from cardtable.ui.lobby.figures import Figure, draw_figures, rows_for_figures
from cardtable.ui.lobby.invitation import INVITE, InvitationPanel
from cardtable.ui.lobby.messages import ShowInvitation, ShowPeople
from cardtable.ui.screens.settings import SettingsPage
from cardtable.ui.widgets.canvas import CanvasWidget
from cardtable.ui.widgets.help import Help
from cardtable.ui.widgets.page import Page

START = Action("screen.start(False)")
FEWER = Action("screen.start(True)")
SIT = Action("screen.sit")
CHANGE = Action("screen.another_game")
_ROWS_FOR_CARDS = 10
"""What tall buttons must leave."""
_BARS_AND_BUTTONS = 7
"""Rows, in the smallest window."""


class WaitingRoom(Page):
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("left,up", "step(-1)", "Choose", key_display="←→"),
        Binding("right,down,tab", "step(1)"),
        Binding("enter", "choose", "Select", key_display="Enter"),
        Binding("s", "start_with_those_here"),
        Binding("f", "start(False)"),
        Binding("g", "another_game"),
        INVITE,
        CHAT,
        Binding("p", "people", "People"),
        Binding("o", "settings", "Settings"),
        Binding("question_mark", "rules", "Rules", key_display="?"),
        Binding("escape", "back", "Leave", key_display="Esc"),
    ]

    def __init__(self, attendance: Attendance, private_code: str, draft: str | None) -> None:
        super().__init__()
        self.attendance = attendance
        self.seats = Seats(attendance, private_code)
        self.chat = ChatPanel(attendance.talk, draft)
        self._invitation = InvitationPanel(attendance.next_address)
        self.listeners = [self._invitation]
        self._timer: Timer | None = None

    def content(self) -> ComposeResult:
        yield from (self._invitation, self.seats, self.chat)

    def fit(self) -> None:
        """The host sends the line. The others have it a key away."""
        attendance = self.attendance
        rows = self.app.size.height
        spare = rows - _BARS_AND_BUTTONS - rows_for_figures(len(self.seats.table.seats))
        shown = attendance.is_host and not (self.chat.typing and spare < _ROWS_FOR_CARDS * 2)
        share = rows // 4 if is_phone(self.app.size) else rows * 2 // 5
        most = min(spare - self.chat.rows, max(share, _ROWS_FOR_CARDS))
        self._invitation.show(attendance.invitation if shown else None, most)

    def on_screen_resume(self) -> None:
        self.update()

    def on_chat_toggled(self) -> None:
        self.update()

    def on_resize(self) -> None:
        self.update()

    def update(self) -> None:
        attendance = self.attendance
        if attendance.void or (table := attendance.listing).started:
            return  # The app is about to change the screen.
        self.title_bar.show(table.rules.title, table.details, f"Table {table.code}")
        self.seats.show(table)
        self.chat.catch_up()
        self.fit()
        self.update_keys()
        if self._timer:
            self._timer.stop()
        wait = attendance.until_may_start
        self._timer = self.set_timer(wait, self.update) if wait else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "invite":
            return not self._invitation.is_whole
        if action == "start_with_those_here":
            return self.seats.offers(FEWER) or not self.seats.table.free
        return not self.chat.typing if action in ("chat", "step") else True

    def label_for(self, binding: Binding) -> str:
        cursor = self.seats.cursor
        if binding.action == "choose" and isinstance(cursor, int):
            return "Stand up" if cursor == self.seats.table.mine else "Sit here"
        return binding.description

    def action_step(self, by: int) -> None:
        self.seats.step(by)
        self.update_keys()

    async def action_choose(self) -> None:
        if self.seats.cursor is None:
            self.action_step(1)
        else:
            await self.seats.choose(self.seats.cursor)

    def action_start(self, only_those_here: bool) -> None:
        self.attendance.start(only_those_here=only_those_here)

    def action_start_with_those_here(self) -> None:
        self.action_start(bool(self.seats.table.free))

    def action_sit(self, seat: int | None = None) -> None:
        if seat is not None and seat == self.attendance.seat and self.attendance.may_stand_up:
            self.attendance.stand_up()
        else:
            self.attendance.sit(seat)

    def action_another_game(self) -> None:
        self.attendance.check_may_change_game()
        choose_game(self.app, self.attendance.listing)

    def action_invite(self) -> None:
        self.post_message(ShowInvitation())

    def action_people(self) -> None:
        self.post_message(ShowPeople())

    async def action_chat(self) -> None:
        await self.chat.open()

    def action_settings(self) -> None:
        self.app.push_screen(SettingsPage())

    def action_rules(self) -> None:
        self.app.push_screen(Help(manual.page(self.seats.table.rules.name())))


class Seats(CanvasWidget):
    """The seats, a few notes and the buttons. The cursor is an Action, or a seat's number."""

    def __init__(self, attendance: Attendance, private_code: str) -> None:
        super().__init__()
        self._attendance = attendance
        self._private_code = private_code
        self.table = attendance.listing
        self.cursor: Hashable = None
        self._buttons: list[Button] = []

    def show(self, table: ListedTable) -> None:
        somebody_came = len(table.people) > len(self.table.people)
        self.table = table
        self._buttons = self._offered(table)
        if self.cursor not in self._stops():
            # None while seats are free, so that a second Enter on the form starts nothing.
            ready = not table.free or not table.is_mine or (somebody_came and self.offers(FEWER))
            self.cursor = self._buttons[0].target if ready and self._buttons else None
        self.redraw()

    def offers(self, action: Action) -> bool:
        return any(button.target == action for button in self._buttons)

    def step(self, by: int) -> None:
        if stops := self._stops():
            at = stops.index(self.cursor) + by if self.cursor in stops else 0
            self.hovered(stops[at % len(stops)])

    def hovered(self, target: Hashable) -> None:
        if target != self.cursor and target in self._stops():
            self.cursor = target
            self.redraw()

    async def choose(self, target: Hashable) -> None:
        if isinstance(target, int):
            target = Action(f"screen.sit({target})")
        await super().choose(target)

    def _offered(self, table: ListedTable) -> list[Button]:
        if self._attendance.until_may_start != 0:
            vacant = table.free or any(sitter.level for sitter in table.seats)
            return [Button("Sit down", SIT)] if vacant and table.mine is None else []
        people = [each.state for each in table.people.values()]
        here = people.count(SeatState.PRESENT)
        narrow = self.app.size.width < NARROW
        those_here = f"Start with {here}" if narrow else f"Start with the {here} here"
        buttons = []
        if table.free and here >= 2:
            buttons.append(Button(f"{those_here} (s)", FEWER))
        if table.free and people:
            buttons.append(Button("Add computers (f)", START))
        if not table.free:
            buttons.append(Button("Start (s)", START))
        if not table.free and 2 <= here < len(people):
            buttons.append(Button(those_here, FEWER))
        return [*buttons, Button("Change game (g)", CHANGE, quiet=True)]

    def _stops(self) -> list[Hashable]:
        seats = filter(self._may_choose, range(len(self.table.seats)))
        return [*[button.target for button in self._buttons], *seats]

    def _may_choose(self, seat: int) -> bool:
        sitter = self.table.seats[seat]
        if seat == self.table.mine:
            return self._attendance.may_stand_up
        return self.table.mine is not None or bool(sitter.level) or not sitter.name

    def draw(self, board: Board) -> None:
        columns, rows = board.area.size
        notes = self._notes(columns)
        tall = rows - len(notes) - buttons_height(self._buttons, columns, True) >= _ROWS_FOR_CARDS
        button_rows = buttons_height(self._buttons, columns, tall)
        least = rows_for_figures(len(self.table.seats))
        notes = notes[: max(0, rows - button_rows - least)]
        cloth = max(least, rows - len(notes) - button_rows)
        gap = 1 if cloth > 2 * _ROWS_FOR_CARDS or (cloth > _ROWS_FOR_CARDS + 3 and not tall) else 0
        cloth = min(rows, cloth - 2 * gap)
        figures = [_figure(self.table, seat) for seat in range(len(self.table.seats))]
        draw_figures(board, Region(0, 0, columns, cloth), figures, self.cursor)
        y = cloth + gap
        for text, ink in notes:
            board.centre(board.area, y, text, ink)
            y += 1
        if y + button_rows <= rows:
            button_block(board, Region(0, y, columns, button_rows), self._buttons, self.cursor)

    def _notes(self, columns: int) -> list[tuple[str, str]]:
        """Each with its ink, and the most important first."""
        table = self.table
        score = self._attendance.score
        notes = [(self._state(), "text bold")]
        # The host's screen has the invitation, and a picture of it may be sent to friends.
        if self._private_code and table.mine is not None and not self._attendance.is_host:
            what = "Your private code" if columns < 60 else "Your private code, to come back with"
            notes.append((f"{what}: {self._private_code}", "dim"))
        if score.games:
            notes.append((f"Tonight: {' · '.join(score.score())}", "text"))
        if table.watching:
            notes.append((f"Watching: {listed(table.watching)}", "dim"))
        return notes

    def _state(self) -> str:
        attendance = self._attendance
        if not attendance.host_name:
            return "Waiting for the players to come back"
        if attendance.until_may_start != 0:
            more = f"{self.table.free} more, or for " if self.table.free else ""
            return f"Waiting for {more}{clip(attendance.host_name, 12)} to start"
        if not self.table.free:
            return "Everyone has a seat. Choose one to swap"
        return "Start now, or wait for more" if self.offers(FEWER) else "Waiting for friends"


def _figure(table: ListedTable, seat: int) -> Figure:
    sitter = table.seats[seat]
    away = sitter.state is SeatState.AWAY
    notes = ["you" if seat == table.mine else level_title(sitter.level), "away" if away else ""]
    notes += [f"team {at}" for at, team in enumerate(table.teams, 1) if seat in team]
    note = ", ".join(filter(None, notes)) or ("host" if seat == table.host else "")
    if not sitter.name:
        return Figure("free", note, "slot", is_person=False)
    return Figure(sitter.name, note, "dull" if away else "plain", is_person=not sitter.level)
