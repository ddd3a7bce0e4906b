"""The rules of War."""

from typing import NamedTuple

from cardtable.engine.cards import Card, Cards
from cardtable.engine.game import Game, Preset, hands_from
from cardtable.engine.moves import Event, Move
from cardtable.engine.options import Option
from cardtable.engine.sight import Outcome, ranked
from cardtable.engine.text import counted

from . import ENTRY

FLIP = Move("flip")

Row = tuple[Card | None, ...]
"""One player's cards in a battle as everyone sees them, with None for a face-down card."""


class Battle(NamedTuple):
    rows: tuple[Row, ...]
    winner: int


class Position(NamedTuple):
    stacks: tuple[Cards, ...]
    waiting: tuple[int, ...] = (0, 1)
    pot: Cards = ()
    rows: tuple[Row, ...] = ((), ())
    battles: int = 0
    last: Battle | None = None


class View(NamedTuple):
    counts: tuple[int, ...]
    rows: tuple[Row, ...]
    """The undecided battle: empty unless a war is on."""
    battles: int
    last: Battle | None

    @property
    def at_war(self) -> bool:
        return any(self.rows)


class War(Game[Position, View]):
    entry = ENTRY
    tagline = "High card takes all"
    sizes = range(2, 3)
    forms = ("flip",)
    hidden_hands = False
    for_a_child = Preset("a short game", 2, {"battles": 12})
    emblem = "KH AS"
    declared = (
        Option(
            "down",
            title="Face-down cards",
            help="How many cards each player lays face down in a war.",
            default=1,
            values=range(1, 4),
            badge="{} down",
        ),
        Option(
            "battles",
            title="Battles",
            help="Stop after this many; more cards wins. 0 plays to the end.",
            default=0,
            values=range(1001),
            labels={0: "to the end"},
            badge="{} battles",
        ),
    )

    def deal(self, deck: Cards) -> tuple[Position, list[Event]]:
        return Position(hands_from(deck, 2, 26)), []

    def waiting(self, position: Position) -> tuple[int, ...]:
        return position.waiting

    def moves(self, position: Position, seat: int) -> tuple[Move, ...]:
        return (FLIP,)

    def play(self, position: Position, seat: int, move: Move) -> tuple[Position, list[Event]]:
        if len(position.waiting) == 2:
            return position._replace(waiting=(1 - seat,)), []
        pot = position.pot
        stacks = []
        rows = []
        up = []
        for stack, row in zip(position.stacks, position.rows, strict=True):
            down = min(int(self.options["down"]), len(stack) - 1) if position.pot else 0
            pot += stack[: down + 1]
            stacks.append(stack[down + 1 :])
            rows.append((*row, *[None] * down, stack[down]))
            up.append(stack[down])

        events = []
        one, other = up
        if one.high != other.high:
            winner = 0 if one.high > other.high else 1
        else:
            events.append(Event("war", None, tuple(up)))
            with_cards = [each for each, stack in enumerate(stacks) if stack]
            if len(with_cards) != 1:
                laid = position._replace(
                    stacks=tuple(stacks), waiting=(0, 1), pot=pot, rows=tuple(rows)
                )
                return laid, events
            (winner,) = with_cards

        battles = position.battles + 1
        # Returned in a fixed order, the cards would go round for ever in most games.
        stacks[winner] += self.chance.shuffled(pot, f"battle {battles}")
        events.append(Event("win", winner, tuple(up), number=len(pot)))
        return Position(tuple(stacks), battles=battles, last=Battle(tuple(rows), winner)), events

    def view(self, position: Position, seat: int | None) -> View:
        return View(
            tuple(map(len, position.stacks)), position.rows, position.battles, position.last
        )

    def outcome(self, position: Position) -> Outcome | None:
        counts = tuple(map(len, position.stacks))
        if counts == (0, 0):
            return ranked(counts, "Neither had a card left for the war")
        if 0 in counts:
            return ranked(counts, f"All 52 cards won, in {counted(position.battles, 'battle')}")
        if position.battles and position.battles == self.options["battles"]:
            lead = "Equal" if counts[0] == counts[1] else "More"
            return ranked(counts, f"{lead} cards after {counted(position.battles, 'battle')}")
        return None
