"""The settings. Each change shows at once, and is remembered."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region, Size

from cardtable.engine.cards import Card, read_cards
from cardtable.storage.settings import CHOICES
from cardtable.ui.drawing.bars import TALL, is_phone
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.drawing.strips import runs
from cardtable.ui.terminal.encoder import Run
from cardtable.ui.widgets.canvas import CanvasWidget
from cardtable.ui.widgets.controls import Caption
from cardtable.ui.widgets.form import Form, Spinner, form_classes
from cardtable.ui.widgets.page import WIDGET_STYLES, Page
from cardtable.ui.widgets.sample import Sample


class _Setting(NamedTuple):
    key: str
    title: str
    about: str


_SETTINGS = (
    _Setting("theme", "Theme", "The colours of the table."),
    _Setting("deck", "Deck", "Four colours give each suit its own, for colour-blind players."),
    _Setting("speed", "Speed", "How fast cards and computers move."),
    _Setting("sort", "Sort by", "How your hand is laid out, where the game leaves that open."),
    _Setting("symbols", "Symbols", "ASCII is for terminals that garble suits or lines."),
    _Setting("colours", "Colours", "Auto believes the terminal. Over SSH, most can show more."),
)
_SAMPLE = {"suit": "KS 10H QC 7D", "rank": "7D 10H QC KS"}


class SettingsPage(Page):
    CSS_PATH = WIDGET_STYLES
    AUTO_FOCUS = "Spinner"
    BINDINGS = [Binding("enter", "turn", show=False)]
    heading = "Settings"

    def __init__(self) -> None:
        super().__init__()
        self._sample = Sample(())
        self._about = Caption()
        self._styles_stale = False

    def window_classes(self, window: Size) -> dict[str, bool]:
        return form_classes(window, TALL if is_phone(window) and window.height >= 40 else 2)

    def content(self) -> ComposeResult:
        settings = self.app.home.settings
        self._sample.show(self._cards())
        with Form():
            yield self._sample
            for key, title, about in _SETTINGS:
                choices = [(value, value) for value in CHOICES[key]]
                yield Spinner(key, about, choices, settings.choice(key), title=title, span=30)
            yield self._about

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, Spinner):
            self._about.say(self.focused.about)

    def action_turn(self) -> None:
        if isinstance(self.focused, Spinner):
            self.focused.action_turn(1)

    def on_spinner_changed(self, event: Spinner.Changed) -> None:
        app = self.app
        look = (app.palette, app.unicode, app.colours)
        app.home.settings.put(event.spinner.name, event.spinner.value)
        self._sample.show(self._cards())
        if look != (app.palette, app.unicode, app.colours):
            self._recolour()

    def on_screen_suspend(self) -> None:
        if self._styles_stale:
            self._styles_stale = False
            self.restyle()

    def _recolour(self) -> None:
        """This page only, and past Textual, which would be too slow for a held key."""
        self._styles_stale = True
        style = self.app.palette.style
        whole: list[Run] = []
        for canvas in self.walk_children(CanvasWidget):
            canvas.redraw()
            board = canvas.board
            rows = [Region(0, y, board.area.width, 1) for y in board.area.line_range]
            whole += runs(board, rows, style, canvas.region.offset)
        if not self.app.paint(iter(whole)):
            self.refresh()

    def _cards(self) -> list[Card | None]:
        """One of each suit, and a back if that leaves them large enough."""
        suits = read_cards(_SAMPLE[self.app.home.settings.choice("sort")])
        return list(suits) if self.app.size.width < NARROW else [None, *suits]
