"""Play with friends: what the host is asked before anything listens."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.message import Message
from textual.widgets import Static

from cardtable.engine.cards import read_cards
from cardtable.engine.catalogue import find
from cardtable.engine.seats import person
from cardtable.storage.names import own_name
from cardtable.ui.base import BaseApp
from cardtable.ui.drawing.bars import TALL
from cardtable.ui.screens.picker import LAST_GAME
from cardtable.ui.widgets.controls import ButtonRow, Caption
from cardtable.ui.widgets.form import Form, NameField, Row, Spinner, form_classes
from cardtable.ui.widgets.page import WIDGET_STYLES, Page
from cardtable.ui.widgets.question import Question
from cardtable.ui.widgets.sample import Sample

_HEADING = "Play with friends"
_WEB = "friends' browsers"
"""The setting that remembers the choice."""
_ABOUT = {
    "host(True)": "Friends on your Wi-Fi can come in, with a line that you send them.",
    "host(False)": "For other terminals on this machine, or a tunnel.",
}


class Hosting(NamedTuple):
    game: str
    network: bool
    """Other machines may connect."""
    web: bool
    ports_tried: int = 0


@dataclass
class Host(Message):
    hosting: Hosting


class FriendsPage(Page):
    CSS_PATH = WIDGET_STYLES
    BINDINGS = [Binding("enter", "app.focus_next", "Next", key_display="Enter")]
    AUTO_FOCUS = ""

    def __init__(self, game: str) -> None:
        super().__init__()
        self._rules = find(game)
        self.heading = f"{self._rules.title} · {_HEADING.lower()}"
        settings = self.app.home.settings
        self._name_field = NameField(own_name(settings), "")
        about = "ssh needs a terminal. A browser works on any phone, by a link or a QR code."
        choices = ((False, "ssh"), (True, "ssh or browser"))
        self._web = Spinner("web", about, choices, settings.get(_WEB) is True)
        self._answers = [("This network", "host(True)"), ("This machine only", "host(False)")]
        self._buttons = ButtonRow(self._answers, can_focus=True)
        self._about = Caption()

    def window_classes(self, window: Size) -> dict[str, bool]:
        return form_classes(window, TALL if window.height >= 30 else 2)

    def content(self) -> ComposeResult:
        with Form():
            yield Sample(read_cards(self._rules.emblem))
            yield Row("Your name", self._name_field)
            yield Row("Friends use", self._web)
            yield Static("Who may connect?", classes="title")
            yield self._buttons
            yield self._about

    def on_mount(self) -> None:
        self.set_focus(self._buttons if self._name_field.value else self._name_field)

    def on_descendant_focus(self) -> None:
        self._explain()

    def on_button_row_moved(self) -> None:
        self._explain()

    def on_input_submitted(self) -> None:
        self.focus_next()

    def _explain(self) -> None:
        if self.focused is self._buttons:
            _label, action = self._answers[self._buttons.at]
            self._about.say(_ABOUT[action])
        else:
            self._about.say(self._web.about if self.focused is self._web else "")

    def action_host(self, network: bool) -> None:
        if not self._name_field.typed:
            self.set_focus(self._name_field)
            self.app.notify("Type your name first, for your friends to see.")
            return
        settings = self.app.home.settings
        settings.put("name", person(self._name_field.typed).name)
        settings.put(_WEB, self._web.value)
        settings.put(LAST_GAME, self._rules.name())
        self.post_message(Host(Hosting(self._rules.name(), network, self._web.value)))


def obstacle(
    app: BaseApp, trouble: str, notes: Sequence[str], way_on: str, hosting: Hosting
) -> Question:
    """Why the server did not start. The answer `way_on` tries again, with `hosting`."""
    answers = {way_on: lambda: app.post_message(Host(hosting)), "Back": None}
    return Question(_HEADING, trouble, answers, notes)
