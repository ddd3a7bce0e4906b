"""A table before the deal: its code, who has sat down, and which seats are free."""

from collections.abc import Hashable

from textual.geometry import Region, Size
from textual.message import Message

from cardtable import manual
from cardtable.engine.text import counted
from cardtable.lobby.attendance import Attendance
from cardtable.lobby.codes import spelt
from cardtable.lobby.listing import Listing
from cardtable.ui.drawing.bars import Button, button_row, key_bar, title_bar
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.canvas import Action, Key
from cardtable.ui.drawing.faces import LARGE, fitting
from cardtable.ui.screens.canvas_screen import ARROWS, bind
from cardtable.ui.screens.lobby.remote import Remote, stage
from cardtable.ui.screens.lobby.tiles import tiles

FILL, PLAY, BACK = Action("fill"), Action("play"), Action("back")


class SeatsChanged(Message, bubble=False):
    pass


class WaitingRoom(Remote):
    """A guest who fills the last seat stays here until they have seen their private code."""

    BINDINGS = [*ARROWS, bind("tab", "arrow(1, 0)"), bind("enter", "enter"), bind("f,F", "fill")]

    def __init__(self, attendance: Attendance) -> None:
        super().__init__()
        self.attendance = attendance
        self.doing = f"waiting for {attendance.listing.rules.title}"
        self.cursor: Hashable = None
        self._came_late = attendance.listing.started

    def help_text(self) -> str:
        return manual.page(self.attendance.listing.rules.name())

    def on_mount(self) -> None:
        self.attendance.watch(lambda: self.post_message(SeatsChanged()))

    def on_unmount(self) -> None:
        self.attendance.close()

    def on_screen_resume(self) -> None:
        self.on_seats_changed()

    def on_seats_changed(self) -> None:
        started = self.attendance.listing.started
        if not self.is_active:
            if started and self.attendance.valid and self.attendance.seat is not None:
                self.remote_app.set_window_title("The game has started")
        elif self.attendance.void:
            self.app.notify("The table has closed.")
            self.app.pop_screen()
        elif started and not self._came_late:
            self.app.bell()
            self.action_play()
        else:
            self.redraw()

    def buttons(self) -> list[Button]:
        table, seat = self.attendance.listing, self.attendance.seat
        if table.started:
            return [Button("Go to the table", PLAY)]
        fill = [Button("Fill with computers (f)", FILL)] * (seat is not None and seat == table.host)
        return [*fill, Button("Stop watching" if seat is None else "Leave the table", BACK)]

    def draw(self, board: Board) -> None:
        area, table = stage(board), self.attendance.listing
        large, private = area.height > 30, self.visitor.player.private_code
        tile, gap = Size(9, 7) if large else Size(5, 3), 1 + large
        step = min(23, (area.width - 2) // len(table.sitters) - 1 | 1)
        card = fitting(step - 2, 9 if large else 5, LARGE)
        y = area.y + (area.height - tile.height - card.height - 9 - 3 * gap) // 2
        title_bar(board, table.rules.title, table.details, f"Table {table.code}")
        how = "find it in the lobby, or enter" if table.listed else "join from the lobby with"
        board.centre(area, y - large, f"Friends {how} this code", "dim")
        tiles(board, Region(area.x, y + 1, area.width, 1), table.code, len(table.code), tile)

        wide = max(56, step * len(table.sitters) + 2)
        box = Region(area.x + (area.width - wide) // 2, y + tile.height + 1 + gap, wide, 0)
        box = box.grow((0, 0, card.height + 4, 0))
        board.panel(box, "Seats")
        self._draw_seats(board, box, table, step, card)

        y = box.bottom + gap - 1
        board.centre(area, y, self._prompt(table), "accent bold")
        button_row(board, area, y + 2, self.buttons(), PLAY if table.started else self.cursor)
        if private and self.attendance.seat is not None:
            line = f" If you are cut off, your private code brings you back: {spelt(private)} "
            board.centre(area, y + 3 + gap, line, "text on shade bold")
        keys = [Key("←→", "Choose"), Key("Enter", "Select", Action("enter"))]
        key_bar(board, [*keys, Key("?", "Rules", Action("rules")), Key("Esc", "Leave", BACK)])

    def _draw_seats(self, board: Board, box: Region, table: Listing, step: int, card: Size) -> None:
        left = box.x + (box.width - step * len(table.sitters)) // 2
        for seat, sitter in enumerate(table.sitters):
            place = Region(left + seat * step, box.y + 1, step, card.height)
            x, name = place.x + (step - card.width) // 2, place.shrink((0, step < 12, 0, 0))
            if sitter.kind == "free":
                board.panel(Region(x, place.y, *card))
                board.centre(place, place.y + card.height // 2, "?", "dim on shade")
                board.centre(place, place.bottom, "free", "dim on shade")
                continue
            board.stamp(Sprite(None, x, place.y, card))
            notes = {"away": "away", "computer": sitter.level}
            note = "you" if seat == table.mine else "host" if seat == table.host else ""
            board.centre(name, place.bottom, sitter.name, "text on shade bold")
            board.centre(name, place.bottom + 1, notes.get(sitter.kind, note), "dim on shade")

    def _prompt(self, table: Listing) -> str:
        if table.started:
            return "Everyone is here. Note your private code, then press Enter"
        return f"Waiting for {counted(table.free, 'more player')}"

    def hovered(self, target: Hashable) -> None:
        if target != self.cursor and target in [button.target for button in self.buttons()]:
            self.cursor = target
            self.redraw()

    def action_arrow(self, across: int, down: int) -> None:
        # No button is chosen at first, so that a second Enter on the form starts nothing.
        targets = [button.target for button in self.buttons()]
        at = targets.index(self.cursor) + across + down if self.cursor in targets else 0
        self.hovered(targets[at % len(targets)])

    async def action_enter(self) -> None:
        if self.attendance.listing.started:
            self.action_play()
        elif isinstance(self.cursor, Action) and self.cursor in dict(self.buttons()).values():
            await self.run_action(self.cursor.name)
        else:
            self.action_arrow(1, 0)

    def action_fill(self) -> None:
        if not self.attendance.listing.started:
            self.attendance.fill()

    def action_play(self) -> None:
        app = self.remote_app
        app.knows_code |= self.attendance.seat is not None
        self.app.switch_screen(app.table_screen(self.visitor.again(self.attendance)))

    def action_back(self) -> None:
        self.attendance.close(on_purpose=True)
        super().action_back()
