"""Running the app in this process's own terminal, and leaving that as it was found."""

import asyncio
import gc
import os
import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from textual.binding import Binding
from textual.driver import Driver
from textual.screen import Screen

from cardtable.engine.text import plain
from cardtable.storage import files, writer
from cardtable.storage.home import Home
from cardtable.ui.app import CardTable, Opening
from cardtable.ui.messages import PlayWithFriends
from cardtable.ui.screens.picker import Picker
from cardtable.ui.terminal.capabilities import detect

if TYPE_CHECKING:
    from cardtable.ui.screens.friends import Host, Hosting


class LocalApp(CardTable):
    BINDINGS = [Binding("ctrl+z", "suspend_process", show=False, priority=True)]
    hosting: "Hosting | None" = None
    """What the player has asked to host. The app has ended to make way for the server."""

    def get_default_screen(self) -> Screen[Any]:
        return Picker(can_host=True)

    def on_play_with_friends(self, wish: PlayWithFriends) -> None:
        from cardtable.ui.screens.friends import FriendsPage

        self.push_screen(FriendsPage(wish.game))

    def on_host(self, wish: "Host") -> None:
        self.hosting = wish.hosting
        self.exit()

    def on_load(self) -> None:
        loop = asyncio.get_running_loop()
        # From Python 3.12 Textual starts tasks at once, but the painter's must wait for the work
        # in hand. So they start as they do on the server, and on 3.11.
        loop.set_task_factory(None)
        if sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
                loop.add_signal_handler(number, self.exit, None, 128 + number)

    def on_ready(self) -> None:
        # What start-up made lives for ever, and looking through it would make keys stutter.
        gc.freeze()
        gc.enable()


def run(home: Home, opening: Opening | None) -> LocalApp:
    """Gives the app once it has ended, for `conclude`."""
    app = LocalApp(home, detect(os.environ, local=True), opening, driver_class=prepare())
    app.run()
    return app


def prepare() -> type[Driver] | None:
    """Call before making an app for this terminal. Gives its driver, or None for Textual's own."""
    # Textual would believe these over the terminal, and never see a resize.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    driver: type[Driver] | None = None
    if sys.platform != "win32":
        from cardtable.ui.terminal.unix import UnixDriver

        driver = UnixDriver
    return driver


def conclude(app: CardTable, home: Home) -> int:
    """Say what went wrong, now that the terminal is back. Gives the exit status."""
    if app.crash:
        _report(app.crash, home)
    if trouble := writer.finish():
        print(f"Your last moves could not be saved: {trouble}.", file=sys.stderr)
    return app.return_code or 0


def _report(crash: Exception, home: Home) -> None:
    import traceback

    log = home.folder / "crash.txt"
    where = ""
    with suppress(OSError):
        files.replace(log, "".join(traceback.format_exception(crash)).encode(errors="replace"))
        where = f" The details are in {plain(str(log))}."
    print(
        f"cardtable stopped because of a bug ({type(crash).__name__}).{where} "
        "To go on with a game: cardtable resume",
        file=sys.stderr,
    )
