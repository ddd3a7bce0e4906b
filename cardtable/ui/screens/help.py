"""A page of the manual."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Markdown

from cardtable.ui.screens.page import MORE, Page


class Help(Page):
    BINDINGS = [
        MORE,
        Binding("space", "scroll(18)", "Page", key_display="Space"),
        Binding("question_mark,q,enter", "app.pop_screen", show=False),
    ]

    def __init__(self, text: str) -> None:
        super().__init__()
        title, _, self._text = text.partition("\n")
        self.heading = f"{title.removeprefix('# ')} · rules"

    def content(self) -> ComposeResult:
        with VerticalScroll(classes="sheet"):
            # Following a link would open a browser on the server.
            yield Markdown(self._text, open_links=False)
