"""The app: one terminal's stack of screens, its colours and its player's home."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any, cast

from textual import events
from textual.binding import Binding
from textual.driver import Driver
from textual.screen import Screen

from cardtable.engine.match import Match
from cardtable.engine.seats import YOU
from cardtable.storage.home import Home
from cardtable.storage.saves import Save
from cardtable.storage.settings import SPEEDS
from cardtable.table.replay import Replay
from cardtable.ui.drawing.palette import Palette, palette
from cardtable.ui.screens.picker import Picker
from cardtable.ui.terminal.capabilities import Capabilities
from cardtable.ui.terminal.encoder import Run, encode
from cardtable.ui.terminal.link import Link
from cardtable.ui.terminal.private import Frames

if TYPE_CHECKING:
    from cardtable.ui.felt import Felt
    from cardtable.ui.screens.page import Page

Opening = Callable[["CardTable"], Screen[Any]]


class CardTable(Frames):
    """Screens other than the picker are imported when first shown, to start quickly."""

    TITLE = "cardtable"
    CSS_PATH = __file__.removesuffix("py") + "tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("escape", "screen.back", "Back", key_display="Esc", priority=True),
        Binding("ctrl+c", "quit", show=False, priority=True),
    ]

    def __init__(
        self,
        home: Home,
        capabilities: Capabilities,
        opening: Opening | None = None,
        *,
        player: str = YOU,
        pool: Executor | None = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        self.home = home
        self.capabilities = capabilities
        self.player = player
        self.pool = pool
        self.link = Link()
        self._opening = opening
        super().__init__(driver_class)

    @property
    def palette(self) -> Palette:
        choice = self.home.settings.choice
        return palette(choice("theme"), choice("deck") == "four-colour", self.capabilities.colours)

    @property
    def unicode(self) -> bool:
        symbols = self.home.settings.choice("symbols")
        return self.capabilities.unicode if symbols == "auto" else symbols == "unicode"

    @property
    def pace(self) -> float:
        """What every pause and animation is multiplied by."""
        return SPEEDS[self.home.settings.choice("speed")]

    def get_default_screen(self) -> Screen[Any]:
        return Picker()

    def get_css_variables(self) -> dict[str, str]:
        roles = {f"ink-{role}": colour for role, colour in self.palette.colours.items()}
        return super().get_css_variables() | roles

    def encode(self, runs: Iterator[Run]) -> str:
        frame = encode(runs, Capabilities(self.capabilities.colours, self.unicode))
        self.link.sent(len(frame.encode(errors="replace")))
        return frame

    def on_mount(self) -> None:
        self.home.tell = self.warn
        if self.home.settings.damage:
            self.warn(self.home.settings.damage)
        if self._opening:
            self.push_screen(self._opening(self))

    def on_ready(self) -> None:
        self.send(self.link.ping())

    def on_cursor_position(self, event: events.CursorPosition) -> None:
        self.link.pong()

    async def on_event(self, event: events.Event) -> None:
        # Here keys are still in order, and each has had its effect before the next is judged.
        if isinstance(event, events.Key) and not event.is_forwarded:
            if re.fullmatch(r"alt\+[a-z0-9]", event.key):
                # Nothing is bound to Alt: this is Esc and a key that a slow link ran together.
                await self.on_event(events.Key("escape", "\x1b"))
                event = events.Key(event.key[-1], event.key[-1])
            screen = cast("Felt | Page", self.screen)
            if not await screen.passes_on(event):
                return
        await super().on_event(event)

    def warn(self, message: str) -> None:
        """Safe from any thread."""
        self.notify(message, severity="warning", timeout=8, markup=False)

    def seat(
        self,
        match: Match,
        save: Save | None = None,
        *,
        open_hands: bool = False,
        hints: bool | None = None,
    ) -> Screen[Any]:
        """The screen on which everyone in this match plays at this keyboard."""
        from cardtable.table.access import SeatAccess
        from cardtable.table.table import Table
        from cardtable.ui.play.screen import PlayScreen

        keep = save or Save(self.home.saves)
        table = Table(match, keep, open_hands=open_hands, hints=hints, pool=self.pool)
        return PlayScreen(SeatAccess(table))

    def review(self, replay: Replay) -> Screen[Any]:
        from cardtable.ui.play.replay import ReplayScreen

        return ReplayScreen(replay)
