"""The unfinished games: go on with one, or discard it."""

import asyncio

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import listed
from cardtable.storage import files
from cardtable.storage.saves import Saved
from cardtable.ui.drawing.columns import clip
from cardtable.ui.messages import Play
from cardtable.ui.screens.page import WIDGET_STYLES, Page
from cardtable.ui.screens.picker_art import ago, describe


class SavedPage(Page):
    CSS_PATH = WIDGET_STYLES
    heading = "Unfinished games"
    BINDINGS = [
        Binding("enter", "resume", "Continue", key_display="Enter", priority=True),
        Binding("d,delete", "discard", "Discard", key_display="d"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._games: list[Saved] = []
        self._doomed: Saved | None = None

    def content(self) -> ComposeResult:
        with Vertical(classes="sheet"):
            yield Static(id="about", classes="note", markup=False)
            yield OptionList()

    def on_mount(self) -> None:
        self._list()

    @work(exclusive=True)
    async def _list(self) -> None:
        await files.all_written()
        self._games = await asyncio.to_thread(list, self.app.home.saves.unfinished())
        self._show(0)

    def _show(self, at: int) -> None:
        shown = self.query_one(OptionList)
        shown.set_options(
            _entry(saved, min(self.app.size.width, 100) - 12) for saved in self._games
        )
        shown.highlighted = min(at, len(self._games) - 1) if self._games else None
        self._say()

    def _say(self) -> None:
        text = "Choose a game to go on with." if self._games else "There are no unfinished games."
        if self._doomed:
            text = "Discard this game for good? Press d again to do so."
        about = self.query_one("#about", Static)
        about.set_classes("fault" if self._doomed else "note")
        about.update(text)

    def on_option_list_option_highlighted(self) -> None:
        self._doomed = None
        self._say()

    async def on_click(self, click: events.Click) -> None:
        # One click only chooses, or the mouse could never discard.
        if click.chain == 2 and isinstance(click.widget, OptionList):
            await self.run_action("resume")

    def action_resume(self) -> None:
        at = self.query_one(OptionList).highlighted
        if at is not None:
            self.post_message(Play(*self.app.home.saves.resume(self._games[at].path), replace=True))

    def action_discard(self) -> None:
        at = self.query_one(OptionList).highlighted
        if at is None:
            return
        if self._doomed != self._games[at]:
            self._doomed = self._games[at]
            self._say()
            return
        try:
            self.app.home.saves.discard(self._games[at].path)
            del self._games[at]
        except Refusal as reason:
            self.app.notify(str(reason))
        self._doomed = None
        self._show(at)


def _entry(saved: Saved, columns: int) -> Content:
    state = " · ".join([ago(saved.when), f"{listed(saved.waiting)} to move", *saved.details])
    title = (f" {clip(describe(saved), columns)}\n", "bold")
    return Content.assemble(title, f"   {saved.damage or clip(state, columns)}")
