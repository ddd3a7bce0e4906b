"""A list of tables, games or people, whose cursor stays on its item as others come and go."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.geometry import Region

from cardtable.engine.cards import RANKS, SUITS, Card
from cardtable.ui.drawing.bars import Button, button
from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.widgets.listing import Listing, ink

MOVES = [
    Binding("up,shift+tab", "move(-1)", "Choose", key_display="↑↓"),
    Binding("down,tab", "move(1)"),
    Binding("pageup", "move(-5)"),
    Binding("pagedown", "move(5)"),
]
"""For the page, which passes them on."""


class Item(NamedTuple):
    id: str
    title: str
    detail: str = ""
    right: str = ""
    button: bool = False
    """`right` is one: on the cursor's line, or on every item of a tall menu."""
    card: Card | None = None
    """This and the rest are for a tall menu. None is a card's back."""
    under: str = ""
    under_right: str = ""
    heading: str = ""
    """Of the section that starts here."""


class Menu(Listing):
    def __init__(self, title: str = "", *, tall: bool = False, cursor: bool = True) -> None:
        super().__init__(self._paint_tall if tall else self._paint_line, 3 if tall else 1, cursor)
        self.border_title = title
        self._items: Sequence[Item] = ()

    @property
    def cursor(self) -> str:
        return self._items[self.at].id if self._items else ""

    def offer(self, items: Sequence[Item], cursor: str = "", nothing: str = "") -> None:
        """A cursor whose item has gone goes to the first, and not to a neighbour, which an Enter
        that is already on its way would choose."""
        cursor = cursor or self.cursor
        if items != self._items or not items:
            self._items = items
            self.show(len(items), nothing)
        if self._cursor:
            self.move(next((at for at, item in enumerate(items) if item.id == cursor), 0) - self.at)

    def on_click(self, click: events.Click) -> None:
        """Before Listing's own, for which a click on the cursor's item opens it."""
        if self._cursor and (offset := click.get_content_offset(self)):
            at = (offset.y + self.scroll_offset.y) // self._tall
            if at < self.count:
                item = self._items[at]
                on_button = item.card and offset.x >= self.size.width - width(item.right) - 6
                if on_button or not item.button:
                    self.move(at - self.at)

    def _paint_line(self, canvas: Canvas, at: int, paper: str) -> None:
        _line(canvas, 1, 0, self._items[at], paper)

    def _paint_tall(self, canvas: Canvas, at: int, paper: str) -> None:
        item = self._items[at]
        columns = canvas.area.width
        canvas.fill(Region(0, 0, columns, 1), "line on shade", "─" if item.heading else " ")
        canvas.text(1, 0, f" {item.heading} " if item.heading else "", "dim on shade")
        canvas.text(0, 1, "▸" if paper == "gold" else "", ink("text", paper))
        if card := item.card:
            canvas.text(1, 1, RANKS[card.rank].ljust(3), f"{card.suit} on paper bold")
            canvas.text(1, 2, SUITS[card.suit].rjust(3), f"{card.suit} on paper bold")
        else:
            canvas.fill(Region(1, 1, 3, 2), "weave on back", "░")
        _line(canvas, 5, 1, item, paper)
        x = columns - 1 - width(item.under_right)
        canvas.text(x, 2, item.under_right, ink("text", paper))
        canvas.text(5, 2, clip(item.under, x - 6), ink("dim", paper))


def _line(canvas: Canvas, x: int, y: int, item: Item, paper: str) -> None:
    shown = Button(item.right, None)
    right = canvas.area.width - 1 - (shown.width if item.button else width(item.right))
    if item.button and (item.card or paper == "gold"):
        button(canvas, right, y, shown)
    elif not item.button:
        canvas.text(right, y, item.right, ink("dim", paper))
    x = canvas.text(x, y, clip(item.title, right - x - 1), ink("text", paper, bold=True))
    canvas.text(x, y, clip(item.detail, right - x - 1), ink("dim", paper))
