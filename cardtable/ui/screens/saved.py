"""The unfinished games: go on with one, or discard it."""

import asyncio

from textual import work
from textual.binding import Binding

from cardtable.engine.text import listed
from cardtable.storage import files
from cardtable.storage.saves import Saved
from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.messages import Play
from cardtable.ui.screens.list_page import ListPage, entry


class SavedPage(ListPage):
    heading = "Unfinished games"
    BINDINGS = [Binding("d,delete", "discard", show=False)]

    def __init__(self) -> None:
        super().__init__([("Continue", "resume"), ("Discard", "discard")])
        self._games: list[Saved] = []
        self._doomed: Saved | None = None

    def on_mount(self) -> None:
        self._list()

    @work(exclusive=True)
    async def _list(self) -> None:
        await files.all_written()
        self._games = await asyncio.to_thread(list, self.app.home.saves.unfinished())
        self._show()

    def _show(self) -> None:
        self.show(len(self._games), "There are no unfinished games.")
        self.on_listing_moved()

    def paint(self, canvas: Canvas, at: int, paper: str) -> None:
        saved = self._games[at]
        state = " · ".join([f"{listed(saved.waiting)} to move", *saved.details])
        entry(canvas, paper, saved.summary, saved.age, saved.path.name if saved.damage else state)

    def on_listing_moved(self) -> None:
        self._doomed = None
        self.explain(self._games[self.listing.at].damage if self._games else "")

    async def on_listing_opened(self) -> None:
        await self.app.run_action("resume", self)

    def action_resume(self) -> None:
        match, save = self.app.home.saves.resume(self._games[self.listing.at].path)
        self.post_message(Play(match, save, replace=True))

    def action_discard(self) -> None:
        saved = self._games[self.listing.at]
        if self._doomed != saved:
            self._doomed = saved
            self.caption.say("Discard this game for good? Once more does it.", "warn bold")
            return
        self.app.home.saves.discard(saved.path)
        self._games.remove(saved)
        self._show()
