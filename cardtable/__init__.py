"""Card games on one engine.

`deal`, `load`, `bot` and `review` are the whole public interface: see manual/python.md.
"""

from typing import TYPE_CHECKING

from cardtable.bots import bot
from cardtable.engine.catalogue import deal, load

if TYPE_CHECKING:
    from cardtable.coach.reviews import Mistake
    from cardtable.engine.match import Match

__all__ = ["bot", "deal", "load", "review"]


def review(match: "Match", seat: int) -> "list[Mistake]":
    """This seat's costliest moves in a finished match, the costliest first."""
    from cardtable.coach.reviews import reviewed  # Not at every launch.

    return reviewed(match, seat).mistakes
