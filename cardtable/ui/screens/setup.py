"""The set-up form, generated from the options that a game declares."""

from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from cardtable.bots import levels
from cardtable.engine.cards import read_cards
from cardtable.engine.options import Option, Value
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import LONGEST_NAME, YOU, Seat, person
from cardtable.engine.text import plain
from cardtable.games import find
from cardtable.storage.setup import Setup
from cardtable.ui.messages import Play
from cardtable.ui.screens.page import WIDGET_STYLES, Page
from cardtable.ui.widgets.form import Form, Row, Spinner, push_button
from cardtable.ui.widgets.sample import Sample

_SWITCH = ((False, "off"), (True, "on"))


class SetupForm(Page):
    CSS_PATH = WIDGET_STYLES
    BINDINGS = [Binding("enter", "start", "Start", key_display="Enter")]
    AUTO_FOCUS = "Spinner"
    VERTICAL_BREAKPOINTS = [(0, "short"), (40, "tall")]

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.rules = find(setup.game)
        self.heading = f"{self.rules.title} · players and options"
        self._last = setup
        self._chosen = dict(setup.options)

    def content(self) -> ComposeResult:
        sizes, players = self.rules.sizes, len(self._last.seats)
        with Form():
            yield Sample(read_cards(self.rules.emblem))
            with Horizontal(id="columns"):
                with Vertical(id="seats") as seats:
                    seats.border_title = "Players"
                    about = f"{self.rules.title} is for {self.rules.size_span()}."
                    count = Spinner("players", about, [(n, str(n)) for n in sizes], players)
                    count.disabled = len(sizes) == 1
                    yield Row("How many", count, id="count")
                    for seat in range(sizes[-1]):
                        yield self._seat_row(seat)
                with Vertical(id="options") as options:
                    options.border_title = "Options"
                    for option in self.rules.declared:
                        spinner = Spinner(option.name, option.help, *self._offer(option, players))
                        yield Row(option.title, spinner)
                    yield from self.table_rows()
            yield Static(id="about", markup=False)
            yield Horizontal(push_button("Start", "screen.start"), classes="buttons")

    def table_rows(self) -> ComposeResult:
        """Choices about the table rather than the game."""
        if self.rules.hidden_hands:
            about = "Hide no hands, and allow undo: for teaching a child."
            yield Row("Open hands", Spinner("open-hands", about, _SWITCH, self._last.open_hands))
        if levels(self.rules.name()):
            about = "Whether i shows the expert's move. Usually only when one person plays."
            choices = ((None, "when alone"), *_SWITCH)
            yield Row("Hints", Spinner("hints", about, choices, self._last.hints))

    def computers(self) -> list[tuple[str, str]]:
        bots = [(level, f"{level} computer") for level in levels(self.rules.name())]
        return bots or [("normal", "computer")]

    def sitter(self, number: int, level: str) -> Spinner:
        """Who sits in a seat: a person is "", and a computer is its level."""
        kinds = [("", "person"), *self.computers()]
        level = level if level in dict(kinds) else "normal"
        return Spinner(f"seat {number}", "A person, or a computer of some level.", kinds, level)

    def start(self, setup: Setup) -> None:
        self.post_message(Play(setup.deal(), None, setup.open_hands, setup.hints, replace=True))
        setup.remember(self.app.home.settings)

    def read(self) -> Setup:
        """What the form says now, or a Refusal."""
        seats = []
        for seat in range(self.value("players")):
            level, name = self.value(f"seat {seat}"), self.query_one(f"#seat-{seat} Input", Input)
            seats.append(
                Seat(level=level) if level else person(name.value.strip() or name.placeholder)
            )
        self.rules.settle(len(seats), self._chosen)
        open_hands, hints = bool(self.value("open-hands")), self.value("hints")
        return Setup(self.rules.name(), tuple(seats), self._chosen, open_hands, hints)

    def value(self, name: str) -> Any:
        return next((each.value for each in self.query(Spinner) if each.name == name), None)

    def on_mount(self) -> None:
        self._update()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self._explain()

    def on_spinner_changed(self, event: Spinner.Changed) -> None:
        if any(option.name == event.spinner.name for option in self.rules.declared):
            self._chosen[str(event.spinner.name)] = event.spinner.value
        self._update()

    def on_input_submitted(self) -> None:
        self.focus_next()

    def action_start(self) -> None:
        try:
            if self.is_active:
                self.start(self.read())
        except Refusal as reason:
            self._say(str(reason), fault=True)

    def _seat_row(self, number: int) -> Horizontal:
        seats = self._last.seats
        seat = seats[number] if number < len(seats) else Seat(level="normal")
        typed = "" if seat.name in (YOU, f"Player {number + 1}") else plain(seat.name)
        name = Input(typed, max_length=LONGEST_NAME, compact=True)
        name.cursor_blink = False
        return Row(str(number + 1), self.sitter(number, seat.level), name, id=f"seat-{number}")

    def _offer(self, option: Option, players: int) -> tuple[list[tuple[Value, str]], Value]:
        allowed = option.allowed(players)
        if self._chosen.get(option.name) not in allowed:
            self._chosen.pop(option.name, None)
        choices = [(value, option.label(value)) for value in allowed]
        return choices, self._chosen.get(option.name, option.usual(players))

    def _update(self) -> None:
        players, declared = self.value("players"), {o.name: o for o in self.rules.declared}
        people = [seat for seat in range(players) if self.value(f"seat {seat}") == ""]
        for seat, name in enumerate(self.query(Input)):
            # An unused row keeps its room, or the form would move from under the pointer.
            self.query_one(f"#seat-{seat}").visible = seat < players
            name.display = seat in people
            name.placeholder = YOU if len(people) == 1 else f"Player {seat + 1}"
        for spinner in self.query(Spinner):
            if spinner.name in declared:
                spinner.offer(*self._offer(declared[spinner.name], players))
                spinner.about = declared[spinner.name].meaning(spinner.value)
        self._explain()

    def _explain(self) -> None:
        """The field in hand, unless the choices don't go together."""
        try:
            self.read()
        except Refusal as reason:
            self._say(str(reason), fault=True)
        else:
            about = "Type a name." if isinstance(self.focused, Input) else ""
            self._say(getattr(self.focused, "about", about), fault=False)

    def _say(self, text: str, fault: bool) -> None:
        about = self.query_one("#about", Static)
        about.set_classes("fault" if fault else "note")
        about.update(text)
