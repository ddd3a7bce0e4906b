"""Opening the app in this terminal."""

import gc
import sys
from typing import TYPE_CHECKING

from cardtable.engine.refusal import Refusal
from cardtable.storage.home import Home, data_folder

if TYPE_CHECKING:
    from cardtable.ui.app import Opening


def launch(opening: "Opening | None" = None, home: Home | None = None, **for_now: str) -> None:
    """Run until the player quits. `opening` gives a screen to show over the picker."""
    need_terminal()
    gc.disable()
    from cardtable.ui.local import conclude, run

    try:
        home = home or Home(data_folder())
    except Refusal as reason:
        # Bare `cardtable` doesn't go through click, which reports all other refusals.
        print(f"Error: {reason}", file=sys.stderr)
        sys.exit(2)
    home.settings.for_now.update(for_now)
    while (app := run(home, opening)).hosting:
        from cardtable.cli.friends import host

        opening = host(app.hosting, home)
    sys.exit(conclude(app, home))


def need_terminal() -> None:
    if not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty()):
        print("cardtable needs a terminal, and has none. Over SSH, use ssh -t.", file=sys.stderr)
        sys.exit(2)
