"""The finished games, newest first, and sharing one's deal."""

import asyncio
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from cardtable.engine.match import Match
from cardtable.engine.record import Header
from cardtable.engine.refusal import Refusal
from cardtable.engine.text import counted, listed, plain
from cardtable.storage import files, share
from cardtable.storage.history import Damaged, Finished, History
from cardtable.storage.saves import read
from cardtable.table.replay import Replay
from cardtable.ui.drawing.columns import width
from cardtable.ui.messages import Play, ShowReplay, ShowReview
from cardtable.ui.screens.list_page import ListPage, emblem_of
from cardtable.ui.widgets.menu import Item
from cardtable.ui.widgets.page import HOW_TO_SELECT, WIDGET_STYLES, Page


class _Choice(NamedTuple):
    label: str
    action: str
    about: str


_BUTTONS = [
    _Choice("Replay", "replay", "Step through the game, hands face up."),
    _Choice("Review", "review", "See the moves that cost the most."),
    _Choice("Same deal again", "same_deal", "Play the same cards. It counts as aided."),
    _Choice("Share", "share", "One command that deals it for a friend."),
]


class HistoryPage(ListPage):
    heading = "History"

    def __init__(self) -> None:
        super().__init__([(each.label, each.action) for each in _BUTTONS])
        self._past: History | None = None

    def on_screen_resume(self) -> None:
        self._list()

    @work(exclusive=True)
    async def _list(self) -> None:
        await files.all_written()
        past = await asyncio.to_thread(History, self.app.home.saves)
        if self._past:
            # Games that have ended since then come in above the cursor.
            self.listing.at += len(past) - len(self._past)
        self._past = past
        self.title_bar.show(self.heading, [counted(len(past), "game")] if past else [])
        self.show(len(past), "No finished games yet.")
        self.on_listing_moved()

    def item(self, at: int) -> Item:
        assert self._past is not None
        game = self._past[at]
        if isinstance(game, Damaged):
            return Item(game.file, "A damaged record", under=plain(Path(game.file).name))
        return Item(
            game.file,
            f"{game.title} · {game.result}",
            right=_day(game.when),
            card=emblem_of(game.title),
            under=" · ".join([listed(game.players), *game.details()]),
        )

    def on_listing_moved(self) -> None:
        game = self._past[self.listing.at] if self._past else None
        about = _BUTTONS[self.buttons.at].about if game else ""
        self.explain(game.reason if isinstance(game, Damaged) else "", about)

    def on_button_row_moved(self) -> None:
        self.on_listing_moved()

    async def on_listing_opened(self) -> None:
        await self.app.run_action("replay", self)

    def _game(self) -> Finished:
        game = self._past[self.listing.at] if self._past else None
        if not isinstance(game, Finished):
            raise Refusal("This record can't be read.")
        return game

    def _match(self) -> Match:
        match, _ = read(Path(self._game().file), self.app.home.saves.show_paths)
        return match

    def action_replay(self) -> None:
        self.post_message(ShowReplay(Replay(self._match())))

    def action_review(self) -> None:
        self.post_message(ShowReview(Replay(self._match())))

    def action_same_deal(self) -> None:
        self.post_message(Play(share.same_deal(self._game().header)))

    def action_share(self) -> None:
        self.app.push_screen(SharePage(self._game().header))


def _day(when: float) -> str:
    """As little of the date as tells it from today's."""
    then = datetime.fromtimestamp(when)
    today = date.today()
    if then.date() == today:
        return f"{then:%H:%M}"
    if then.year == today.year:
        return f"{then.day} {then:%b}"
    return f"{then.day} {then:%b %Y}"


class SharePage(Page):
    CSS_PATH = WIDGET_STYLES
    BINDINGS = [Binding("c,enter", "copy", "Copy again")]
    heading = "Share this deal"

    def __init__(self, header: Header) -> None:
        """Or a Refusal, for a deal that no command can give."""
        super().__init__()
        self._header = header
        self._command = share.command(header)

    def content(self) -> ComposeResult:
        with VerticalScroll(classes="middle"):
            yield Static("This command deals the same cards:", classes="title")
            yield Static(id="command", markup=False)
            yield Static("Copied, if your terminal allows that.", classes="note")
            yield Static(HOW_TO_SELECT, classes="note")

    def on_mount(self) -> None:
        self.action_copy()

    def on_resize(self) -> None:
        rows = share.rows(self._header, self.size.width, width)
        command = self.query_one("#command", Static)
        command.set_class(len(rows) == 1, "whole")
        command.update("\n".join(rows))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._command)
