"""Games that exist only for the tests, laid out as they would be in the package.

They are in the catalogue while tests are collected, so whatever is parametrized over the games gets
them. While a test runs they are there only if it is about one, so every other test sees the product
as shipped.
"""

from pathlib import Path

from cardtable import games
from cardtable.engine.catalogue import entries, game_names

FOLDER = Path(__file__).parent / "games"
SAMPLES = sorted(path.parent.name for path in FOLDER.glob("*/__init__.py"))
SHIPPED = game_names()


def install():
    if str(FOLDER) not in games.__path__:
        games.__path__.append(str(FOLDER))
    entries.cache_clear()


def remove():
    if str(FOLDER) in games.__path__:
        games.__path__.remove(str(FOLDER))
    entries.cache_clear()
