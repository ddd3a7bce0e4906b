"""Who is here: each can be muted, or sent out by a room's host. Also one's name and devices."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from cardtable.lobby.attendance import Attendance
from cardtable.lobby.listing import Presence
from cardtable.lobby.visitor import Visitor
from cardtable.ui.drawing.bars import TALL, is_phone
from cardtable.ui.lobby.devices import DevicesPage
from cardtable.ui.lobby.messages import ShowInvitation
from cardtable.ui.widgets.menu import Item, Menu
from cardtable.ui.widgets.page import WIDGET_STYLES, Page
from cardtable.ui.widgets.question import Prompt, Question

_DEVICES = "devices"
_INVITE = "invite"
_SENDING_OUT = (
    "Muting hides their messages and nudges from you.",
    "Sending out is for good, and a computer plays on for them.",
    "The table gets a new line, and is no longer listed in the lobby.",
)


class PeoplePage(Page):
    CSS_PATH = [WIDGET_STYLES, "lobby.tcss"]
    AUTO_FOCUS = ""
    BINDINGS = [Binding("enter", "choose", "Select", key_display="Enter")]
    heading = "People"

    def __init__(self, me: Visitor, room: Attendance | None) -> None:
        """The list stays as it was, so that no name moves from under the cursor."""
        super().__init__()
        self._me = me
        self._room = room
        others = room.others if room else me.company()[1:]
        self._others = {each.player: each for each in others}
        self._menu = Menu("At this table" if room else "Here now")
        self.listeners = [self._menu]

    def content(self) -> ComposeResult:
        yield self._menu

    def fit(self) -> None:
        rows = TALL if is_phone(self.app.size) else 1
        self._menu.styles.height = self._menu.count * rows + 2

    def on_screen_resume(self) -> None:
        player = self._me.player
        others = list(map(self._item, self._others.values()))
        devices = "  and code" if self._me.has_no_key else "  add or drop"
        own = [
            Item(player.id, player.name, "  you", "Rename", button=True),
            Item(_DEVICES, "Your devices", devices, " Open ", button=True),
        ]
        if self._room:
            invite = Item(_INVITE, "Invite a friend", "", " Show ", button=True)
            self._menu.offer([*others, *own, invite])
        else:
            self._menu.offer([*own, *others])
        self.fit()

    async def on_listing_opened(self) -> None:
        await self.run_action("choose")

    def action_choose(self) -> None:
        chosen = self._menu.cursor
        if not self.is_active:
            return
        if chosen == _DEVICES:
            self.app.push_screen(DevicesPage(self._me))
        elif chosen == _INVITE:
            self.post_message(ShowInvitation())
        elif chosen == self._me.player.id:
            question = "What should the others call you, from your next table on?"
            self.app.push_screen(Prompt("Your name", question, self._me.rename))
        elif self._room and self._room.may_send_out(chosen):
            answers = {
                "Go back": None,
                self._muting(chosen): partial(self._toggle_mute, chosen),
                "Send out": partial(self._send_out, self._room, chosen),
            }
            name = self._others[chosen].name
            self.app.push_screen(Question(self.heading, name, answers, _SENDING_OUT))
        else:
            self._toggle_mute(chosen)

    def _toggle_mute(self, player: str) -> None:
        self._me.talk.mute(player, not self._me.talk.is_muted(player))
        self.on_screen_resume()

    def _send_out(self, room: Attendance, player: str) -> None:
        room.send_out(player)
        name = self._others.pop(player).name
        self.app.notify(f"{name} is sent out. The table's old line no longer works.")
        self.on_screen_resume()

    def _muting(self, player: str) -> str:
        return "Unmute" if self._me.talk.is_muted(player) else "Mute"

    def _item(self, person: Presence) -> Item:
        muted = self._me.talk.is_muted(person.player)
        deed = self._muting(person.player).center(6)
        if self._room and self._room.may_send_out(person.player):
            deed = f"{deed.strip()} or send out"
        doing = "(muted)" if muted else person.doing
        return Item(person.player, person.name, f"  {doing}", deed, button=True)
