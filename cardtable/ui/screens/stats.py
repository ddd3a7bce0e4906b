"""Wins, streaks and head-to-head."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.containers import ScrollableContainer
from textual.content import Content
from textual.widgets import Static

from cardtable.table import files
from cardtable.table.stats import gather
from cardtable.ui.screens.page import Page
from cardtable.ui.widgets.columns import clip, tabulate


class StatsPage(Page):
    heading = "Stats"

    def content(self) -> ComposeResult:
        with ScrollableContainer(classes="sheet"):
            yield Static("\nCounting…")

    def on_mount(self) -> None:
        self._count()

    @work
    async def _count(self) -> None:
        await asyncio.wrap_future(files.CLERK.submit(int))  # Let the last game be filed.
        sheets, damaged = await asyncio.to_thread(gather, self.table_app.home.saves)
        parts: list[tuple[str, str]] = []
        for title, columns, rows in sheets:
            short = [(clip(str(row[0]), 12), *row[1:]) for row in rows]
            short = [tuple(clip(v, 17) if isinstance(v, str) else v for v in row) for row in short]
            titles, *lines = tabulate(columns, short)
            parts += [(f"\n{title}\n", "bold $ink-accent"), (f"{titles}\n", "$ink-dim")]
            parts += [(f"{line}\n", "") for line in lines]
        parts = parts or [("\nNo finished games yet. Play one, and it is counted here.\n", "")]
        parts += [(f"\nNot counted: {damage}", "$ink-warn") for damage in damaged[:20]]
        self.query_one(".sheet Static", Static).update(Content.assemble(*parts))
