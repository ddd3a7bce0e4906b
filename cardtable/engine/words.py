"""What a game must be able to say. Screens and the plain mode tell it in the same sentences."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from cardtable.engine.cards import RANKS, faces
from cardtable.engine.moves import Event, Move
from cardtable.engine.seats import YOU
from cardtable.engine.sight import Sight
from cardtable.engine.text import counted, listed

V = TypeVar("V")
Shorten = Callable[[str, int], str]
"""Cuts a name down to so many columns."""


def whole(name: str, columns: int) -> str:
    return name


class Words(ABC, Generic[V]):
    """Made from one Sight, so it can't tell a hidden card. A game must give `prompt` and `tell`."""

    def __init__(self, sight: Sight[V], names: Sequence[str], shorten: Shorten = whole) -> None:
        self.sight = sight
        self.view = sight.view
        self.names = names
        self.shorten = shorten

    @abstractmethod
    def prompt(self) -> str:
        """What the seat may do now, to follow its name: 'choose your bid'."""

    @abstractmethod
    def tell(self, event: Event) -> str:
        """A line for the log, or nothing. In the past tense, which suits 'You' and names alike."""

    def task(self) -> str:
        """What the waiting seats are to do, from public facts, to follow 'to'."""
        return "play"

    def status(self) -> str:
        """A few words on how the game stands, for the title bar."""
        return ""

    def move(self, move: Move) -> str:
        """A move as advice or as an offer: 'play 3♦'."""
        player = "" if move.player is None else self.whom(move.player)
        parts = [move.verb, player, faces(move.cards), RANKS[move.rank], move.place]
        return " ".join(part for part in parts if part)

    def line(self, at: int) -> str:
        """As `tell`, for a game whose lines depend on the events round this one."""
        return self.tell(self.sight.events[at])

    def story(self) -> Iterator[str]:
        """The log, newest first."""
        return filter(None, map(self.line, reversed(range(len(self.sight.events)))))

    def announce(self, at: int) -> str:
        """As `line`, said once as it happens, to someone who can't see the cards move."""
        return self.line(at)

    def table(self) -> list[str]:
        """What lies in the open, for someone who can't see it."""
        return [line for line in (self.status(), self.holdings()) if line]

    # For use in the above

    def who(self, event: Event) -> str:
        return "" if event.seat is None else self.names[event.seat]

    def whom(self, *seats: int) -> str:
        """Names for the middle of a sentence."""
        return listed("you" if self.names[seat] == YOU else self.names[seat] for seat in seats)

    def awaited(self) -> str:
        """'Ann and Bob to bid'."""
        waiting = self.sight.waiting
        who = self.whom(*waiting) if len(waiting) < 3 else f"{len(waiting)} players"
        return f"{who} to {self.task()}"

    def holdings(self) -> str:
        """'Ann 6 cards, Bob 1 card'. Nothing, in a game whose view has no `counts`."""
        return self.tally(getattr(self.view, "counts", ()), "card")

    def tally(self, numbers: Sequence[int], noun: str) -> str:
        """A number for each seat: 'Ann 6 points, Bob 1 point'."""
        return ", ".join(
            f"{self.names[seat]} {counted(number, noun)}" for seat, number in enumerate(numbers)
        )
