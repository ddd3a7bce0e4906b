"""Commands and flags. Each command's module is imported only when it is asked for."""

import gc
import os
import sys


def main() -> None:
    # Starting up makes many objects and no garbage. The app and the commands turn this back on.
    gc.disable()
    if len(sys.argv) == 1 and "_CARDTABLE_COMPLETE" not in os.environ:
        # The picker needs no parsing, and click is a tenth of the time it takes to appear.
        from cardtable.cli.launch import launch

        launch()
    else:
        from cardtable.cli.commands import cardtable
        from cardtable.cli.output import pipes_in_utf8, write_errors

        pipes_in_utf8()
        with write_errors():
            # On Windows, click would expand ~, %NAME% and * in seeds and names.
            cardtable(prog_name="cardtable", windows_expand_args=False)
