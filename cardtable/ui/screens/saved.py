"""The unfinished games: go on with one, or discard it."""

import asyncio

from textual import work
from textual.binding import Binding

from cardtable.engine.text import listed
from cardtable.storage import files
from cardtable.storage.saves import Saved
from cardtable.ui.messages import Play
from cardtable.ui.screens.list_page import ListPage, emblem_of
from cardtable.ui.widgets.menu import Item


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

    def item(self, at: int) -> Item:
        saved = self._games[at]
        item = Item(str(saved.path), saved.summary, right=saved.age)
        if saved.damage:
            return item._replace(under=saved.path.name)
        state = " · ".join([f"{listed(saved.waiting)} to move", *saved.details])
        return item._replace(under=state, card=emblem_of(saved.title))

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
