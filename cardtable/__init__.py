"""Card games on one engine.

`deal`, `load` and `bot` are the whole public interface: see manual/python.md.
"""

from cardtable.bots import bot
from cardtable.games import deal, load

__all__ = ["bot", "deal", "load"]
