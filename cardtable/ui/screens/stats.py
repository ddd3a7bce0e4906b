"""Wins, streaks and head-to-head."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.containers import ScrollableContainer
from textual.content import Content
from textual.widgets import Static

from cardtable.storage import files
from cardtable.storage.history import History
from cardtable.storage.standings import Standings, standings
from cardtable.ui.drawing.columns import clip, tabulate
from cardtable.ui.screens.page import MORE, WIDGET_STYLES, Page


class StatsPage(Page):
    CSS_PATH = WIDGET_STYLES
    heading = "Stats"
    BINDINGS = [MORE]

    def content(self) -> ComposeResult:
        with ScrollableContainer(classes="sheet"):
            yield Static("Counting…", classes="note")

    def on_mount(self) -> None:
        self._count()

    @work
    async def _count(self) -> None:
        await files.all_written()
        past = await asyncio.to_thread(History, self.app.home.saves)
        table, damaged = standings(await asyncio.to_thread(past.counted)), past.damage()
        shown = [_panel(table) if table.people else Static("No finished games yet.")]
        shown += [Static(f"Not counted: {d}", classes="fault", markup=False) for d in damaged[:20]]
        await self.query(".sheet Static").remove()
        await self.query_one(".sheet").mount_all(shown)


def _panel(table: Standings) -> Static:
    rows = [(clip(r.who.name, 10), r.title, r.games, r.won, r.plot(20)) for r in table.people]
    titles, *lines = tabulate(("Player", "Game", "Games", "Won", "Form"), rows, most=73)
    return Static(Content.assemble((f"{titles}\n", "$ink-dim"), "\n".join(lines)), classes="panel")
