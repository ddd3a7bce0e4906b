"""The question that a host is asked before quitting on others."""

from collections.abc import Callable, Sequence

from textual.binding import Binding

from cardtable.engine.text import counted, listed
from cardtable.ui.drawing.columns import clip
from cardtable.ui.widgets.question import Question

_MOST_NAMED = 4
_NOTES = (
    "This stops the server, and disconnects them.",
    "Games are kept for when you host again.",
)


class LeavingPage(Question):
    BINDINGS = [
        Binding("q", "app.quit", "Quit"),
        Binding("escape", "back", "Stay", key_display="Esc"),
    ]

    def __init__(self, others: Sequence[str], leave: Callable[[], object]) -> None:
        names = [clip(name, 20) for name in others]
        if len(names) > _MOST_NAMED:
            named = names[: _MOST_NAMED - 1]
            names = [*named, counted(len(names) - len(named), "other")]
        who = f"{listed(names)} {'is' if len(names) == 1 else 'are'} still here."
        super().__init__("Leaving", who, {"Stay": None, "Stop hosting": leave}, _NOTES)
