"""What a game's coach must give: the functions of `Judge`.

A game whose entry names no coach is replayed without comment.
"""

from typing import Any, NamedTuple, Protocol, cast

from cardtable.engine.catalogue import entry_of
from cardtable.engine.match import Played
from cardtable.engine.moves import Move
from cardtable.engine.options import Options
from cardtable.engine.sight import Sight

WORTH_SAYING = 0.1
"""The least loss for which a move that merely lowers the odds is called a mistake."""
CHANCE = "Chance to win"


class Fault(NamedTuple):
    better: Move
    loss: float
    proved: bool
    why: str
    forced: str = ""
    """What the better move would have made sure of, if anything, such as 'win'."""
    line: tuple[Played, ...] = ()
    """How: the better move, and the best play after it."""


class Assessment(NamedTuple):
    height: float | None = None
    """Of the plot, from 0 to 1. None where it has not changed, or can't be told."""
    fault: Fault | None = None
    doubt: float = 0.0
    """Above 0 if the move is no mistake, but at a glance the expert has a better. It only sets
    the order in which `suggest` is asked, and is never shown."""
    effort: float = 0.0
    """The share of a review's time that this took: counted and not timed, so that it repeats.
    Once the efforts add up to 1, no earlier move is judged."""


class Advice(NamedTuple):
    better: Move
    why: str
    """One plain sentence, which claims no figure."""


class Scope(NamedTuple):
    plotted: str = ""
    """What the plot shows, if anything."""
    note: str = ""
    """What is left out at this table."""
    judges: bool = True


class Judge(Protocol):
    def scope(self, players: int, options: Options) -> Scope: ...

    def assess(self, sight: Sight[Any], move: Move | None) -> Assessment:
        """How this seat stands, and what was wrong with its move, if it made the next one."""

    def assess_within(self, sight: Sight[Any], move: Move | None, spare: float) -> Assessment:
        """Asked instead, with the effort that is left, of a coach whose search can be cut short."""

    def suggest(self, sight: Sight[Any], move: Move) -> Advice | None:
        """The expert's move, if a closer look bears out the doubt.

        It may be slow, since it is asked about few moves. A coach that never doubts needs none.
        """


class _Silent:
    def scope(self, players: int, options: Options) -> Scope:
        return Scope(note="The coach can't judge this game", judges=False)

    def assess(self, sight: Sight[Any], move: Move | None) -> Assessment:
        return Assessment()


def judge_of(game: str) -> Judge:
    entry = entry_of(game)
    return cast(Judge, entry.load(entry.coach) if entry.coach else _Silent())


def percent(chance: float) -> str:
    return f"{chance:.0%}"
