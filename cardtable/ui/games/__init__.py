"""What each game looks like. The scene of "durak" is the class DurakScene in games/durak.py."""

from importlib import import_module
from typing import Any

from cardtable.ui.games.scene import Scene


def scene_for(game: str) -> type[Scene[Any]]:
    module = import_module(f"{__name__}.{game}")
    scene: type[Scene[Any]] = getattr(module, f"{game.capitalize()}Scene")
    return scene
