"""What a game must say about itself. A game is pure rules over frozen positions."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import ClassVar, Generic, NamedTuple, TypeVar

from cardtable.engine.cards import Cards, pack
from cardtable.engine.chance import Chance
from cardtable.engine.entry import Entry
from cardtable.engine.moves import Event, Move, read_move
from cardtable.engine.options import Option, Options, settle
from cardtable.engine.refusal import Refusal
from cardtable.engine.sight import Outcome, Sight, Teams
from cardtable.engine.text import quoted
from cardtable.engine.words import Shorten, Words, whole

P = TypeVar("P")
V = TypeVar("V")
T = TypeVar("T")


class Preset(NamedTuple):
    """A way to play that has a name of its own, which the picker offers."""

    title: str
    players: int
    options: Options


class Game(ABC, Generic[P, V]):
    """One game's rules, for one table size and set of options. P is a position, V a view."""

    entry: ClassVar[Entry]
    """The `ENTRY` of its folder, from which it has its name and its title."""
    title: ClassVar[str]
    tagline: ClassVar[str]
    sizes: ClassVar[range]
    """How many may play. Two is the usual table, or else the smallest."""
    forms: ClassVar[tuple[str, ...]]
    """An example of each kind of move."""
    declared: ClassVar[tuple[Option, ...]] = ()
    presets: ClassVar[tuple[Preset, ...]] = ()
    for_a_child: ClassVar[Preset | None] = None
    """What the picker sets up for a small child, against easy or a parent, hiding no hands."""
    hidden_hands: ClassVar[bool] = True
    secret: ClassVar[Mapping[str, str]] = {}
    """The verbs of moves made face down, each with the kind of event that shows them, or ''."""
    sets: ClassVar[tuple[str, ...]] = ()
    """The verbs of moves whose cards all come from the hand, and may be given in any order."""
    loser: ClassVar[str] = ""
    """What whoever comes last is called. A game that has a word for it names them first."""
    emblem: ClassVar[str] = "AS KH QC"
    """The cards that stand for the game: two or three on the picker, and the last in the lobby."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.title = cls.entry.title

    def __init__(self, players: int, options: Options, chance: Chance) -> None:
        self.players = players
        self.options = options
        self.chance = chance

    @classmethod
    def name(cls) -> str:
        return cls.entry.name

    @classmethod
    def words(cls, sight: Sight[V], names: Sequence[str], shorten: Shorten = whole) -> Words[V]:
        """This game's sentences about a Sight."""
        words: Words[V] = cls.entry.load(cls.entry.words)(sight, names, shorten)
        return words

    @classmethod
    def usual_size(cls) -> int:
        return 2 if 2 in cls.sizes else cls.sizes[0]

    @classmethod
    def size_span(cls) -> str:
        low, high = cls.sizes[0], cls.sizes[-1]
        return f"{low} players" if low == high else f"{low} to {high} players"

    @classmethod
    def check_size(cls, players: object) -> None:
        if type(players) is not int:
            raise Refusal(
                f"players must be an int, not {quoted(players)} ({type(players).__name__})"
            )
        if players not in cls.sizes:
            raise Refusal(f"{cls.title} is for {cls.size_span()}, not {players}")

    @classmethod
    def settle(cls, players: int, given: Mapping[str, object]) -> Options:
        """Every option's value. Extend this to refuse options that don't go together."""
        cls.check_size(players)
        return settle(cls.declared, given, players)

    @classmethod
    def smallest_table(cls, given: Mapping[str, object], least: int = 0) -> int:
        """The first size, from the usual one or `least` up, that these options allow.

        If none does, the first size anyway, for `settle` to say what is wrong.
        """
        start = max(least, cls.usual_size())
        # A seat that is not at the table is a slip, not a wish for more players.
        seats = [option.name for option in cls.declared if option.seat_verb]
        given = {name: value for name, value in given.items() if name.lower() not in seats}
        for players in range(start, cls.sizes[-1] + 1):
            with suppress(Refusal):
                cls.settle(players, given)
                return players
        return start

    @classmethod
    def is_secret(cls, *moves: Move) -> bool:
        """Whether the others must not learn this move, or which one of these is chosen."""
        return any(move.verb in cls.secret for move in moves)

    @classmethod
    def from_hand(cls, move: Move) -> Cards:
        """Those of a move's cards that the player picks out of their hand."""
        return move.cards if move.verb in cls.sets else move.cards[-1:]

    @classmethod
    def automatic(cls, moves: Sequence[Move], quick_passes: bool) -> bool:
        """Whether the table moves for a person with these legal moves. Never if there are two."""
        return False

    @classmethod
    def has_quick_passes(cls) -> bool:
        for form in cls.forms:
            lone = (read_move(form),)
            if cls.automatic(lone, quick_passes=True) != cls.automatic(lone, quick_passes=False):
                return True
        return False

    @property
    def teams(self) -> Teams | None:
        """The seats of each team, or None where everyone plays alone."""
        return None

    def complete(self, outcome: Outcome) -> Outcome:
        """An outcome of this game, with its teams and its word for the loser."""
        return outcome._replace(teams=self.teams, loser=self.loser)

    def rematch(self, outcome: Outcome) -> Options:
        """The options of the next game at this table."""
        return self.options

    def deck(self) -> Cards:
        """The cards that are shuffled, or stacked, for the deal."""
        return pack()

    @abstractmethod
    def deal(self, deck: Cards) -> tuple[P, list[Event]]:
        """The first position, which holds the whole deck. The top card is first."""

    @abstractmethod
    def waiting(self, position: P) -> tuple[int, ...]:
        """The seats that may move, from public facts only. Asked only before the end."""

    @abstractmethod
    def moves(self, position: P, seat: int) -> tuple[Move, ...]:
        """The legal moves of a waiting seat: at least one."""

    @abstractmethod
    def play(self, position: P, seat: int, move: Move) -> tuple[P, list[Event]]:
        """The position after a legal move, and what happened."""

    @abstractmethod
    def view(self, position: P, seat: int | None) -> V:
        """What this seat may know, or a spectator. List it; never copy and blank out."""

    @abstractmethod
    def outcome(self, position: P) -> Outcome | None:
        """None until the game is over."""

    def why_not(self, view: V, seat: int, move: Move) -> str:
        """Why a well-formed move is illegal. It gets only the view, so it can't leak a card."""
        return f"You can't {move} now"


def changed(items: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    """The tuple with one item replaced: usually one seat's share of something."""
    return (*items[:at], item, *items[at + 1 :])


def hands_from(deck: Cards, players: int, size: int) -> tuple[Cards, ...]:
    """A block of cards for each seat in turn."""
    return tuple(deck[seat * size : (seat + 1) * size] for seat in range(players))
