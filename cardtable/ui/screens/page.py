"""A screen made of Textual's own widgets, under the same title bar as the games."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer, Static

if TYPE_CHECKING:
    from cardtable.ui.app import CardTable

MORE = Binding("down", "scroll(1)", "More", key_display="↓", priority=True)


class Page(Screen[None]):
    CSS_PATH = __file__.removesuffix("py") + "tcss"
    heading = ""

    @property
    def table_app(self) -> "CardTable":
        return cast("CardTable", self.app)

    async def passes_on(self, key: events.Key) -> bool:
        """Runs a key's binding here, once earlier keys have had their effect.

        Textual would send keys that arrive together, as on a slow link, all to one widget.
        """
        # What the last key set off is on its way up from the focused widget. The app is last.
        path = (self.focused or self).ancestors_with_self[:-1]
        # Then the layout, by which focus moves.
        for wait in (*[node.call_later for node in path], self.call_after_refresh):
            reached = asyncio.Event()
            if wait(reached.set):
                with suppress(TimeoutError):  # The widget may be removed first.
                    await asyncio.wait_for(reached.wait(), 1)
        bound = self.active_bindings.get(key.key) if self.is_active else None
        return not (bound and await self.app.run_action(bound.binding.action, bound.node))

    def compose(self) -> ComposeResult:
        yield Static(self.heading, id="heading", markup=False)
        yield from self.content()
        yield Footer(show_command_palette=False)

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def action_back(self) -> None:
        self.app.pop_screen()

    def action_scroll(self, rows: int) -> None:
        self.query_one(".sheet").scroll_relative(y=rows, animate=False)
