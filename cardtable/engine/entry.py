"""A game's entry in the catalogue: `ENTRY`, in the `__init__.py` of the game's folder."""

from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple


class Entry(NamedTuple):
    """Each part is a module of the game's folder, or 'module:Class', imported when asked for."""

    package: str
    """The folder's `__name__`. The folder gives the game its name in commands and records."""
    title: str
    place: int
    """On the picker, from the left."""
    rules: str
    words: str
    screen: str
    bots: str = ""
    """Without them, the computer plays at random and gives no hints."""
    coach: str = ""
    """Without one, a review is a replay."""
    puzzles: str = ""

    @property
    def name(self) -> str:
        return self.package.rpartition(".")[2]

    @property
    def folder(self) -> Path:
        return Path(import_module(self.package).__path__[0])

    def load(self, part: str) -> Any:
        """The module or class that one of the fields above names."""
        return _resolved(f"{self.package}.{part}")


# A screen asks for its words at every key.
_resolved = cache(resolve_name)
