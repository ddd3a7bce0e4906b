"""What every screen has: a title bar, a line for notices, a key bar, and a smallest size."""

from textual import events, getters, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.geometry import Size
from textual.keys import key_to_character
from textual.reactive import reactive
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from cardtable.ui.actions import Offer, offers
from cardtable.ui.base import BaseApp
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.layout import SMALLEST
from cardtable.ui.terminal.private import repaint_promptly
from cardtable.ui.widgets.bars import KeyBar, TitleBar
from cardtable.ui.widgets.canvas import CanvasWidget

WIDGET_STYLES = __file__.removesuffix("py") + "tcss"
"""The CSS_PATH of a page that has Textual's own widgets. Others are spared the parsing."""
MORE = Binding("down", "scroll(1)", "More", key_display="↓", priority=True)


class Page(Screen[None]):
    """Give `heading` and `content`. ui/actions.py says how BINDINGS reach the key bar."""

    BINDINGS = [Binding("escape", "back", "Back", key_display="Esc")]
    app = getters.app(BaseApp)
    focused: reactive[Widget | None] = reactive(None, repaint=False)
    """Textual's own would send the whole screen again at each change of focus."""
    heading = ""
    least_size = SMALLEST

    def __init__(self) -> None:
        super().__init__()
        repaint_promptly(self)
        self.title_bar = TitleBar()
        self.key_bar = KeyBar()
        self._notice: Static | None = None

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        if self.heading:
            self.title_bar.show(self.heading)
        yield self.title_bar
        yield from self.content()
        yield self.key_bar

    @property
    def cramped(self) -> bool:
        (columns, rows) = self.app.size
        least = self.least_size
        return columns < least.width or rows < least.height

    def key_owners(self) -> list[DOMNode]:
        """Whose bindings count now, in the order in which they are asked."""
        return self.focused.ancestors_with_self if self.focused else [self, self.app]

    def offers(self, key: str | None = None) -> list[Offer]:
        return offers(self.key_owners(), key)

    @on(events.DescendantFocus)
    @on(events.DescendantBlur)
    def update_keys(self) -> None:
        """Call this when an action's label, or whether it is enabled, may have changed."""
        field = self.focused
        shown = (each for each in self.offers() if each.binding.description)
        self.key_bar.show(each for each in shown if not (field and _takes(field, each.binding.key)))

    def admits(self, event: events.Key | events.MouseDown) -> bool:
        """Sees each key and press first, and gives whether it counts. Esc and Ctrl+C always do."""
        return True

    def restyle(self) -> None:
        """After a change of theme."""
        self.app.refresh_css(animate=False)
        self._forget_pictures()
        self.refresh()

    def show_notice(self) -> None:
        text = self.app.notice
        if text and self._notice:
            self._notice.update(text)
        elif text:
            self._notice = Static(text, id="notice", markup=False)
            self.mount(self._notice, before=0)
        elif self._notice:
            self._notice.remove()
            self._notice = None

    @on(events.ScreenResume)
    def _resumed(self) -> None:
        self.update_keys()
        self.show_notice()
        self._check_size()

    @on(events.ScreenSuspend)
    def _forget_pictures(self) -> None:
        for canvas in self.walk_children(CanvasWidget):
            canvas.on_terminal = False

    @on(events.Resize)
    def _resized(self) -> None:
        self._check_size()

    def _check_size(self) -> None:
        if self.is_active and self.cramped:
            self.app.push_screen(TooSmall(self))

    def action_back(self) -> None:
        self.app.pop_screen()

    def action_scroll(self, rows: int) -> None:
        self.query_one(".sheet").scroll_relative(y=rows, animate=False)


def _takes(field: Widget, keys: str) -> bool:
    """Whether it is a text field, and would take this key for itself."""
    key = keys.partition(",")[0]
    return field.check_consume_key(key, key_to_character(key))


class TooSmall(Page):
    """Lies over a page until the window has room for it. The page keeps all its state."""

    BINDINGS = [Binding("q", "app.quit", "Quit")]
    heading = "cardtable"

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page

    def content(self) -> ComposeResult:
        yield _Needs(self._page.least_size)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" or self._page is not self.app.screen_stack[0]

    def _check_size(self) -> None:
        if self.is_active and not self._page.cramped:
            self.app.pop_screen()

    def action_back(self) -> None:
        self.app.pop_screen()
        self._page.action_back()


class _Needs(CanvasWidget):
    def __init__(self, least: Size) -> None:
        super().__init__()
        self._least = least

    def draw(self, board: Board) -> None:
        (columns, rows) = self.app.size
        least = self._least
        y = board.area.height // 2
        what = "This window is too small" if least == SMALLEST else "This table needs more room"
        board.centre(board.area, y - 1, what, "text bold")
        board.centre(board.area, y, f"It needs {least.width}x{least.height}")
        board.centre(board.area, y + 1, f"and has {columns}x{rows}", "dim")
