"""Wins, streaks and head-to-head."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.containers import ScrollableContainer
from textual.content import Content
from textual.widgets import Static

from cardtable.storage import files
from cardtable.storage.standings import Sheet, gather
from cardtable.ui.drawing.columns import clip, tabulate
from cardtable.ui.screens.page import MORE, Page


class StatsPage(Page):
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
        sheets, damaged = await asyncio.to_thread(gather, self.table_app.home.saves)
        shown = [_panel(sheet) for sheet in sheets]
        note = "Streak is wins in a row, and Best the longest so far."
        shown.append(Static(note if sheets else "No finished games yet.", classes="note"))
        shown += [Static(f"Not counted: {d}", classes="fault", markup=False) for d in damaged[:20]]
        await self.query(".sheet Static").remove()
        await self.query_one(".sheet").mount_all(shown)


def _panel(sheet: Sheet) -> Static:
    short = [(clip(str(row[0]), 10), *row[1:]) for row in sheet.rows]
    short = [tuple(clip(v, 17) if isinstance(v, str) else v for v in row) for row in short]
    titles, *lines = tabulate(sheet.columns, short, most=73)
    panel = Static(Content.assemble((f"{titles}\n", "$ink-dim"), "\n".join(lines)), classes="panel")
    panel.border_title = sheet.title
    return panel
