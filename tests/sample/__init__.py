"""Games that exist only for the tests, laid out as they would be in the package.

They are in GAMES while tests are collected, so whatever is parametrized over GAMES gets them. While
a test runs they are there only if it is about one, so every other test sees the product as shipped.
"""

from importlib import import_module
from pathlib import Path

from cardtable.games import GAMES

HERE = Path(__file__).parent
SAMPLES = sorted(path.stem for path in (HERE / "games").glob("*.py"))
SHIPPED = list(GAMES)


def install():
    GAMES[:] = SHIPPED + SAMPLES
    for package, folder in _folders():
        if folder not in package.__path__:
            package.__path__.append(folder)


def remove():
    GAMES[:] = SHIPPED
    for package, folder in _folders():
        if folder in package.__path__:
            package.__path__.remove(folder)


def _folders():
    for name in ("games", "ui.games", "manual"):
        yield import_module(f"cardtable.{name}"), str(HERE.joinpath(*name.split(".")))
