"""A page of the manual."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from rich.console import Console, ConsoleOptions
from rich.markdown import Markdown
from rich.segment import Segment
from rich.style import Style
from rich.theme import Theme
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from cardtable.ui.screens.page import MORE, Page

_IN_ACCENT = ("markdown.code", "markdown.item.bullet", "markdown.item.number")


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
            yield Static(_Prose(self._text, self.table_app.palette.style("accent")), id="prose")


class _Prose:
    """Textual's Markdown makes a widget of each block, and is several times slower to open."""

    def __init__(self, text: str, accent: Style) -> None:
        self._accent = accent
        opening, *sections = re.split(r"\n#+ ", text)
        self._sections = [("", Markdown(opening))]
        for heading, _, body in (each.partition("\n") for each in sections):
            self._sections.append((heading, Markdown(body)))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        theme = Theme(dict.fromkeys(_IN_ACCENT, self._accent) | {"markdown.list": Style()})
        for heading, body in self._sections:
            # Rich would leave an empty row under a heading and over a list, and rows are few.
            if heading:
                yield Segment(f"\n{heading}\n", self._accent + Style(bold=True))
            with console.use_theme(theme):
                lines = console.render_lines(body, options.reset_height(), pad=False)
            for line in dropwhile(lambda line: not Segment.get_line_length(line), lines):
                yield from (*line, Segment.line())
