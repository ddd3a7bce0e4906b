"""The settings. Each change shows at once, and is remembered."""

from collections.abc import Hashable
from textwrap import wrap

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region

from cardtable.engine.cards import read_cards
from cardtable.storage.settings import CHOICES
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.faces import fitting
from cardtable.ui.widgets.canvas import CanvasWidget
from cardtable.ui.widgets.controls import spinner
from cardtable.ui.widgets.page import Page

_ROWS = {
    "theme": ("Theme", "The colours of the table."),
    "deck": ("Deck", "Four colours give each suit its own, for colour-blind players."),
    "speed": ("Speed", "How fast cards and computers move."),
    "sort": ("Sort by", "How your hand is laid out at Durak."),
    "symbols": ("Symbols", "ASCII is for terminals that garble suits or lines."),
}
_SAMPLE = {"suit": "7S AS 10H QC 7D", "rank": "7S 7D 10H QC AS"}


class SettingsPage(Page):
    """All canvas, so that a theme shows without Textual working out every style again."""

    BINDINGS = [
        Binding("up,shift+tab", "move(-1)", "Move", key_display="↑↓"),
        Binding("down,tab", "move(1)", show=False),
        Binding("left", "turn(-1)", "Change", key_display="←→"),
        Binding("right,space,enter", "turn(1)", show=False),
    ]
    heading = "Settings"

    def __init__(self) -> None:
        super().__init__()
        self.key = next(iter(_ROWS))
        self._sheet = _Sheet(self)
        self._stale = False

    def content(self) -> ComposeResult:
        yield self._sheet

    def action_move(self, by: int) -> None:
        keys = list(_ROWS)
        self.action_point(keys[(keys.index(self.key) + by) % len(keys)])

    def action_point(self, key: str) -> None:
        self.key = key
        self._sheet.redraw()

    def action_turn(self, by: int, key: str = "") -> None:
        self.action_point(key or self.key)
        settings = self.app.home.settings
        values = CHOICES[self.key]
        look = self.app.palette, self.app.unicode
        at = values.index(settings.choice(self.key))
        settings.put(self.key, values[(at + by) % len(values)])
        if look != (self.app.palette, self.app.unicode):
            self._stale = True
            for canvas in self.query(CanvasWidget):
                canvas.on_terminal = False
                canvas.redraw()

    def on_screen_suspend(self) -> None:
        if self._stale:
            self._stale = False
            self.restyle()


class _Sheet(CanvasWidget):
    def __init__(self, page: SettingsPage) -> None:
        super().__init__()
        self._page = page

    def draw(self, board: Board) -> None:
        (columns, rows) = board.area.size
        choice = self.app.home.settings.choice
        step = 2 if rows >= 21 else 1
        listed = step * len(_ROWS) + 2 - step
        cards = (None, *read_cards(_SAMPLE[choice("sort")]))
        size = fitting(columns // len(cards) - 1, rows - listed - 4)
        y = (rows - size.height - listed - 3) // 2
        left = (columns - len(cards) * (size.width + 1) + 1) // 2
        for at, card in enumerate(cards):
            board.stamp(Sprite(card, left + at * (size.width + 1), y, size))
        y = y + size.height + 1
        left = (columns - 30) // 2
        for at, (key, (title, _)) in enumerate(_ROWS.items()):
            row = y + at * step
            chosen = key == self._page.key
            board.text(left, row, title, "text bold" if chosen else "text")
            board.target(Region(left, row, 11, 1), Action(f"point('{key}')"))
            back = Action(f"turn(-1, '{key}')")
            on = Action(f"turn(1, '{key}')")
            ink = "ongold on gold bold" if chosen else "text on shade"
            spinner(board, Region(left + 11, row, 19, 1), choice(key), ink, back, on)
        for row, line in enumerate(wrap(_ROWS[self._page.key][1], max(1, columns - 2)), y + listed):
            board.centre(board.area, row, line, "dim")

    async def choose(self, target: Hashable) -> None:
        if isinstance(target, Action):
            await self._page.run_action(target.name)
