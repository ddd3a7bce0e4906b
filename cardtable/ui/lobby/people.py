"""Names, each of which can be muted."""

from collections.abc import Callable, Mapping, Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from cardtable.lobby.listing import Presence
from cardtable.lobby.talk import Talk
from cardtable.ui.lobby.menu import MOVES, Item, Menu
from cardtable.ui.lobby.prompt import Prompt
from cardtable.ui.widgets.page import WIDGET_STYLES, Page


class PeoplePage(Page):
    CSS_PATH = [WIDGET_STYLES, "lobby.tcss"]
    AUTO_FOCUS = ""
    BINDINGS = [*MOVES, Binding("enter", "choose", "Select", key_display="Enter")]
    heading = "People"

    def __init__(
        self, talk: Talk, people: Sequence[Presence], rename: Callable[[str], None] | None = None
    ) -> None:
        """The list stays as it was, so that no name moves from under the cursor."""
        super().__init__()
        self._talk = talk
        self._people = people
        self._rename = rename
        self._menu = Menu("Muting hides messages and nudges")

    @classmethod
    def of(cls, talk: Talk, names: Mapping[str, str]) -> "PeoplePage":
        return cls(talk, [Presence(player, name, "") for player, name in names.items()])

    def content(self) -> ComposeResult:
        yield self._menu

    def on_screen_resume(self) -> None:
        items = [self._item(each) for each in self._people]
        self._menu.styles.height = max(5, len(items) + 2)
        self._menu.offer(items, nothing="Nobody else is here")

    def on_listing_opened(self) -> None:
        self.action_choose()

    def action_move(self, by: int) -> None:
        self._menu.move(by)

    def action_choose(self) -> None:
        player = self._menu.cursor
        talk = self._talk
        if player == talk.player.id and self._rename:
            question = "What should the others call you, from your next table on?"
            self.app.push_screen(Prompt("Your name", question, self._rename))
        elif player:
            talk.mute(player, not talk.is_muted(player))
            self.on_screen_resume()

    def _item(self, person: Presence) -> Item:
        me = self._talk.player
        if person.player == me.id:
            return Item(me.id, me.name, "  you", "Rename", button=True)
        if self._talk.is_muted(person.player):
            return Item(person.player, person.name, "  (muted)", "Unmute", button=True)
        return Item(person.player, person.name, f"  {person.doing}", " Mute ", button=True)
