"""What the drawn button and list save over Textual's own: python -m tests.bench.stock_widgets"""

import sys
import tempfile

from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Button, OptionList

from cardtable.storage.home import Home, data_folder
from cardtable.ui import local
from cardtable.ui.widgets.controls import ButtonRow
from cardtable.ui.widgets.listing import Listing
from cardtable.ui.widgets.menu import Item, draw_plain
from cardtable.ui.widgets.page import Page

LABELS = ["Rematch", "Another game", "Review", "Back"]
ENTRIES = 10_000


class DrawnButtons(Page):
    def content(self):
        self.listeners = [ButtonRow([(label, f"notify({label!r})") for label in LABELS])]
        yield from self.listeners


class StockButtons(Page):
    AUTO_FOCUS = "Button"
    BINDINGS = [Binding("right", "app.focus_next")]

    def content(self):
        yield Horizontal(*map(Button, LABELS))


class DrawnList(Page):
    def content(self):
        listing = Listing(lambda canvas, at, paper: draw_plain(canvas, Item("", f"{at}"), paper))
        listing.show(ENTRIES)
        self.listeners = [listing]
        yield listing


class StockList(Page):
    AUTO_FOCUS = "OptionList"

    def content(self):
        yield OptionList(*map(str, range(ENTRIES)), markup=False)


PAGES = {DrawnButtons: "right", StockButtons: "right", DrawnList: "down", StockList: "down"}


def measure(name, command, key):
    from tests.bench.speed_screens import hold, processor, rest
    from tests.terminal import Terminal

    with tempfile.TemporaryDirectory() as home, Terminal(*command, CARDTABLE_HOME=home) as terminal:
        terminal.until("Esc Back")
        pid = terminal.child.pid
        rest(terminal, pid)
        opening = processor(pid)
        taken, size, _ = hold(terminal, pid, [key])
    print(f"| {name} | {opening * 1000:.0f} | {taken * 1000:.1f} | {size:.0f} |")


if __name__ == "__main__":
    if sys.argv[1:]:
        page = globals()[sys.argv[1]]
        sys.exit(local.run(Home(data_folder()), lambda app: page()))
    print("| Page | Processor to start and open, ms | Processor a key, ms | Bytes a key |")
    print("|---|---|---|---|")
    measure("A game of GOPS", [sys.executable, "-m", "cardtable", "gops", "Ann", "bot"], "right")
    for page, key in PAGES.items():
        measure(page.__name__, [sys.executable, "-m", __spec__.name, page.__name__], key)
