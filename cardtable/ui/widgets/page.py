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
from cardtable.ui.drawing.layout import SMALLEST
from cardtable.ui.terminal.private import repaint_promptly
from cardtable.ui.widgets.bars import KeyBar, TitleBar
from cardtable.ui.widgets.canvas import CanvasWidget

WIDGET_STYLES = __file__.removesuffix("py") + "tcss"
"""The CSS_PATH of a page that has Textual's own widgets. Others are spared the parsing."""
HOW_TO_SELECT = (
    "If not, select it with Shift held. In iTerm2 hold Option, and in macOS Terminal press Cmd+R."
)
"""For whatever has been sent to the clipboard. The app has the mouse, so a drag selects nothing."""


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
        self.listeners: list[Widget] = []
        """Widgets whose keys count while nothing has the focus, such as a list and its buttons."""
        self._notice: Static | None = None

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def window_classes(self, window: Size) -> dict[str, bool]:
        """Which CSS classes the page has in this window.

        Textual's breakpoints come after the first frame, so that a page would jump as it opens.
        """
        return {}

    def fit(self) -> None:
        self.update_classes(self.window_classes(self.app.size))

    def compose(self) -> ComposeResult:
        self.fit()
        if self.heading:
            self.title_bar.show(self.heading)
        yield self.title_bar
        yield from self.content()
        yield self.key_bar

    @property
    def cramped(self) -> bool:
        columns, rows = self.app.size
        least = self.least_size
        return columns < least.width or rows < least.height

    def key_owners(self) -> list[DOMNode]:
        """Whose bindings count now, in the order in which they are asked."""
        if self.focused:
            return self.focused.ancestors_with_self
        return [*self.listeners, self, self.app]

    def offers(self, key: str | None = None) -> list[Offer]:
        return offers(self.key_owners(), key)

    @on(events.DescendantFocus)
    @on(events.DescendantBlur)
    def update_keys(self) -> None:
        """Call this when an action's label, or whether it is enabled, may have changed."""
        field = self.focused
        shown = (each for each in self.offers() if each.binding.description)
        self.key_bar.show(each for each in shown if not (field and _takes(field, each.binding.key)))

    def filter_input(self, event: events.Key | events.MouseDown) -> bool:
        """Act on a key or press first, and give whether it goes on. Esc and Ctrl+C always do."""
        return True

    async def ready(self) -> None:
        """Input waits for this, on a page whose keys depend on something that it is reading."""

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
        self.fit()
        self._check_size()

    @on(events.DescendantBlur)
    def _blurred(self) -> None:
        self._check_size()

    def _check_size(self) -> None:
        # A phone's keyboard shrinks the window, and the field that called it up must stay.
        typing = self.focused and _takes(self.focused, "q")
        if self.is_active and self.cramped and not typing:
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
        self._words = Static(id="needs")

    def content(self) -> ComposeResult:
        yield self._words

    def on_resize(self) -> None:
        window = self.app.size
        least = self._page.least_size
        what = "This window is too small" if least == SMALLEST else "This table needs more room"
        needs = f"It needs {least.width}x{least.height}"
        self._words.update(f"[b]{what}[/b]\n{needs}\nand has {window.width}x{window.height}")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" or self._page is not self.app.screen_stack[0]

    def _check_size(self) -> None:
        if self.is_active and not self._page.cramped:
            self.app.pop_screen()

    def action_back(self) -> None:
        self.app.pop_screen()
        self._page.action_back()
