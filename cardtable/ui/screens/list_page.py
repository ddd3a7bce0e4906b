"""A page that is a list of games, a line about the chosen one, and what can be done with it."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from cardtable.engine.cards import Card, read_cards
from cardtable.engine.catalogue import entries, find
from cardtable.ui.drawing.bars import TALL
from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.widgets.controls import ButtonRow, Caption
from cardtable.ui.widgets.listing import Listing
from cardtable.ui.widgets.menu import Item, draw_with_card
from cardtable.ui.widgets.page import WIDGET_STYLES, Page


class ListPage(Page):
    """Give `item`, and the actions of the buttons."""

    CSS_PATH = WIDGET_STYLES
    BINDINGS = [
        Binding("tab", "step(1)", show=False),
        Binding("shift+tab", "step(-1)", show=False),
        Binding("space", "turn_page", show=False),
    ]

    def __init__(self, buttons: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self.listing = Listing(self._paint, tall=TALL)
        self.caption = Caption()
        self.buttons = ButtonRow(buttons)

    def item(self, at: int) -> Item:
        """Only those in view are asked for."""
        raise NotImplementedError

    def content(self) -> ComposeResult:
        self.buttons.visible = False
        self.listing.hug()
        yield self.listing
        yield self.caption
        yield self.buttons

    def show(self, count: int, nothing: str) -> None:
        self.listing.show(count, nothing)
        self.listing.hug()
        self.buttons.visible = count > 0
        self.listeners = [self.listing, self.buttons] if count else []
        self.update_keys()

    def explain(self, damage: str, otherwise: str = "") -> None:
        """Damage starts with its file, which the entry names already."""
        if reason := damage.partition(": ")[2]:
            self.caption.say(reason, "warn")
        else:
            self.caption.say(otherwise)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "back" or self.listing.count > 0

    def action_step(self, by: int) -> None:
        self.buttons.move(by)

    def action_turn_page(self) -> None:
        self.listing.action_turn_page(1)

    def _paint(self, canvas: Canvas, at: int, paper: str) -> None:
        draw_with_card(canvas, self.item(at), paper)


def emblem_of(title: str) -> Card:
    """The card that stands for this game on the picker."""
    game = next(name for name, entry in entries().items() if entry.title == title)
    return read_cards(find(game).emblem)[-1]
