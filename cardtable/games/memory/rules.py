"""The rules of Memory."""

from functools import cached_property
from typing import NamedTuple

from cardtable.engine.cards import Card, Cards, pack
from cardtable.engine.game import Game, Preset, changed
from cardtable.engine.moves import Event, Move
from cardtable.engine.options import Option, first_seat
from cardtable.engine.sight import Outcome, ranked
from cardtable.engine.text import counted

from . import ENTRY

ROWS = "ABCD"


class Turned(NamedTuple):
    place: str
    card: Card


class Position(NamedTuple):
    grid: Cards
    left: tuple[Move, ...]
    """A flip for each card still on the table."""
    taken: tuple[Cards, ...]
    turn: int
    up: tuple[Turned, ...] = ()
    missed: tuple[Turned, ...] = ()
    turns: int = 0


class View(NamedTuple):
    columns: int
    places: tuple[str, ...]
    """Where cards still lie, face up or down."""
    up: tuple[Turned, ...]
    """The first card of this turn, once it is turned."""
    missed: tuple[Turned, ...]
    """The last turn's cards, if they were no pair and nothing has been turned since."""
    taken: tuple[Cards, ...]
    turns: int


def pair_key(card: Card, by_colour: bool) -> tuple[int, bool]:
    """Two cards are a pair if their keys are equal. `by_colour` is the option match=colour."""
    return card.rank, by_colour and card.red


class Memory(Game[Position, View]):
    entry = ENTRY
    tagline = "Find the pairs"
    sizes = range(1, 5)
    forms = ("flip B7",)
    hidden_hands = False
    for_a_child = Preset("12 large cards", 2, {"ranks": 3, "match": "rank"})
    emblem = "7D 7H"
    declared = (
        first_seat(),
        Option("again", title="Go again", help="Finding a pair earns another turn.", default=False),
        Option(
            "match",
            title="Pairs match by",
            help="By colour, 7♥ pairs only with 7♦. By rank, with any 7.",
            default="colour",
            values=("colour", "rank"),
            badge="pairs by {}",
        ),
        Option(
            "ranks",
            title="Ranks",
            help="A smaller grid: four rows of this many cards, from the ace up.",
            default=13,
            values=range(2, 14),
            badge="{} ranks",
        ),
    )

    @cached_property
    def _places(self) -> dict[str, int]:
        columns = range(1, int(self.options["ranks"]) + 1)
        places = [f"{row}{column}" for row in ROWS for column in columns]
        return {place: at for at, place in enumerate(places)}

    def deck(self) -> Cards:
        return pack(range(1, int(self.options["ranks"]) + 1))

    def deal(self, deck: Cards) -> tuple[Position, list[Event]]:
        left = tuple(Move("flip", place=place) for place in self._places)
        first = int(self.options["first"]) - 1
        return Position(grid=deck, left=left, taken=((),) * self.players, turn=first), []

    def waiting(self, position: Position) -> tuple[int, ...]:
        return (position.turn,)

    def moves(self, position: Position, seat: int) -> tuple[Move, ...]:
        if not position.up:
            return position.left
        up = position.up[0].place
        return tuple([move for move in position.left if move.place != up])

    def play(self, position: Position, seat: int, move: Move) -> tuple[Position, list[Event]]:
        turned = Turned(move.place, position.grid[self._places[move.place]])
        events = [Event("flip", seat, (turned.card,), place=move.place)]
        if not position.up:
            return position._replace(up=(turned,), missed=()), events

        (first,) = position.up
        position = position._replace(
            up=(), turn=(seat + 1) % self.players, turns=position.turns + 1
        )
        by_colour = self.options["match"] == "colour"
        if pair_key(first.card, by_colour) != pair_key(turned.card, by_colour):
            return position._replace(missed=(first, turned)), [*events, Event("miss", seat)]

        pair = (first.card, turned.card)
        emptied = (first.place, turned.place)
        position = position._replace(
            left=tuple(each for each in position.left if each.place not in emptied),
            taken=changed(position.taken, seat, position.taken[seat] + pair),
            turn=seat if self.options["again"] else position.turn,
        )
        return position, [*events, Event("pair", seat, pair)]

    def view(self, position: Position, seat: int | None) -> View:
        return View(
            columns=int(self.options["ranks"]),
            places=tuple([move.place for move in position.left]),
            up=position.up,
            missed=position.missed,
            taken=position.taken,
            turns=position.turns,
        )

    def outcome(self, position: Position) -> Outcome | None:
        if position.left:
            return None
        if self.players == 1:
            return ranked([position.turns], f"All pairs found in {counted(position.turns, 'turn')}")
        return ranked([len(cards) for cards in position.taken], "Most cards when none were left")

    def why_not(self, view: View, seat: int, move: Move) -> str:
        if move.place not in self._places:
            return f"There is no {move.place}: places go from A1 to D{view.columns}"
        if move.place not in view.places:
            return f"{move.place} is empty: that card has been taken"
        return "That card is already face up: turn a different one"
