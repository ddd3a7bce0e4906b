"""A page of the manual."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from math import ceil

from rich.console import Console, ConsoleOptions
from rich.markdown import Markdown
from rich.segment import Segment
from rich.style import Style
from rich.theme import Theme
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from cardtable.ui.widgets.page import WIDGET_STYLES, Page

_IN_ACCENT = ("markdown.code", "markdown.item.bullet", "markdown.item.number")
HOW_TO_PLAY = "How to play"


class Help(Page):
    CSS_PATH = WIDGET_STYLES
    BINDINGS = [
        Binding("down", "scroll(1)", "More", key_display="↓", priority=True),
        Binding("space", "scroll(18)", "Page", key_display="Space"),
        Binding("k", "keys", "Keys"),
        Binding("question_mark,q,enter", "app.pop_screen", show=False),
    ]

    def __init__(self, text: str, keys: Sequence[tuple[str, str]] = (), about: str = "") -> None:
        """`keys`, each with what it does, go at the end. `about` follows the page's title."""
        super().__init__()
        self._keys = () if self.app.capabilities.touch else keys
        title, _, self._text = text.partition("\n")
        self.title_bar.show(title.removeprefix("# "), [about] if about else [])

    def content(self) -> ComposeResult:
        prose = _Prose(self._text, self._keys, self.app.palette.style("title"))
        yield VerticalScroll(Static(prose, id="prose"), classes="sheet")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "keys" or bool(self._keys)

    def label_for(self, binding: Binding) -> str:
        # A swipe scrolls.
        scrolls = binding.action.startswith("scroll")
        return "" if scrolls and self.app.capabilities.touch else binding.description

    def action_keys(self) -> None:
        self.query_one(".sheet").scroll_end(animate=False)


class _Prose:
    """Textual's Markdown makes a widget of each block, and is several times slower to open."""

    def __init__(self, text: str, keys: Sequence[tuple[str, str]], accent: Style) -> None:
        self._keys = keys
        self._accent = accent
        opening, *sections = re.split(r"\n#+ ", text)
        self._sections = [("", Markdown(opening))]
        for section in sections:
            heading, _, body = section.partition("\n")
            self._sections.append((heading, Markdown(body)))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        theme = Theme(dict.fromkeys(_IN_ACCENT, self._accent) | {"markdown.list": Style()})
        for heading, body in self._sections:
            # Rich would leave an empty row under a heading and over a list, and rows are few.
            if heading:
                yield self._heading(heading)
            with console.use_theme(theme):
                lines = console.render_lines(body, options.reset_height(), pad=False)
            for line in dropwhile(lambda line: not Segment.get_line_length(line), lines):
                yield from line
                yield Segment.line()
        if self._keys:
            yield self._heading("Keys")
            yield from self._key_rows(options.max_width)

    def _heading(self, words: str) -> Segment:
        return Segment(f"\n{words}\n", self._accent + Style(bold=True))

    def _key_rows(self, columns: int) -> Iterator[Segment]:
        """Side by side where they fit."""
        across = max(1, columns // 36)
        rows = ceil(len(self._keys) / across)
        for row in range(rows):
            for key, does in self._keys[row::rows]:
                yield Segment(f"{key:10}", self._accent)
                yield Segment(f"{does:26}")
            yield Segment.line()
