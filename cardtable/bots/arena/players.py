"""The players of an arena: the computer's levels, and anyone's own `module:function`."""

import os
import sys
import traceback
from contextlib import redirect_stdout
from importlib import import_module

from cardtable.bots import Bot, bot
from cardtable.engine.refusal import Refusal
from cardtable.engine.text import plain, quoted


def find_player(game: str, level: str) -> Bot:
    if ":" not in level:
        return bot(game, level)
    module_name, _, name = level.partition(":")
    if not all(part.isidentifier() for part in (*module_name.split("."), name)):
        raise Refusal(f"{quoted(level)} is not a module:function, such as mybot:choose")
    if module_name.endswith(".py"):
        raise Refusal(f"Leave out the .py: write {module_name.removesuffix('.py')}:{name}")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        # Standard output is kept for the result, which a script may be reading.
        with redirect_stdout(sys.stderr):
            module = import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and error.name == module_name:
            raise Refusal(f"There is no module {module_name} here, nor installed") from None
        raise Refusal(f"Importing {module_name} raised {described(error, level)}") from None
    player: Bot | None = getattr(module, name, None)
    if not callable(player):
        raise Refusal(f"The module {module_name} has no function {name}")
    return player


def described(error: BaseException, level: str) -> str:
    """The error on one line, with the line of the level's own module that led to it."""
    words = plain(f"{type(error).__name__}: {error}".removesuffix(": "))
    module = level.partition(":")[0]
    lines = [
        f" ({os.path.basename(frame.f_code.co_filename)}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == module
    ]
    return words + (lines[-1] if lines else "")
