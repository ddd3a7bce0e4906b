"""The set-up form, for a table at which friends sit."""

from contextlib import suppress

from textual.app import ComposeResult

from cardtable.bots import levels
from cardtable.engine.catalogue import find
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import Seat
from cardtable.lobby.listing import ListedTable
from cardtable.lobby.room import CLOCKS, Terms
from cardtable.storage.settings import Settings
from cardtable.storage.setup import Setup, recall
from cardtable.ui.lobby.messages import SetTable
from cardtable.ui.screens.setup import SetupForm
from cardtable.ui.widgets.form import Spinner

FRIEND = "friend"
"""In a seat's place for a computer's level, so that the form asks for no name."""
WATCHING = "watching"
"""In the first seat's place: it is for a friend too, and whoever opens the table has none."""
SLOW = "slow"


def _seats_for_watchers(room: ListedTable) -> int:
    """As many more as they need, or as the game and its options allow."""
    for more in range(len(room.watching) - room.free, 0, -1):
        with suppress(Refusal):
            room.rules.settle(len(room.seats) + more, room.options)
            return more
    return 0


class TableForm(SetupForm):
    """It has no field for open hands, a seed or a deck."""

    def __init__(self, game: str, settings: Settings, room: ListedTable | None = None) -> None:
        """For a new table, or for this room's next game, with a seat for everyone in it."""
        rules = find(game)
        self._is_new = room is None
        self._terms = room.terms if room else Terms()
        if room and room.rules is rules:
            options = room.options
            seats = [
                sitter.level if sitter.level and at not in room.people else FRIEND
                for at, sitter in enumerate(room.seats)
            ]
            # The first seat is always a person's.
            seats.remove(FRIEND)
            seats.insert(0, FRIEND)
            seats += [FRIEND] * _seats_for_watchers(room)
        else:
            options = recall(settings, rules, "-").featured()
            company = len(room.people) + len(room.watching) if room else 0
            seats = [FRIEND] * rules.smallest_table(options, min(company, rules.sizes[-1]))
        levelled = tuple(Seat(level=level) for level in seats)
        super().__init__(Setup(game, levelled, options, quick_passes=self._terms.quick_passes))
        self.heading = f"{rules.title} · {'the next game' if room else 'open a table'}"

    def sitter(self, number: int, level: str) -> Spinner:
        about = "A friend who is here or joins, or a computer of some level."
        kinds = [(FRIEND, "a friend"), *self.computers()]
        if number == 0:
            about = "Sit at the table, or give this seat to a friend and watch."
            kinds = [(FRIEND, "you"), (WATCHING, "a friend")] if self._is_new else kinds[:1]
        chosen = level if number < len(self._last.seats) else FRIEND
        spinner = Spinner(f"seat {number}", about, kinds, chosen)
        spinner.disabled = len(kinds) == 1
        return spinner

    def called(self, seats: tuple[Seat, ...]) -> tuple[str, ...]:
        return tuple(f"seat {number}" for number in range(1, len(seats) + 1))

    def table_rows(self) -> ComposeResult:
        terms = self._terms
        about = "Anyone in the lobby can join or watch, or only those to whom you give the code."
        choices = ((True, "listed"), (False, "by code only"))
        yield Spinner("listed", about, choices, terms.listed, title="Table")
        about = (
            "When a move's time is up, a computer makes it. At a slow table nobody is played for."
        )
        paces = [(0, "no clock"), *[(each, f"{each} s a move") for each in CLOCKS], (SLOW, SLOW)]
        yield Spinner("pace", about, paces, SLOW if terms.slow else terms.clock, title="Pace")
        yield from self.quick_passes_row()
        if levels(self.rules.name()):
            about = "Whether i shows the expert's move, to everyone at the table."
            yield Spinner(
                "hints", about, ((False, "off"), (True, "on")), terms.hints, title="Hints"
            )

    def start(self, setup: Setup) -> None:
        others = ["" if seat.level == FRIEND else seat.level for seat in setup.seats[1:]]
        slow = self.value("pace") == SLOW
        clock = 0 if slow else self.value("pace")
        terms = Terms(self.value("listed"), bool(setup.hints), setup.quick_passes, clock, slow)
        sit = setup.seats[0].level != WATCHING
        self.post_message(SetTable(setup.game, others, setup.options, terms, sit))
