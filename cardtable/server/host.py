"""`cardtable host`: the server, and its owner's own app in this terminal, on one event loop."""

import asyncio
import getpass
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import LONGEST_NAME, YOU
from cardtable.lobby.log import Log, Tell
from cardtable.lobby.names import read_name
from cardtable.lobby.players import OWNER, Player
from cardtable.lobby.visitor import Visitor
from cardtable.server import fairness
from cardtable.server.plan import Plan
from cardtable.server.process import serving
from cardtable.server.server import Server
from cardtable.storage.home import Home
from cardtable.storage.names import own_name
from cardtable.ui import local
from cardtable.ui.lobby.app import LobbyApp
from cardtable.ui.lobby.leaving import LeavingPage
from cardtable.ui.terminal.capabilities import detect


class HostApp(LobbyApp):
    """It has no Ctrl+Z, which would stop everyone's game."""

    def __init__(self, server: Server, visitor: Visitor, home: Home) -> None:
        self._server = server
        super().__init__(visitor, detect(os.environ, local=True), local.prepare())
        self.home.settings = home.settings
        # The computers' processes can't be started with Textual's stand-in for stderr.
        self.leave_streams_alone()

    @property
    def invitation(self) -> str:
        return self._server.line()

    def on_load(self) -> None:
        fairness.install()
        if sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
                asyncio.get_running_loop().add_signal_handler(number, self.exit, None, 128 + number)

    async def action_quit(self) -> None:
        others = [each.player for each in self._server.lobby.visitors if each.player.id != OWNER]
        asked = any(isinstance(screen, LeavingPage) for screen in self.screen_stack)
        if others and not asked:
            names = dict.fromkeys(player.name for player in others)
            self.push_screen(LeavingPage(list(names), self.exit))
        else:
            self.exit()


def run(plan: Plan, home: Home, name: str | None) -> int:
    """Gives the exit status. Raises a Refusal if the server can't start."""
    with (
        _nothing_over_the_screen(),
        _title_kept(),
        closing(Log(lambda line: print(line, file=sys.stderr))) as log,
    ):
        app = asyncio.run(_host(plan, log, home, name))
    return local.conclude(app, home)


async def _host(plan: Plan, log: Tell, home: Home, name: str | None) -> HostApp:
    async with serving(plan, log) as running:
        server = running.server
        if name is not None and not server.lobby.name_is_free(name, OWNER):
            raise Refusal(f"The name {name} is taken on this server")
        visitor = Visitor(server.lobby, Player(OWNER, name or _usual_name(home)), OWNER)
        try:
            if name and name != visitor.player.name:
                visitor.rename(name)
            app = HostApp(server, visitor, home)
            await app.run_async()
        finally:
            visitor.leave()
    return app


def _usual_name(home: Home) -> str:
    name = own_name(home.settings)
    if name in ("", YOU):
        name = "Host"
        with suppress(KeyError, OSError, ImportError):
            name = getpass.getuser()
    return read_name(name[:LONGEST_NAME])


@contextmanager
def _title_kept() -> Iterator[None]:
    """A terminal that can't put the old title back is left with none, not with the game's."""
    print("\x1b[22;0t", end="", flush=True)
    try:
        yield
    finally:
        with suppress(OSError):  # The terminal may have been closed.
            print("\x1b]2;\x1b\\\x1b[23;0t", end="", flush=True)


@contextmanager
def _nothing_over_the_screen() -> Iterator[None]:
    """The log goes to stderr, unless that is the terminal. So may libraries and the pool."""
    if not os.isatty(2):
        yield
        return
    terminal = os.dup(2)
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        sys.stderr.flush()
        os.dup2(terminal, 2)
        os.close(terminal)
