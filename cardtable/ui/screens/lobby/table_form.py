"""The set-up form, for a table at which friends sit."""

from typing import cast

from textual.app import ComposeResult

from cardtable.bots import levels
from cardtable.engine.seats import Seat
from cardtable.games import find
from cardtable.storage.settings import Settings
from cardtable.storage.setup import Setup, recall
from cardtable.ui.drawing.columns import clip
from cardtable.ui.screens.lobby.remote import Host
from cardtable.ui.screens.setup import SetupForm
from cardtable.ui.widgets.form import Row, Spinner

FRIEND = "friend"
"""In a seat's place for a computer's level, so that the form asks for no name."""


class TableForm(SetupForm):
    """It has no field for open hands, a seed or a deck."""

    def __init__(self, game: str, settings: Settings) -> None:
        rules = find(game)
        last, players = recall(settings, rules, "-"), rules.usual_size()
        super().__init__(Setup(game, (Seat(level=FRIEND),) * players, last.featured()))
        self.heading = f"{rules.title} · open a table"

    def sitter(self, number: int, level: str) -> Spinner:
        about = "A friend who joins, or a computer of some level."
        kinds = [(FRIEND, "a friend"), *self.computers()]
        own = [(FRIEND, clip(self.app.player, 14))]
        spinner = Spinner(f"seat {number}", about, kinds if number else own, FRIEND)
        spinner.disabled = not number
        return spinner

    def table_rows(self) -> ComposeResult:
        about = "Anyone in the lobby can join or watch, or only those to whom you give the code."
        choices = ((True, "listed"), (False, "by code only"))
        yield Row("Table", Spinner("listed", about, choices, True))
        if levels(self.rules.name()):
            about = "Whether i shows the expert's move, to everyone at the table."
            yield Row("Hints", Spinner("hints", about, ((False, "off"), (True, "on")), False))

    def start(self, setup: Setup) -> None:
        app = cast(Host, self.app)
        others = ["" if seat.level == FRIEND else seat.level for seat in setup.seats[1:]]
        listed, hints = self.value("listed"), bool(setup.hints)
        code = app.visitor.open(setup.game, others, setup.options, listed=listed, hints=hints)
        self.app.switch_screen(app.table_screen(app.visitor.attend(code)))
