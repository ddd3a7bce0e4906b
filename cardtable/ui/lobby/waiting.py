"""A room before the deal: the line to send, who sits where, and ways to start."""

from collections.abc import Hashable
from math import ceil

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.timer import Timer

from cardtable import manual
from cardtable.engine.seats import SeatState, level_title
from cardtable.engine.text import counted, listed
from cardtable.lobby.attendance import Attendance
from cardtable.lobby.listing import ListedTable
from cardtable.ui.drawing.bars import Button, button_block, buttons_height
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.columns import clip, clip_apart, flow
from cardtable.ui.drawing.faces import LARGE, fitting
from cardtable.ui.lobby.chat import CHAT, ChatPanel, pieces
from cardtable.ui.lobby.choice import choose_game
from cardtable.ui.lobby.clipboard import copy_line
from cardtable.ui.screens.settings import SettingsPage
from cardtable.ui.widgets.canvas import CanvasWidget
from cardtable.ui.widgets.help import Help
from cardtable.ui.widgets.page import Page

START = Action("screen.start(False)")
FEWER = Action("screen.start(True)")
SIT = Action("screen.sit")
CHANGE = Action("screen.another_game")
Line = tuple[str, str]
_ROWS_FOR_SEATS = 11
"""What tall buttons must leave."""


class WaitingRoom(Page):
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("left,up", "step(-1)", "Choose", key_display="←→"),
        Binding("right,down,tab", "step(1)"),
        Binding("enter", "choose", "Select", key_display="Enter"),
        Binding("f", "start(False)"),
        Binding("g", "another_game"),
        Binding("c", "copy", "Copy line"),
        CHAT,
        Binding("o", "settings"),
        Binding("question_mark", "rules", "Rules", key_display="?"),
        Binding("escape", "back", "Leave", key_display="Esc"),
    ]

    def __init__(self, attendance: Attendance, private_code: str, draft: str | None) -> None:
        super().__init__()
        self.attendance = attendance
        self.seats = Seats(attendance, private_code)
        self.chat = ChatPanel(attendance.talk, draft)
        self._timer: Timer | None = None

    def content(self) -> ComposeResult:
        yield from (self.seats, self.chat)

    def on_screen_resume(self) -> None:
        self.update()

    def update(self) -> None:
        attendance = self.attendance
        if attendance.void or (table := attendance.listing).started:
            return  # The app is about to change the screen.
        self.title_bar.show(table.rules.title, table.details, f"Table {table.code}")
        self.seats.show(table)
        self.chat.catch_up()
        self.update_keys()
        if self._timer:
            self._timer.stop()
        wait = attendance.until_may_start
        self._timer = self.set_timer(wait, self.update) if wait else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("chat", "step"):
            return not self.chat.typing
        return action != "copy" or bool(self.seats.table.free)

    def label_for(self, binding: Binding) -> str:
        moving = binding.action == "choose" and isinstance(self.seats.cursor, int)
        return "Sit here" if moving else binding.description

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

    def action_sit(self, seat: int | None = None) -> None:
        self.attendance.sit(seat)

    def action_another_game(self) -> None:
        self.attendance.check_host("change the game")
        choose_game(self.app, self.attendance.listing)

    def action_copy(self) -> None:
        copy_line(self.app, self.attendance.line)

    async def action_chat(self) -> None:
        await self.chat.open()

    def action_settings(self) -> None:
        self.app.push_screen(SettingsPage())

    def action_rules(self) -> None:
        self.app.push_screen(Help(manual.page(self.seats.table.rules.name())))


class Seats(CanvasWidget):
    """A card for each seat. The cursor is a button's Action, or a seat's number."""

    def __init__(self, attendance: Attendance, private_code: str) -> None:
        super().__init__()
        self._attendance = attendance
        self._private_code = private_code
        self.table = attendance.listing
        self.cursor: Hashable = None
        self._buttons: list[Button] = []

    def show(self, table: ListedTable) -> None:
        self.table = table
        self._buttons = self._offered(table)
        if self.cursor not in self._stops():
            # None while seats are free, so that a second Enter on the form starts nothing.
            ready = self._buttons and (not table.free or table.mine is None)
            self.cursor = self._buttons[0].target if ready else None
        self.redraw()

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
        if table.mine is None:
            vacant = table.free or any(sitter.level for sitter in table.seats)
            return [Button("Sit down", SIT)] if vacant else []
        if self._attendance.until_may_start:
            return []
        people = [each.state for each in table.people.values()]
        here = people.count(SeatState.PRESENT)
        can_shrink = here >= 2 and (table.free or here < len(people))
        fewer = [Button(f"Start with the {here} here", FEWER)] if can_shrink else []
        start = Button("Fill with computers (f)" if table.free else "Start", START)
        buttons = [*fewer, start] if table.free else [start, *fewer]
        return [*buttons, Button("Change game (g)", CHANGE)]

    def _stops(self) -> list[Hashable]:
        table = self.table
        seats = [
            seat
            for seat, sitter in enumerate(table.seats)
            if seat != table.mine and (table.mine is not None or sitter.level or not sitter.name)
        ]
        return [*[button.target for button in self._buttons], *seats]

    def draw(self, board: Board) -> None:
        area = board.area.shrink((0, 1, 0, 1))
        table = self.table
        above = self._invitation(area.width)
        below = self._notes(area.width)
        room = area.height - len(above) - len(below)
        tall = room - buttons_height(self._buttons, area.width, tall=True) >= _ROWS_FOR_SEATS
        button_rows = buttons_height(self._buttons, area.width, tall)
        room -= button_rows
        step = min(24, (area.width - 2) // len(table.seats))
        gap = 1 if room > 11 else 0
        card = fitting(step - 2, room - 4 - 4 * gap, LARGE) if room > 6 and step > 9 else None
        columns = 1 if len(table.seats) + 2 <= room else 2
        height = card.height + 4 if card else ceil(len(table.seats) / columns) + 2
        y = max(0, (room - height - 3 * gap) // 2)

        board.target(Region(area.x, y, area.width, len(above)), Action("screen.copy"))
        for text, ink in above:
            board.centre(area, y, text, ink)
            y += 1
        wide = min(area.width, max(54, step * len(table.seats) + 2))
        box = Region(area.x + (area.width - wide) // 2, y + gap, wide, height)
        board.panel(box, "Seats")
        if card:
            self._draw_cards(board, box, step, card)
        else:
            self._draw_list(board, box.shrink((1, 1, 1, 1)), columns)
        y = box.bottom + gap
        for text, ink in below:
            board.centre(area, y, text, ink)
            y += 1
        y = min(y + gap, area.height - button_rows)
        button_block(board, Region(area.x, y, area.width, button_rows), self._buttons, self.cursor)

    def _invitation(self, columns: int) -> list[Line]:
        table = self.table
        line = self._attendance.line
        if not table.free or table.mine is None:
            return []
        words = [piece for word in line.split() for piece in pieces(word, columns)]
        return [
            ("Send a friend this line", "dim"),
            *[(row, "title bold") for row in flow(words, columns)],
        ]

    def _notes(self, columns: int) -> list[Line]:
        table = self.table
        score = self._attendance.score
        if table.free:
            notes = [(f"Waiting for {counted(table.free, 'more player')}", "text bold")]
        elif self._attendance.until_may_start == 0 or table.host is None:
            notes = [("Everyone has a seat. Choose one to swap", "text bold")]
        else:
            notes = [(f"Waiting for {table.seats[table.host].name} to start", "text bold")]
        if score.games:
            notes.append((f"Tonight: {' · '.join(score.score())}", "text"))
        if table.watching:
            notes.append((f"Watching: {listed(table.watching)}", "dim"))
        if self._private_code and table.mine is not None:
            what = "Your private code" if columns < 60 else "Your private code, to come back with"
            notes.append((f"{what}: {self._private_code}", "dim"))
        return notes

    def _draw_cards(self, board: Board, box: Region, step: int, card: Size) -> None:
        left = box.x + (box.width - step * len(self.table.seats)) // 2
        for seat, sitter in enumerate(self.table.seats):
            place = Region(left + seat * step, box.y + 1, step, card.height)
            x = place.x + (step - card.width) // 2
            name = place.shrink((0, 1, 0, 0))
            if sitter.name:
                board.stamp(Sprite(None, x, place.y, card))
            else:
                board.panel(Region(x, place.y, *card))
                board.centre(place, place.y + card.height // 2, "?", "dim on shade")
            text, ink = self._called(seat, name.width)
            board.centre(place, place.bottom, text, ink)
            board.centre(place, place.bottom + 1, clip(self._note(seat), step - 1), "dim on shade")
            board.target(place.grow((0, 0, 2, 0)), seat)

    def _draw_list(self, board: Board, box: Region, columns: int) -> None:
        step = box.width // columns
        for seat in range(len(self.table.seats)):
            place = Region(box.x + seat % columns * step, box.y + seat // columns, step, 1)
            x = board.text(place.x + 1, place.y, f"{seat + 1} ", "dim on shade")
            x = board.text(x, place.y, *self._called(seat, step * 3 // 5)) + 1
            board.text(x, place.y, clip(self._note(seat), place.right - x), "dim on shade")
            board.target(place, seat)

    def _called(self, seat: int, most: int) -> Line:
        names = [sitter.name or "free" for sitter in self.table.seats]
        if seat == self.cursor:
            return f"▸{clip_apart(names, most - 2)[seat]}◂", "ongold on gold bold"
        ink = "text on shade bold" if self.table.seats[seat].name else "dim on shade"
        return clip_apart(names, most)[seat], ink

    def _note(self, seat: int) -> str:
        table = self.table
        sitter = self.table.seats[seat]
        notes = ["you" if seat == table.mine else level_title(sitter.level)]
        notes.append("away" if sitter.state is SeatState.AWAY else "")
        notes += [f"team {at}" for at, team in enumerate(table.teams, 1) if seat in team]
        return ", ".join(filter(None, notes)) or ("host" if seat == table.host else "")
