"""A page that is a list, a line about the chosen entry, and what can be done with it."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.widgets.controls import ButtonRow, Caption
from cardtable.ui.widgets.listing import Listing, ink
from cardtable.ui.widgets.page import WIDGET_STYLES, Page


class ListPage(Page):
    """Give `paint`, and the actions of the buttons."""

    CSS_PATH = WIDGET_STYLES
    BINDINGS = [
        Binding("up", "move(-1)", "Game", key_display="↑↓"),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "turn_page(-1)", show=False),
        Binding("pagedown,space", "turn_page(1)", show=False),
        Binding("home", "move(-1000000000)", show=False),
        Binding("end", "move(1000000000)", show=False),
        Binding("left,shift+tab", "button(-1)", "Button", key_display="←→"),
        Binding("right,tab", "button(1)", show=False),
        Binding("enter", "press", "Select", key_display="Enter"),
    ]

    def __init__(self, buttons: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self.listing = Listing(self.paint, tall=2)
        self.caption = Caption()
        self.buttons = ButtonRow(buttons)

    def paint(self, canvas: Canvas, at: int, paper: str) -> None:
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
        self.update_keys()

    def explain(self, damage: str, otherwise: str = "") -> None:
        """Damage starts with its file, which the entry names already."""
        reason = damage.partition(": ")[2]
        self.caption.say(reason or otherwise, "warn" if reason else "dim")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "back" or self.listing.count > 0

    def action_move(self, by: int) -> None:
        self.listing.move(by)

    def action_turn_page(self, by: int) -> None:
        self.listing.turn_page(by)

    def action_button(self, by: int) -> None:
        self.buttons.move(by)

    async def action_press(self) -> None:
        await self.buttons.press()


def entry(canvas: Canvas, paper: str, title: str, when: str, more: str) -> None:
    columns = canvas.area.width
    canvas.text(0, 0, "▸" if paper == "gold" else "", ink("text", paper))
    canvas.text(2, 0, clip(title, columns - width(when) - 4), ink("text", paper, bold=True))
    canvas.text(columns - width(when) - 1, 0, when, ink("dim", paper))
    canvas.text(4, 1, clip(more, columns - 5), ink("dim", paper))
