"""All that a screen or a widget may know of its app: the terminal, and who is at it.

To have the app deal, resume or look back at a game, a screen posts one of ui/messages.py.
"""

from collections.abc import Iterator
from concurrent.futures import Executor

from textual.driver import Driver

from cardtable.storage.home import Home
from cardtable.storage.settings import SPEEDS
from cardtable.ui.drawing.palette import Palette, palette
from cardtable.ui.painter import Painter
from cardtable.ui.terminal.capabilities import TRUE_COLOUR, Capabilities
from cardtable.ui.terminal.encoder import Run, encode
from cardtable.ui.terminal.link import Link
from cardtable.ui.terminal.private import Frames

_DEPTHS = {"true-colour": TRUE_COLOUR, "256": 256, "16": 16, "none": 0}


class BaseApp(Frames):
    pool: Executor | None = None
    """Where computers think. None is a thread."""

    def __init__(
        self, home: Home, capabilities: Capabilities, player: str, driver: type[Driver] | None
    ) -> None:
        self.home = home
        self.capabilities = capabilities
        self.player = player
        self.link = Link()
        self.painter = Painter(self.fail)
        self.notice = ""
        """What `notify` has put up, for as long as it stays."""
        super().__init__(driver)

    @property
    def palette(self) -> Palette:
        choice = self.home.settings.choice
        return palette(choice("theme"), choice("deck") == "four-colour", self.colours)

    @property
    def colours(self) -> int:
        """How many are used: what the terminal seems to have, unless the player knows better."""
        return _DEPTHS.get(self.home.settings.choice("colours"), self.capabilities.colours)

    @property
    def unicode(self) -> bool:
        symbols = self.home.settings.choice("symbols")
        return self.capabilities.unicode if symbols == "auto" else symbols == "unicode"

    @property
    def pixels(self) -> bool:
        """Whether cards are drawn in pixels, which takes block characters and many colours."""
        return self.colours >= 256 and self.unicode

    @property
    def pace(self) -> float:
        """What every pause and animation is multiplied by."""
        return SPEEDS[self.home.settings.choice("speed")]

    def get_css_variables(self) -> dict[str, str]:
        roles = {f"ink-{role}": colour for role, colour in self.palette.colours.items()}
        return super().get_css_variables() | roles

    def post_display_hook(self) -> None:
        """Textual's own frames wait for no link. Alone, one would mix two states of the screen."""
        self.painter.paint_now()

    def encode(self, runs: Iterator[Run]) -> str:
        frame = encode(runs, Capabilities(self.colours, self.unicode))
        self.link.sent(len(frame.encode(errors="replace")))
        return frame
