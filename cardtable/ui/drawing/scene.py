"""All that a table widget is given."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from cardtable.engine.cards import Cards
from cardtable.engine.sight import Sight, Teams
from cardtable.ui.drawing.bars import Button

V = TypeVar("V")


class SeatLabel(NamedTuple):
    name: str
    tag: str = ""
    """A word beside the name, such as 'away'."""
    absent: bool = False
    computer: bool = False
    level: str = ""
    """Of a computer in a seat of its own."""


class Scene(NamedTuple, Generic[V]):
    """While a hand is hidden, `sight` is the spectator's, so there is nothing here to leak."""

    sight: Sight[V]
    seats: tuple[SeatLabel, ...]
    holder: int | None = None
    """Who is at the keyboard: their hand, face up or down, lies at the bottom."""
    to_act: bool = False
    """The holder is being asked for a move."""
    hot_seat: bool = False
    """Others use this screen and its mouse, and must not learn the holder's cards."""
    new_cards: Cards = ()
    """Those that came into the hand since its owner last saw it."""
    prompt: tuple[str, str] | None = None
    """Words and their ink, in place of the table's own prompt."""
    buttons: tuple[Button, ...] = ()
    """Over the hand, while it has no move to offer."""
    dimmed: bool = False
    """Input does not count yet."""
    notice: str = ""
    folded: bool = False
    """A widget under the table takes the place of the prompt and the hand."""
    hands: tuple[Cards, ...] = ()
    """Every seat's cards, face up: with open hands, or for looking back over a finished game."""
    looking_back: bool = False
    untold: int = 0
    """How many of the first events stay out of the log, since nobody here saw them happen."""
    variants: Sequence[str] = ()
    """For the title bar."""
    teams: Teams = ()
    labels: Mapping[Hashable, str] = {}
    """A word to point out a card, a place or a Move's button, such as 'better'."""
