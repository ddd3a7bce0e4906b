"""Theme, deck, speed and symbols. Each change shows at once, and is remembered."""

from textual import events
from textual.app import ComposeResult
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from cardtable.engine.cards import read_cards
from cardtable.table.settings import CHOICES
from cardtable.ui.palette import Palette
from cardtable.ui.screens.page import Page
from cardtable.ui.widgets.board import Board, Sprite
from cardtable.ui.widgets.faces import MEDIUM
from cardtable.ui.widgets.form import Form, Spinner, row
from cardtable.ui.widgets.strips import strip_of

_ABOUT = {
    "theme": "The colours of the table.",
    "deck": "Four colours give each suit its own, for colour-blind players.",
    "speed": "How fast cards and computers move.",
    "symbols": "ASCII is for terminals that garble suits or lines. Auto goes by the locale.",
}


class Sample(Widget):
    """A back and each suit, in the colours as they are now."""

    palette: Palette

    def render_line(self, y: int) -> Strip:
        board, cards = Board(self.size), (None, *read_cards("AS 7H QC 10D"))
        left = (self.size.width - len(cards) * (MEDIUM.width + 1)) // 2
        for at, card in enumerate(cards):
            board.stamp(Sprite(card, left + at * (MEDIUM.width + 1), 0, MEDIUM))
        return strip_of(board, y, self.palette.style)


class SettingsPage(Page):
    heading = "Settings"
    AUTO_FOCUS = "Spinner"

    def content(self) -> ComposeResult:
        settings, sample = self.table_app.home.settings, Sample()
        sample.palette = self.table_app.palette
        with Form():
            for key, values in CHOICES.items():
                choices = [(value, value) for value in values]
                yield row(
                    key.capitalize(), Spinner(key, _ABOUT[key], choices, settings.choice(key))
                )
            yield sample
            yield Static(id="about", classes="note")

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self.query_one("#about", Static).update(_ABOUT.get(str(event.widget.name), ""))

    def on_spinner_changed(self, event: Spinner.Changed) -> None:
        self.table_app.home.settings.put(str(event.spinner.name), event.spinner.value)
        self.query_one(Sample).palette = self.table_app.palette
        self.app.refresh_css(animate=False)
        self.query_one(Sample).refresh()
        self.refresh()
