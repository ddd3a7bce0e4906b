"""`cardtable host`: the server, and its owner's own app in this terminal, on one event loop."""

import asyncio
import getpass
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from textual.screen import Screen

from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import LONGEST_NAME, YOU
from cardtable.lobby.log import Log, Tell
from cardtable.lobby.names import read_name
from cardtable.lobby.own_games import OwnGames
from cardtable.lobby.players import OWNER, Player
from cardtable.lobby.visitor import Visitor
from cardtable.server import fairness
from cardtable.server.plan import Plan
from cardtable.server.process import serving
from cardtable.storage.home import Home
from cardtable.storage.names import own_name
from cardtable.ui import local
from cardtable.ui.lobby.app import LobbyApp
from cardtable.ui.lobby.choice import table_for_friends
from cardtable.ui.lobby.leaving import LeavingPage
from cardtable.ui.lobby.lobby import STYLES, LobbyScreen
from cardtable.ui.lobby.messages import Attend
from cardtable.ui.terminal.capabilities import detect


class HostApp(LobbyApp):
    """It has no Ctrl+Z, which would stop everyone's game."""

    # Textual reads no stylesheet for a default screen.
    CSS_PATH = [LobbyApp.CSS_PATH, *STYLES]  # type: ignore[assignment]

    def __init__(self, visitor: Visitor, home: Home, game: str) -> None:
        """With a `game`, the host has come from the local picker, and leaving leads back there."""
        self._game = game
        self.back_to_picker = False
        super().__init__(visitor, detect(os.environ, local=True), local.prepare(), own_home=home)
        # The computers' processes can't be started with Textual's stand-in for stderr.
        self.leave_streams_alone()

    def get_default_screen(self) -> Screen[Any]:
        if self._game:
            return LobbyScreen(self.visitor, leave=partial(self._stop, back_to_picker=True))
        return super().get_default_screen()

    def on_load(self) -> None:
        fairness.install()
        if sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
                asyncio.get_running_loop().add_signal_handler(number, self.exit, None, 128 + number)

    def arrive(self) -> None:
        if not self._game:
            self.push_screen(self.lobby_screen())
            super().arrive()
            return
        try:
            table = table_for_friends(self.visitor, self._game, self.home.settings)
        except Refusal as reason:
            self.notify(str(reason))
            return
        self.on_attend(Attend(table))
        earlier = [each for each in self.visitor.listings() if each.code != table.code]
        if table.listing.started:
            goes_on = "Your unfinished game goes on. Press + for the line to send to friends."
            self.notify(goes_on, timeout=30)
        elif any(each.my_move for each in earlier):
            self.tell_whose_move()
        elif any(each.is_mine and each.started and not each.over for each in earlier):
            self.notify("You also have a game under way. Esc leads to it, in the lobby.")

    def left_room(self) -> None:
        """A lobby with nobody and nothing in it would only be one more screen to leave."""
        if self._game and not self._others() and not self.visitor.listings():
            self._stop(back_to_picker=True)

    async def action_quit(self) -> None:
        self._stop(back_to_picker=False)

    def _stop(self, *, back_to_picker: bool) -> None:
        def stop() -> None:
            self.back_to_picker = back_to_picker
            self.exit()

        asked = any(isinstance(screen, LeavingPage) for screen in self.screen_stack)
        if self._others() and not asked:
            self.push_screen(LeavingPage(self._others(), stop))
        else:
            stop()

    def _others(self) -> list[str]:
        _me, *others = self.visitor.company()
        return [each.name for each in others]


class Ended(NamedTuple):
    status: int
    back_to_picker: bool


def run(plan: Plan, home: Home, name: str | None) -> int:
    """Gives the exit status. Raises a Refusal if the server can't start."""
    return _run(plan, home, name, game="").status


def run_from_picker(plan: Plan, home: Home, game: str) -> Ended:
    """As `run`, starting at a table of this game."""
    return _run(plan, home, None, game)


def _run(plan: Plan, home: Home, name: str | None, game: str) -> Ended:
    with (
        _nothing_over_the_screen(),
        _title_kept(),
        closing(Log(lambda line: print(line, file=sys.stderr))) as log,
    ):
        app = asyncio.run(_host(plan, log, home, name, game))
    return Ended(local.conclude(app, home), app.back_to_picker)


async def _host(plan: Plan, log: Tell, home: Home, name: str | None, game: str) -> HostApp:
    async with serving(plan, log) as running:
        lobby = running.server.lobby
        if name is not None and not lobby.name_is_free(name, OWNER):
            raise Refusal(f"The name {name} is taken on this server")
        usual = _usual_name(home)
        # The picker's form has just asked for it.
        if game and lobby.name_is_free(usual, OWNER):
            name = usual
        visitor = Visitor(lobby, Player(OWNER, name or usual), OWNER)
        try:
            if name and name != visitor.player.name:
                visitor.rename(name)
            OwnGames(lobby.store, home).start()
            app = HostApp(visitor, home, game)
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
