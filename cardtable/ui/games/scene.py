"""A game's part of the screen: it draws a Sight, and turns keys and clicks into a Move."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from typing import Generic, TypeVar

from textual.geometry import Region

from cardtable.engine.cards import Cards
from cardtable.engine.moves import Event, Move
from cardtable.engine.seats import YOU
from cardtable.engine.sight import Sight
from cardtable.engine.text import listed
from cardtable.ui.drawing.bars import Button
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Key
from cardtable.ui.drawing.columns import clip
from cardtable.ui.drawing.plates import Plate

V = TypeVar("V")


class Scene(ABC, Generic[V]):
    """While hands are hidden a scene has the spectator's Sight, so it has nothing to leak.

    A game must give `draw_table`, `prompt` and `tell`. The rest have defaults.
    """

    least_rows = 10
    """What the table needs. The log gives way to it."""
    least_columns = 88
    """What the table needs before the log moves to its side."""
    together = False
    """One key makes the move for everyone at this keyboard."""
    key_help: tuple[tuple[str, str], ...] = ()

    def __init__(self, names: Sequence[str], sight: Sight[V]) -> None:
        self.names = [clip(name, 24) for name in names]
        self.tags: Sequence[str] = [""] * len(names)
        self.alone = False
        """Only one person is at the table."""
        self.sight = sight
        self.cursor: Hashable = None
        self.new_cards: Cards = ()
        """Those that came into the hand since its owner last saw it."""

    @property
    def view(self) -> V:
        return self.sight.view

    def show(self, sight: Sight[V]) -> None:
        self.sight = sight

    # Drawing

    @abstractmethod
    def draw_table(self, board: Board, area: Region) -> None:
        """Everything that lies in the open."""

    def control_rows(self, area: Region) -> int:
        """How many of the area's rows `draw_controls` needs."""
        return 0

    def draw_controls(self, board: Board, area: Region) -> None:
        """The hand and the buttons, under the prompt."""

    def draw_hidden(self, board: Board, area: Region, seat: int) -> None:
        """In their place, this seat's hand face down."""

    def plate(self, seat: int, detail: str, cards: int = 0) -> Plate:
        return Plate(self.names[seat], self.tags[seat], detail, seat in self.sight.waiting, cards)

    # Words

    @abstractmethod
    def prompt(self) -> str:
        """What the seat may do now, to follow its name: 'choose your bid'."""

    def task(self) -> str:
        """What the waiting seats are to do, from public facts, to follow 'to'."""
        return "play"

    @abstractmethod
    def tell(self, event: Event) -> str:
        """A line for the log, or nothing. In the past tense, which suits 'You' and names alike."""

    def story(self) -> Iterator[str]:
        """The log, newest first."""
        return filter(None, map(self.tell, reversed(self.sight.events)))

    def status(self) -> str:
        """For the right of the title bar."""
        return ""

    def keys(self) -> list[Key]:
        return []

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

    # Keys and clicks

    def arrow(self, across: int, down: int) -> None:
        """Move the cursor."""

    def typed(self, key: str) -> Move | None:
        """A letter, a digit or 'tab'."""
        return None

    def pick(self, target: Hashable) -> Move | None:
        """Enter on the cursor, or a click. An illegal move is fine: the rules say why not."""
        return target if isinstance(target, Move) else None

    def hover(self, target: Hashable) -> None:
        """The pointer is over a target."""

    def point_at(self, move: Move) -> None:
        """Put the cursor where Enter starts this move."""
        self.cursor = move

    def cancel(self) -> bool:
        """Esc: whether there was something to back out of."""
        return False

    def lingering(self) -> bool:
        """Whether something is shown only until the next key or click."""
        return False

    def tidy(self) -> set[Hashable]:
        """Put that away, and give the targets on which the same click must do nothing more."""
        return set()

    def blind(self) -> Button | None:
        """A move that can be made without looking at the hand."""
        return None

    # Pacing

    def notable(self, sight: Sight[V]) -> bool:
        """Whether the move that led to this Sight is worth a pause before it is shown."""
        return True

    def pause(self, pace: float) -> float:
        """Seconds for which what is shown stays, before someone else's move replaces it.

        Nothing can cut it shorter than at a `pace` of 0, unless it shows one's own move.
        """
        return 0.9 * pace

    def automatic(self) -> Move | None:
        """A move to make unasked, after the pause."""
        return None

    def stop_automatic(self) -> None:
        """After an undo, which it would only make again."""

    def skippable(self, seats: Sequence[int]) -> bool:
        """Whether these seats have no choices left, so that they may skip to the result."""
        return False
