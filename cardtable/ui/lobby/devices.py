"""A person's devices, and the private lines that add one or bring them back."""

import time
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from cardtable.lobby.codes import Code
from cardtable.lobby.credentials import Kind
from cardtable.lobby.people import Device
from cardtable.lobby.visitor import Visitor
from cardtable.ui.drawing.bars import TALL, is_phone
from cardtable.ui.lobby.clipboard import copy
from cardtable.ui.lobby.qr import QrPage
from cardtable.ui.widgets.controls import ButtonRow
from cardtable.ui.widgets.form import Form
from cardtable.ui.widgets.menu import Item, Menu
from cardtable.ui.widgets.page import WIDGET_STYLES, Page
from cardtable.ui.widgets.question import Question

_ADD = "add"
_COME_BACK = "come back"
_KINDS = {Kind.KEY: "SSH key", Kind.TOKEN: "Browser", Kind.PRIVATE_CODE: "Private code"}


class DevicesPage(Page):
    CSS_PATH = [WIDGET_STYLES, "lobby.tcss"]
    AUTO_FOCUS = ""
    BINDINGS = [Binding("enter", "choose", "Select", key_display="Enter")]
    heading = "Your devices"

    def __init__(self, visitor: Visitor) -> None:
        super().__init__()
        self._visitor = visitor
        self._devices: dict[str, Device] = {}
        self._menu = Menu("Each of them sees your cards")
        self.listeners = [self._menu]

    def content(self) -> ComposeResult:
        yield self._menu

    def fit(self) -> None:
        rows = TALL if is_phone(self.app.size) else 1
        self._menu.styles.height = max(5, self._menu.count * rows + 2)

    def on_screen_resume(self) -> None:
        self._devices = {device.credential.id: device for device in self._visitor.devices()}
        items = [Item(_ADD, "Add a device", "", " Add ", button=True)]
        if self._visitor.has_no_key:
            # The server has only a hash of one that was shown before.
            is_known = self._visitor.player.private_code
            title = "Your private code" if is_known else "A new private code"
            items.append(Item(_COME_BACK, title, "", "Show ", button=True))
        self._menu.offer([*items, *map(self._item, self._devices.values())])
        self.fit()

    async def on_listing_opened(self) -> None:
        await self.run_action("choose")

    def action_choose(self) -> None:
        chosen = self._menu.cursor
        if not self.is_active:
            return
        if chosen == _ADD:
            self._show_link()
        elif chosen == _COME_BACK:
            self._show_private_code()
        elif self._is_this_one(self._devices[chosen]):
            self.app.notify("You are using this device. It can be dropped from another.")
        else:
            self._ask_to_drop(self._devices[chosen])

    def _show_link(self) -> None:
        name = self._visitor.player.name
        advice = "Use this on your other device. It works once, for ten minutes."
        warning = f"Whoever uses it becomes {name}, and sees your cards."
        code = self._visitor.new_link()
        self.app.push_screen(PrivatePage("Add a device", advice, warning, self._visitor, code))

    def _show_private_code(self) -> None:
        visitor = self._visitor
        code = visitor.player.private_code or visitor.new_private_code()
        advice = "Keep this. It brings you back to your name, seats and games."
        warning = f"Whoever has it is {visitor.player.name}, and sees your cards."
        self.app.push_screen(PrivatePage("Your private code", advice, warning, visitor, code))

    def _ask_to_drop(self, device: Device) -> None:
        answers = {"Keep it": None, "Drop it": partial(self._drop, device)}
        notes = [
            f"{_KINDS[device.credential.kind]} {device.credential.label}".strip(),
            f"It is disconnected, and is no longer {self._visitor.player.name}.",
        ]
        self.app.push_screen(Question("Your devices", "Drop this device?", answers, notes))

    def _drop(self, device: Device) -> None:
        self._visitor.drop_device(device.credential.id)
        self.on_screen_resume()

    def _is_this_one(self, device: Device) -> bool:
        mine = self._visitor.player.device
        return mine is not None and mine.id == device.credential.id

    def _item(self, device: Device) -> Item:
        credential = device.credential
        title = _KINDS[credential.kind]
        label = credential.label.removeprefix("SHA256:")[:8]
        if credential.kind is Kind.TOKEN and credential.label:
            title = credential.label
            label = ""
        if self._is_this_one(device):
            return Item(credential.id, title, f" {label}", "this one")
        day = time.strftime("%d %b", time.localtime(device.used)).lstrip("0")
        detail = f" {label} · {day}" if label else f" · {day}"
        return Item(credential.id, title, detail, "Drop ", button=True)


class PrivatePage(Page):
    """Shows a line that makes its user this person, so that it can't be taken for an invitation."""

    CSS_PATH = [WIDGET_STYLES, "lobby.tcss"]
    AUTO_FOCUS = ""
    BINDINGS = [Binding("c", "copy", "Copy line")]

    def __init__(
        self, heading: str, advice: str, warning: str, visitor: Visitor, code: Code
    ) -> None:
        super().__init__()
        self.heading = heading
        self._advice = advice
        self._warning = warning
        self._line = visitor.line(code)
        self._in_a_browser = visitor.player.in_a_browser
        self._web_link = visitor.web_link(code)
        scan = [("QR code", "scan")] if self._web_link else []
        self._buttons = ButtonRow([("Done", "back"), ("Copy", "copy"), *scan])
        self.listeners = [self._buttons]

    def content(self) -> ComposeResult:
        with Form():
            yield Static(self._advice, markup=False)
            lines = "\n\n".join(filter(None, [self._line, self._web_link]))
            secret = Static(lines, id="secret", markup=False)
            secret.border_title = "PRIVATE: not an invitation"
            yield secret
            yield Static(self._warning, classes="fault", markup=False)
            yield self._buttons

    def action_copy(self) -> None:
        copy(self.app, self._web_link if self._in_a_browser else self._line)

    def action_scan(self) -> None:
        self.app.push_screen(QrPage(self._web_link, "PRIVATE: scan this yourself"))
