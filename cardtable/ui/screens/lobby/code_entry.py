"""Entering a code: a table's, or a guest's private one."""

from string import ascii_uppercase, digits

from textual import events
from textual.geometry import Region, Size

from cardtable.engine.refusal import Refusal
from cardtable.lobby.codes import LETTERS, PRIVATE, TABLE
from cardtable.ui.drawing.bars import Button, button_row, key_bar, title_bar
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action, Key
from cardtable.ui.screens.canvas_screen import bind
from cardtable.ui.screens.lobby.remote import Remote, lobby_help, stage
from cardtable.ui.screens.lobby.tiles import tiles

ENTER, ERASE = Action("enter"), Action("erase")


class CodeEntry(Remote):
    BINDINGS = [
        bind("enter", "enter"),
        bind("backspace,delete", "erase"),
        *[bind(f"{key},{key.lower()}", f"type('{key}')") for key in ascii_uppercase],
        *[bind(key, f"type('{key}')") for key in digits],
    ]
    code = ""
    fault = ""

    def help_text(self) -> str:
        return lobby_help()

    def draw(self, board: Board) -> None:
        area, slots = stage(board), TABLE if len(self.code) <= TABLE else PRIVATE
        large = area.height > 30 and area.width > 100
        size = (Size(5, 3), Size(7, 5), Size(9, 7))[(slots == TABLE) + large]
        tall = 7 if large else 5
        top = area.y + (area.height - tall - 14) // 2
        title_bar(board, "Enter a code")
        board.centre(area, top, "Type the code of a friend's table", "accent bold")
        board.centre(area, top + 1, "or your own private code, to get back to your games", "dim")
        row = Region(area.x, top + 3 + (tall - size.height) // 2, area.width, size.height)
        tiles(board, row, self.code, slots, size)
        y = top + tall + 4
        board.centre(area, y, self.fault, "warn bold")
        keypad = [Button(letter, Action(f"type('{letter}')")) for letter in LETTERS]
        button_row(board, area, y + 2, keypad[:10])
        button_row(board, area, y + 4, keypad[10:])
        ready = ENTER if len(self.code) == slots else None
        button_row(board, area, y + 7, [Button("Erase", ERASE), Button("Go in", ENTER)], ready)
        keys = [Key("Enter", "Go in", ENTER), Key("Backspace", "Erase", ERASE)]
        key_bar(
            board, [*keys, Key("?", "Help", Action("rules")), Key("Esc", "Back", Action("back"))]
        )

    def on_paste(self, paste: events.Paste) -> None:
        for char in filter(str.isalnum, paste.text.upper()[: 2 * PRIVATE]):
            self.action_type(char)

    def action_type(self, letter: str) -> None:
        self.fault = "" if letter in LETTERS else f"No code has {letter} in it"
        if not self.fault:
            self.code = (self.code + letter)[:PRIVATE]
        self.redraw()

    def action_erase(self) -> None:
        self.code, self.fault = self.code[:-1], ""
        self.redraw()

    def action_enter(self) -> None:
        app = self.remote_app
        try:
            if len(self.code) not in (TABLE, PRIVATE):
                raise Refusal(f"A table's code has {TABLE} letters, and a private one {PRIVATE}")
            attendance = self.visitor.enter(self.code)
        except Refusal as reason:
            self.fault = str(reason)
            self.redraw()
            return
        if attendance:
            self.app.switch_screen(app.table_screen(attendance))
        else:
            app.move_home()
            self.app.pop_screen()
            self.app.notify("Welcome back.")
            app.return_to_table()
