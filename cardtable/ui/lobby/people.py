"""Who is here: each can be muted. In the lobby, also one's own name and devices."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from cardtable.lobby.listing import Presence
from cardtable.lobby.talk import Talk
from cardtable.lobby.visitor import Visitor
from cardtable.ui.drawing.bars import TALL, is_phone
from cardtable.ui.lobby.devices import DevicesPage
from cardtable.ui.widgets.menu import Item, Menu
from cardtable.ui.widgets.page import WIDGET_STYLES, Page
from cardtable.ui.widgets.question import Prompt

_DEVICES = "devices"


class PeoplePage(Page):
    CSS_PATH = [WIDGET_STYLES, "lobby.tcss"]
    AUTO_FOCUS = ""
    BINDINGS = [Binding("enter", "choose", "Select", key_display="Enter")]
    heading = "People"

    def __init__(self, talk: Talk, others: Sequence[Presence], me: Visitor | None = None) -> None:
        """The list stays as it was, so that no name moves from under the cursor."""
        super().__init__()
        self._talk = talk
        self._others = others
        self._me = me
        self._menu = Menu("Muting hides messages and nudges")
        self.listeners = [self._menu]

    @classmethod
    def of(cls, talk: Talk, names: Mapping[str, str]) -> "PeoplePage":
        return cls(talk, [Presence(player, name, "") for player, name in names.items()])

    def content(self) -> ComposeResult:
        yield self._menu

    def fit(self) -> None:
        rows = TALL if is_phone(self.app.size) else 1
        self._menu.styles.height = max(5, self._menu.count * rows + 2)

    def on_screen_resume(self) -> None:
        items = []
        if self._me:
            player = self._me.player
            items.append(Item(player.id, player.name, "  you", "Rename", button=True))
            items.append(Item(_DEVICES, "Your devices", "  add or drop", " Open ", button=True))
        items += map(self._item, self._others)
        self._menu.offer(items, nothing="Nobody else is here")
        self.fit()

    async def on_listing_opened(self) -> None:
        await self.run_action("choose")

    def action_choose(self) -> None:
        chosen = self._menu.cursor
        if not (chosen and self.is_active):
            return
        if self._me and chosen == _DEVICES:
            self.app.push_screen(DevicesPage(self._me))
        elif self._me and chosen == self._me.player.id:
            question = "What should the others call you, from your next table on?"
            self.app.push_screen(Prompt("Your name", question, self._me.rename))
        else:
            self._talk.mute(chosen, not self._talk.is_muted(chosen))
            self.on_screen_resume()

    def _item(self, person: Presence) -> Item:
        if self._talk.is_muted(person.player):
            return Item(person.player, person.name, "  (muted)", "Unmute", button=True)
        return Item(person.player, person.name, f"  {person.doing}", " Mute ", button=True)
