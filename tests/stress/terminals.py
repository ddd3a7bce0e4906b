"""The ways in to the app. Each takes keys, clicks, pastes and resizes as its users send them."""

import asyncio
import secrets
from contextlib import suppress
from unittest.mock import patch

from textual.geometry import Size
from websockets.exceptions import ConnectionClosed

from cardtable.lobby.players import OWNER, Player
from cardtable.lobby.visitor import Visitor
from cardtable.server import fairness
from cardtable.server.driver import RemoteDriver
from cardtable.server.host import HostApp
from cardtable.server.keyboard import Keyboard
from cardtable.storage.home import Home
from cardtable.ui import local
from cardtable.ui.terminal.capabilities import Capabilities
from tests.server.browsers import PHONE, Tab
from tests.server.clients import PATIENCE, Client, log_in, new_key, until
from tests.server.sockets import PageSocket

KEYS = {
    "enter": "\r", "escape": "\x1b", "space": " ", "tab": "\t", "shift+tab": "\x1b[Z",
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
    "home": "\x1b[H", "end": "\x1b[F", "pageup": "\x1b[5~", "pagedown": "\x1b[6~",
    "backspace": "\x7f", "delete": "\x1b[3~", "f1": "\x1bOP", "ctrl+l": "\x0c", "ctrl+u": "\x15",
    "slash": "/", "question_mark": "?", "plus": "+", "minus": "-", "equals_sign": "=",
}  # fmt: skip
_FENCE = "\x1b[1;1R"
"""A terminal's report of its cursor. The app takes it only after all that was sent before it."""


class Terminal:
    """A subclass has `open`, `close`, `send`, `set_size`, `app` and `alive`."""

    kind = ""

    def __init__(self, name, host):
        self.name, self.host = name, host
        self.app = None
        self._fenced = asyncio.Event()

    async def connect(self):
        await self.open()
        self.app.link.near = True
        self.app.link.pong = self._fenced.set

    async def press(self, key):
        await self.type(KEYS.get(key, key))

    async def paste(self, text):
        await self.type(f"\x1b[200~{text}\x1b[201~")

    async def click(self, start, end, button=0):
        down, up = (f"{x + 1};{y + 1}" for x, y in (start, end))
        move = f"\x1b[<{32 + button};{up}M" if up != down else ""
        await self.type(f"\x1b[<{button};{down}M{move}\x1b[<{button};{up}m")

    async def resize(self, size):
        await self.set_size(*size)
        await self.type("")

    async def type(self, text):
        """Returns once the app has acted on it, or has ended."""
        self._fenced.clear()
        await self.send((text + _FENCE).encode())
        async with asyncio.timeout(PATIENCE):
            while self.alive and not self._fenced.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._fenced.wait(), 0.05)
            await self.app.input.handled()


class _NoTerminal:
    """For an app that would otherwise take this process's signals, and its collector."""

    def write(self, text):
        pass

    def on_load(self, event):
        event.prevent_default()
        fairness.install()


class _LocalApp(_NoTerminal, local.LocalApp):
    CSS_PATH = local.LocalApp.CSS_PATH

    def on_ready(self, event):
        event.prevent_default()


class _HostApp(_NoTerminal, HostApp):
    CSS_PATH = HostApp.CSS_PATH


class Local(Terminal):
    """The app that `cardtable` runs, with a driver that needs no terminal."""

    kind = "local"

    def new_app(self):
        home = Home(self.host.folder.parent / self.name)
        app = _LocalApp(home, Capabilities(), driver_class=RemoteDriver)
        app.leave_streams_alone()
        return app

    async def open(self):
        self.app = self.new_app()
        self._keyboard = Keyboard(10**6)
        self._typing = None
        self._running = asyncio.create_task(self._run())
        await until(lambda: self._typing or not self.alive)

    async def _run(self):
        async def start_typing(pilot):
            self._typing = asyncio.create_task(self._keyboard.serve(self.app))

        await self.app.run_async(size=(80, 24), auto_pilot=start_typing)
        self._typing.cancel()

    @property
    def alive(self):
        return not self._running.done()

    async def close(self):
        self.app.exit()
        await self._running
        if self.app.crash:
            raise self.app.crash

    async def send(self, data):
        self._keyboard.receive(data)

    async def set_size(self, columns, rows):
        self._keyboard.resize(Size(columns, rows))


class Owner(Local):
    """The app of whoever chose Play with friends."""

    def new_app(self):
        visitor = Visitor(self.host.lobby, Player(OWNER, self.name), OWNER)
        with patch.object(local, "prepare", lambda: RemoteDriver):
            return _HostApp(visitor, Home(self.host.folder.parent / self.name), "durak")

    async def close(self):
        await super().close()
        self.app.visitor.leave()


class Remote(Terminal):
    """A subclass has `dial`, which connects, and `drop`."""

    async def open(self):
        sessions = self.host.server.sessions
        others = set(sessions)
        await self.dial(self.host.server.web_link().partition("#")[2])
        (self._session,) = await until(lambda: set(sessions) - others)
        await asyncio.sleep(0.05)
        if not self._session.arrival:
            await self.give_name(f"{self.name}{len(self.host.log)}")
        await until(lambda: self._session.app and self._session.app.ready.is_set())
        self.app = self._session.app

    async def give_name(self, name):
        await self.send(f"{name}\r".encode())

    @property
    def alive(self):
        return self._session in self.host.server.sessions

    async def close(self):
        await self.drop()
        await until(lambda: not self.alive)


class _Unread(Client):
    def data_received(self, data, datatype):
        pass


class Ssh(Remote):
    kind = "ssh"

    def __init__(self, name, host, has_key=True):
        super().__init__(name, host)
        self._key = new_key() if has_key else None

    async def dial(self, word):
        connection = await log_in(self.host.port, self.name, self._key)
        self._client = await _Unread.start(connection, command=word)

    async def drop(self):
        self._client.drop()

    async def send(self, data):
        with suppress(BrokenPipeError):
            self._client.send(data)

    async def set_size(self, columns, rows):
        with suppress(OSError):
            self._client.channel.change_terminal_size(columns, rows)


class Page(Remote):
    """The page's messages, through the real socket."""

    kind = "page"

    def __init__(self, name, host, touch=False):
        super().__init__(name, host)
        self._token, self._touch = secrets.token_hex(32), touch

    async def dial(self, word):
        self._page = await PageSocket.open(self.host.web_port, max_size=None)
        await self._page.tell("hello", self._token, word, 80, 24, self._touch)

    async def drop(self):
        self._page.drop()

    async def send(self, data):
        self._page.heard.clear()
        with suppress(ConnectionClosed):
            await self._page.socket.send(data)

    async def set_size(self, columns, rows):
        with suppress(ConnectionClosed):
            await self._page.tell("size", columns, rows)


class Chromium(Remote):
    """The page itself, on a phone with a keyboard."""

    kind = "chromium"
    _NAMES = {
        "up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
        "pageup": "PageUp", "pagedown": "PageDown", "shift+tab": "Shift+Tab",
    }  # fmt: skip

    def __init__(self, name, host, browser):
        super().__init__(name, host)
        self._browser, self._context = browser, None

    async def dial(self, word):
        self._context = self._context or await self._browser.new_context(**PHONE)
        self._tab = Tab(await self._context.new_page())
        await self._tab.page.goto(self.host.server.web_link())

    async def give_name(self, name):
        await self._tab.answer("name", name)

    async def drop(self):
        await self._tab.page.close()
        assert not self._tab.faults

    async def press(self, key):
        keyboard, text = self._tab.page.keyboard, KEYS.get(key, key)
        if text.isprintable():
            await keyboard.type(text)
        elif key in KEYS and not key.startswith("ctrl"):
            await keyboard.press(self._NAMES.get(key, key.title()))
        await self._settle()

    async def paste(self, text):
        await self._tab.page.keyboard.insert_text(text)
        await self._settle()

    async def click(self, start, end, button=0):
        await (self._tab.tap_at(*start) if start == end else self._tab.slide(start, end))
        await self._settle()

    async def resize(self, size):
        columns, rows = size
        await self._tab.page.set_viewport_size({"width": 9 * columns, "height": 18 * rows})
        await self._settle()

    async def _settle(self):
        await asyncio.sleep(0.03)
        await asyncio.wait_for(self.app.input.handled(), PATIENCE)
