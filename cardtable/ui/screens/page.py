"""A screen made of Textual's own widgets, under the same title bar as the games."""

from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer, Static

if TYPE_CHECKING:
    from cardtable.ui.app import CardTable


class Page(Screen[None]):
    CSS_PATH = __file__.removesuffix("py") + "tcss"
    BINDINGS = [Binding("escape", "app.pop_screen", "Back", key_display="Esc", priority=True)]

    heading = ""

    @property
    def table_app(self) -> "CardTable":
        return cast("CardTable", self.app)

    def compose(self) -> ComposeResult:
        yield Static(self.heading, id="heading", markup=False)
        yield from self.content()
        yield Footer(show_command_palette=False)

    def content(self) -> ComposeResult:
        raise NotImplementedError
