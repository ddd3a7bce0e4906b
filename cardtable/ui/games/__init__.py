"""Each game's screen. That of "durak" is the class DurakScreen in durak.py."""

from importlib import import_module
from typing import Any

from cardtable.table.access import SeatAccess
from cardtable.ui.play.part import Part
from cardtable.ui.play.screen import GameScreen


def screen_class(game: str) -> type[GameScreen[Any]]:
    module = import_module(f"{__name__}.{game}")
    screen: type[GameScreen[Any]] = getattr(module, f"{game.capitalize()}Screen")
    return screen


def game_screen(access: SeatAccess, *parts: Part, live: bool = True) -> GameScreen[Any]:
    return screen_class(access.rules.name())(access, *parts, live=live)
