"""The question that a host is asked before quitting on others."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from cardtable.engine.text import counted, listed
from cardtable.ui.drawing.columns import clip
from cardtable.ui.widgets.form import push_button
from cardtable.ui.widgets.page import WIDGET_STYLES, Page

_MOST_NAMED = 4


class LeavingPage(Page):
    CSS_PATH = WIDGET_STYLES
    DEFAULT_CSS = """
    LeavingPage .sheet { align-vertical: middle; }
    LeavingPage .sheet > Static { text-align: center; margin-bottom: 1; }
    """
    AUTO_FOCUS = "Button"
    BINDINGS = [
        Binding("left", "app.focus_previous", "Choose", key_display="←→"),
        Binding("right", "app.focus_next", show=False),
        Binding("q", "app.quit", "Quit"),
        Binding("escape", "back", "Stay", key_display="Esc"),
    ]
    heading = "Stop hosting?"

    def __init__(self, others: Sequence[str]) -> None:
        super().__init__()
        self._others = others

    def content(self) -> ComposeResult:
        names = [clip(name, 20) for name in self._others]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [counted(len(names) - _MOST_NAMED + 1, "other")]
        who = f"{listed(names)} {'is' if len(names) == 1 else 'are'} still here."
        with Vertical(classes="sheet"):
            yield Static(who, classes="title", markup=False)
            yield Static("Quitting stops the server, and disconnects them.")
            yield Static("Games are kept for when you host again.", classes="note")
            with Horizontal(classes="buttons"):
                yield push_button("Stay", "screen.back")
                yield push_button("Quit anyway", "app.quit")
