"""A page of the manual."""

import re
from collections.abc import Iterator, Sequence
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

from cardtable.ui.widgets.page import MORE, WIDGET_STYLES, Page

_IN_ACCENT = ("markdown.code", "markdown.item.bullet", "markdown.item.number")


class Help(Page):
    CSS_PATH = WIDGET_STYLES
    BINDINGS = [
        MORE,
        Binding("space", "scroll(18)", "Page", key_display="Space"),
        Binding("question_mark,q,enter", "app.pop_screen", show=False),
    ]

    def __init__(self, text: str, keys: Sequence[tuple[str, str]] = ()) -> None:
        """`keys` go under the heading Keys."""
        super().__init__()
        self._keys = keys
        title, _, self._text = text.partition("\n")
        self.heading = f"{title.removeprefix('# ')} · rules"

    def content(self) -> ComposeResult:
        with VerticalScroll(classes="sheet"):
            yield Static(
                _Prose(self._text, self._keys, self.app.palette.style("title")), id="prose"
            )


class _Prose:
    """Textual's Markdown makes a widget of each block, and is several times slower to open."""

    def __init__(self, text: str, keys: Sequence[tuple[str, str]], accent: Style) -> None:
        self._keys = keys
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
            if heading == "Keys":
                yield from self._key_rows(options.max_width)
            with console.use_theme(theme):
                lines = console.render_lines(body, options.reset_height(), pad=False)
            for line in dropwhile(lambda line: not Segment.get_line_length(line), lines):
                yield from (*line, Segment.line())

    def _key_rows(self, columns: int) -> Iterator[Segment]:
        """Side by side where they fit, so that the rules start on the first screen."""
        rows = -(-len(self._keys) // max(1, columns // 36))
        for row in range(rows):
            for key, does in self._keys[row::rows]:
                yield from (Segment(f"{key:10}", self._accent), Segment(f"{does:26}"))
            yield Segment.line()
