"""What an entry of a list looks like, and a list whose cursor stays on its entry."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import events
from textual.geometry import Region

from cardtable.engine.cards import RANKS, SUITS, Card
from cardtable.ui.drawing.bars import TALL, Button, button, is_phone, slab
from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.widgets.listing import Listing, ink


class Item(NamedTuple):
    id: str
    title: str
    detail: str = ""
    right: str = ""
    button: bool = False
    """`right` is one: on the cursor's line, or on every item that has a card."""
    card: Card | None = None
    """This and the rest are for a menu with cards. None is a card's back."""
    under: str = ""
    under_right: str = ""
    heading: str = ""
    """Of the section that starts here."""


class Menu(Listing):
    """Tables, people or games, which may come and go under the cursor."""

    def __init__(self, title: str = "", *, cards: bool = False, cursor: bool = True) -> None:
        """With `cards`, each item has a card and two lines. Without, it has one line."""
        super().__init__(self._draw, TALL if cards else 1, cursor)
        self.border_title = title
        self._cards = cards
        self._items: Sequence[Item] = ()

    @property
    def cursor(self) -> str:
        """The id of the chosen item."""
        return self._items[self.at].id if self._items else ""

    def offer(self, items: Sequence[Item], cursor: str = "", nothing: str = "") -> None:
        """A cursor whose item has gone goes to the first, and not to a neighbour, which an Enter
        that is already on its way would choose."""
        cursor = cursor or self.cursor
        if items != self._items or not items:
            self._items = items
            self.show(len(items), nothing)
        if self._cursor:
            ids = [item.id for item in items]
            to = ids.index(cursor) if cursor in ids else 0
            self.move(to - self.at)

    def on_resize(self) -> None:
        if self._cursor and not self._cards:
            self.set_tall(TALL if is_phone(self.app.size) else 1)

    def on_click(self, click: events.Click) -> None:
        """Before Listing's own, for which a click on the cursor's item opens it."""
        at = self.entry_under(click)
        if at is None or not self._cursor:
            return
        item = self._items[at]
        on_button = item.card and click.x >= self.outer_size.width - width(item.right) - 7
        if on_button or not item.button:
            self.move(at - self.at)

    def _draw(self, canvas: Canvas, at: int, paper: str) -> None:
        if self._cards:
            draw_with_card(canvas, self._items[at], paper)
        else:
            draw_plain(canvas, self._items[at], paper)


def draw_plain(canvas: Canvas, item: Item, paper: str) -> None:
    """One line, in the middle of the canvas."""
    y = canvas.area.height // 2
    if paper == "gold":
        slab(canvas, canvas.area, "gold", "shade")
        canvas.text(0, y, "▸", ink("text", paper))
    _first_line(canvas, 1, y, item, paper)


def draw_with_card(canvas: Canvas, item: Item, paper: str) -> None:
    """Two lines, under a row that parts them from the item before and holds any heading."""
    columns = canvas.area.width
    canvas.fill(Region(0, 0, columns, 1), "line on shade", "─" if item.heading else " ")
    if item.heading:
        canvas.text(1, 0, f" {item.heading} ", "dim on shade")
    if paper == "gold":
        canvas.text(0, 1, "▸", ink("text", paper))
    if card := item.card:
        canvas.text(1, 1, RANKS[card.rank].ljust(3), f"{card.suit} on paper bold")
        canvas.text(1, 2, SUITS[card.suit].rjust(3), f"{card.suit} on paper bold")
    else:
        canvas.fill(Region(1, 1, 3, 2), "weave on back", "░")
    _first_line(canvas, 5, 1, item, paper)
    x = columns - 1 - width(item.under_right)
    canvas.text(x, 2, item.under_right, ink("text", paper))
    canvas.text(5, 2, clip(item.under, x - 6), ink("dim", paper))


def _first_line(canvas: Canvas, x: int, y: int, item: Item, paper: str) -> None:
    end = canvas.area.width - 1
    if item.button:
        shown = Button(item.right, None)
        right = end - shown.width
        if item.card or paper == "gold":
            button(canvas, right, y, shown)
    else:
        right = end - width(item.right)
        canvas.text(right, y, item.right, ink("dim", paper))
    x = canvas.text(x, y, clip(item.title, right - x - 1), ink("text", paper, bold=True))
    canvas.text(x, y, clip(item.detail, right - x - 1), ink("dim", paper))
