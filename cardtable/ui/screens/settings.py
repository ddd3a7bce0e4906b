"""Theme, deck, speed and symbols. Each change shows at once, and is remembered."""

from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from cardtable.engine.cards import read_cards
from cardtable.storage.settings import CHOICES
from cardtable.ui.screens.page import WIDGET_STYLES, Page
from cardtable.ui.widgets.form import Form, Row, Spinner
from cardtable.ui.widgets.sample import Sample

_ABOUT = {
    "theme": "The colours of the table.",
    "deck": "Four colours give each suit its own, for colour-blind players.",
    "speed": "How fast cards and computers move.",
    "symbols": "ASCII is for terminals that garble suits or lines. Auto goes by the locale.",
    "sort": "How a hand of Durak is laid out.",
}


class SettingsPage(Page):
    CSS_PATH = WIDGET_STYLES
    heading = "Settings"
    AUTO_FOCUS = "Spinner"

    def content(self) -> ComposeResult:
        settings = self.app.home.settings
        with Form():
            for key, values in CHOICES.items():
                choices = [(value, value) for value in values]
                yield Row(
                    key.capitalize(), Spinner(key, _ABOUT[key], choices, settings.choice(key))
                )
            yield Sample((None, *read_cards("AS 7H QC 10D")))
            yield Static(id="about", classes="note")

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self.query_one("#about", Static).update(_ABOUT.get(str(event.widget.name), ""))

    def on_spinner_changed(self, event: Spinner.Changed) -> None:
        self.app.home.settings.put(str(event.spinner.name), event.spinner.value)
        self.restyle()
