"""Opening the screen that a game's entry names."""

from typing import Any

from cardtable.engine.catalogue import entry_of
from cardtable.table.access import SeatAccess
from cardtable.ui.play.part import Part
from cardtable.ui.play.screen import GameScreen


def screen_class(game: str) -> type[GameScreen[Any]]:
    entry = entry_of(game)
    screen: type[GameScreen[Any]] = entry.load(entry.screen)
    return screen


def game_screen(access: SeatAccess, *parts: Part, live: bool = True) -> GameScreen[Any]:
    return screen_class(access.rules.name())(access, *parts, live=live)
