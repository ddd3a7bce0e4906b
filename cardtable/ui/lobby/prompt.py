"""A page that asks for one line: a code, or a name."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import LONGEST_NAME
from cardtable.ui.widgets.form import push_button
from cardtable.ui.widgets.page import WIDGET_STYLES, Page


class Prompt(Page):
    CSS_PATH = [WIDGET_STYLES, "lobby.tcss"]
    AUTO_FOCUS = "Input"
    BINDINGS = [Binding("enter", "accept", "OK", key_display="Enter")]

    def __init__(self, heading: str, question: str, accept: Callable[[str], object]) -> None:
        """If `accept` raises a Refusal, the page stays and shows it."""
        super().__init__()
        self.heading = heading
        self._question = question
        self._accept = accept
        self._line = Input(max_length=LONGEST_NAME, select_on_focus=False, classes="field")
        self._line.cursor_blink = False
        self._fault = Static(classes="fault", markup=False)

    def content(self) -> ComposeResult:
        with Vertical(id="prompt"):
            yield Static(self._question, markup=False)
            yield self._line
            yield self._fault
            yield Horizontal(push_button("OK", "screen.accept"), classes="buttons")

    def on_input_changed(self) -> None:
        self._fault.update("", layout=False)

    def on_input_submitted(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        if not (self.is_active and self._line.value.strip()):
            return
        try:
            self._accept(self._line.value)
        except Refusal as reason:
            self._fault.update(str(reason), layout=False)
        else:
            self.app.pop_screen()
