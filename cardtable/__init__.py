"""Card games on one engine.

`deal`, `load`, `bot` and `review` are the whole public interface: see manual/python.md.
"""

from cardtable.bots import bot
from cardtable.coach.reviews import review
from cardtable.games import deal, load

__all__ = ["bot", "deal", "load", "review"]
