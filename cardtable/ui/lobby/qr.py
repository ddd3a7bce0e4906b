"""A link as a QR code, for a phone to read off the screen."""

from itertools import zip_longest

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Size
from textual.widgets import Static

from cardtable.lobby.addresses import UNENCRYPTED
from cardtable.ui.lobby.clipboard import copy
from cardtable.ui.widgets.page import WIDGET_STYLES, Page

_MARGIN = 2
"""Light modules round the code."""
_WORDS = 40
"""Columns that the words need, to stand beside the code."""
# In every theme, since a camera needs dark on light.
_LIGHT = Style(color="#000000", bgcolor="#ffffff")
_DARK = Style(color="#ffffff", bgcolor="#000000")

Modules = list[list[bool]]
"""Rows of the code's squares, in which True is dark."""


class QrPage(Page):
    CSS_PATH = WIDGET_STYLES
    DEFAULT_CSS = """
    QrPage > VerticalScroll { align: center middle; }
    QrPage #code { width: auto; }
    QrPage #words { width: 40; }
    QrPage.-beside > VerticalScroll { layout: horizontal; }
    QrPage.-beside #words { padding: 1 0 0 3; }
    """
    BINDINGS = [Binding("c", "copy", "Copy link")]

    def __init__(self, link: str, heading: str = "Scan this to join") -> None:
        super().__init__()
        self.heading = heading
        self._link = link
        self._modules = _modules_of(link)
        self._code = Static(id="code")

    def content(self) -> ComposeResult:
        # A narrow window would break it in the middle of the word.
        link = self._link.replace("#", "\n#")
        words = Text.assemble("Scan it with a phone, or open\n", (link, "bold"))
        if self._link.startswith("http:"):
            words.append(f"\n\n{UNENCRYPTED}")
        self._code.update(self._picture(self.app.size))
        yield VerticalScroll(self._code, Static(words, id="words"))

    def window_classes(self, window: Size) -> dict[str, bool]:
        return {"-beside": window.width >= len(self._modules) + _WORDS}

    def on_resize(self) -> None:
        self._code.update(self._picture(self.app.size))

    def action_copy(self) -> None:
        copy(self.app, self._link)

    def _picture(self, window: Size) -> Text:
        side = len(self._modules)
        room = Size(window.width, window.height - 2)
        if room.height >= side and room.width >= 2 * side + _WORDS:
            return _in_whole_cells(self._modules)
        rows = (side + 1) // 2 if self.app.unicode else side
        columns = side if self.app.unicode else 2 * side
        if room.width < columns or room.height < rows:
            return Text(f"The code needs {columns}x{rows + 2}.")
        return _in_half_cells(self._modules) if self.app.unicode else _in_whole_cells(self._modules)


def small_picture(link: str) -> Text:
    return _in_half_cells(_modules_of(link))


def _modules_of(link: str) -> Modules:
    import segno

    code = segno.make_qr(link, error="L")
    return [[bool(module) for module in row] for row in code.matrix_iter(border=_MARGIN)]


def _in_whole_cells(modules: Modules) -> Text:
    rows = [Text.assemble(*[("  ", _DARK if dark else _LIGHT) for dark in row]) for row in modules]
    return Text("\n").join(rows)


def _in_half_cells(modules: Modules) -> Text:
    """The upper half is always paper: in xterm a ▀ falls short of the cell's top."""
    cells = {
        (False, False): (" ", _LIGHT),
        (True, False): ("▄", _DARK),
        (False, True): ("▄", _LIGHT),
        (True, True): (" ", _DARK),
    }
    rows = []
    for upper, lower in zip_longest(modules[::2], modules[1::2], fillvalue=[False] * len(modules)):
        rows.append(Text.assemble(*[cells[pair] for pair in zip(upper, lower, strict=True)]))
    return Text("\n").join(rows)
