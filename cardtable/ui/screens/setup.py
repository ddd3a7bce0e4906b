"""The set-up form, generated from the options that a game declares."""

from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.geometry import Size

from cardtable.bots import levels
from cardtable.engine.cards import read_cards
from cardtable.engine.catalogue import find
from cardtable.engine.options import Option, Value
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import YOU, Seat, level_title, person, table_names
from cardtable.storage.names import remember, used_before
from cardtable.storage.setup import QUICK_PASSES, Setup, nearest_level
from cardtable.ui.drawing.bars import is_phone
from cardtable.ui.messages import Play
from cardtable.ui.widgets.controls import ButtonRow, Caption
from cardtable.ui.widgets.form import WIDE, Form, NameField, Row, Spinner, form_classes
from cardtable.ui.widgets.page import WIDGET_STYLES, Page
from cardtable.ui.widgets.sample import Sample

_SWITCH = ((False, "off"), (True, "on"))


class SetupForm(Page):
    CSS_PATH = WIDGET_STYLES
    BINDINGS = [
        *Form.BINDINGS,  # For Start, which stays in view while the form scrolls.
        Binding("enter", "start", "Start", key_display="Enter"),
    ]
    AUTO_FOCUS = "Spinner"

    def __init__(self, setup: Setup, suggested: str = "") -> None:
        """`suggested` is the level that would be an even match, if that is known."""
        super().__init__()
        self._suggested = suggested
        self.rules = find(setup.game)
        self.heading = f"{self.rules.title} · players and options"
        self._last = setup
        self._chosen = dict(setup.options)
        self._spinners: dict[str, Spinner] = {}
        self._rows: list[Row] = []
        self._names: list[NameField] = []
        self._about = Caption()
        self._fault = ""

    def window_classes(self, window: Size) -> dict[str, bool]:
        return form_classes(window, 2 if is_phone(window) or window.height >= 40 else 1)

    def content(self) -> ComposeResult:
        sizes = self.rules.sizes
        players = len(self._last.seats)
        with Vertical(id="whole"):
            yield Sample(read_cards(self.rules.emblem))
            with Form(), Container(id="columns"):
                with Vertical(id="seats") as seats:
                    seats.border_title = "Players"
                    about = f"{self.rules.title} is for {self.rules.size_span()}."
                    counts = [(size, str(size)) for size in sizes]
                    count = Spinner("players", about, counts, players, title="How many")
                    count.disabled = len(sizes) == 1
                    yield count.add_class("count")
                    for seat in range(sizes[-1]):
                        yield self._seat_row(seat)
                with Vertical(id="options") as options:
                    options.border_title = "Options"
                    for option in self.rules.declared:
                        offer = self._offer(option, self._last.seats)
                        yield Spinner(option.name, option.help, *offer, title=option.title)
                    yield from self.table_rows()
            yield self._about
            yield ButtonRow([("Start", "start")], can_focus=True)

    def table_rows(self) -> ComposeResult:
        """Choices about the table rather than the game."""
        yield from self.quick_passes_row()
        if self.rules.hidden_hands:
            about = "Hide no hands, and allow undo: for teaching a child."
            yield Spinner("open-hands", about, _SWITCH, self._last.open_hands, title="Open hands")
        if levels(self.rules.name()):
            about = "Whether you can ask for the expert's move. Usually only when one person plays."
            choices = ((None, "when alone"), *_SWITCH)
            yield Spinner("hints", about, choices, self._last.hints, title="Hints")

    def quick_passes_row(self) -> ComposeResult:
        if self.rules.has_quick_passes():
            chosen = self._last.quick_passes
            yield Spinner("quick-passes", QUICK_PASSES, _SWITCH, chosen, title="Quick passes")

    def computers(self) -> list[tuple[str, str]]:
        offered = levels(self.rules.name())
        if not offered:
            return [("normal", "computer")]
        return [(level, f"{level_title(level)} computer") for level in offered]

    def sitter(self, number: int, level: str) -> Spinner:
        """Who sits in a seat: a person is "", and a computer is its level."""
        computers = self.computers()
        if level:
            level = nearest_level(level, list(dict(computers)))
        about = "A person, or a computer."
        if self._suggested:
            about += f" An even match for you is {level_title(self._suggested)}."
        return Spinner(f"seat {number}", about, [("", "person"), *computers], level)

    def called(self, seats: tuple[Seat, ...]) -> tuple[str, ...]:
        """How the form names each seat, where an option is a seat."""
        return table_names(seats)

    def start(self, setup: Setup) -> None:
        match = setup.deal()
        settings = self.app.home.settings
        setup.remember(settings)
        remember(settings, setup.seats)
        self.post_message(Play(match, replace=True, **setup.table()))

    def read(self) -> Setup:
        """What the form says now, or a Refusal."""
        seats = self._seats()
        self.rules.settle(len(seats), self._chosen)
        return Setup(
            self.rules.name(),
            seats,
            dict(self._chosen),
            open_hands=bool(self.value("open-hands")),
            hints=self.value("hints"),
            quick_passes=bool(self.value("quick-passes")),
            level=next((seat.level for seat in seats if seat.level), self._last.level),
        )

    def value(self, name: str) -> Any:
        return self._spinners[name].value if name in self._spinners else None

    def on_mount(self) -> None:
        self._spinners = {spinner.name: spinner for spinner in self.query(Spinner)}
        self._update()

    def on_descendant_focus(self) -> None:
        self._explain()

    def on_spinner_changed(self, event: Spinner.Changed) -> None:
        if any(option.name == event.spinner.name for option in self.rules.declared):
            self._chosen[event.spinner.name] = event.spinner.value
            count = self._spinners["players"]
            count.value = max(count.value, self._smallest(count.value))
            count.redraw()
        self._update()

    def on_resize(self) -> None:
        if self._spinners:
            self._update()

    def on_input_changed(self) -> None:
        self._update()

    def on_input_submitted(self) -> None:
        self.focus_next()

    def action_start(self) -> None:
        if self.is_active and not self._fault:
            self.start(self.read())

    def _smallest(self, players: int) -> int:
        """The table grows for an option that needs it, but one who plays alone stays alone."""
        alone = players < self.rules.usual_size()
        return players if alone else self.rules.smallest_table(self._chosen, players)

    def _seats(self) -> tuple[Seat, ...]:
        sitters = [self.value(f"seat {seat}") for seat in range(self.value("players"))]
        return tuple(
            Seat(level=level) if level else person(name.typed)
            for level, name in zip(sitters, self._names, strict=False)
        )

    def _seat_row(self, number: int) -> Row:
        seats = self._last.seats
        seat = seats[number] if number < len(seats) else Seat(level=self._last.level)
        name = NameField(seat.name, f"Player {number + 1}")
        name.suggest(used_before(self.app.home.settings))
        row = Row(str(number + 1), self.sitter(number, seat.level), name)
        self._names.append(name)
        self._rows.append(row)
        return row

    def _offer(
        self, option: Option, seats: tuple[Seat, ...]
    ) -> tuple[list[tuple[Value, str]], Value]:
        allowed = option.allowed(len(seats))
        if self._chosen.get(option.name) not in allowed:
            self._chosen.pop(option.name, None)
        seat_names: dict[Value, str] = {}
        if option.seat_verb:
            seat_names.update(enumerate(self.called(seats), 1))
        choices = [(value, seat_names.get(value) or option.label(value)) for value in allowed]
        return choices, self._chosen.get(option.name, option.usual(len(seats)))

    def _update(self) -> None:
        players = self.value("players")
        people = [seat for seat in range(players) if self.value(f"seat {seat}") == ""]
        for seat, (row, name) in enumerate(zip(self._rows, self._names, strict=True)):
            # Beside the options an unused row keeps its room, so that the form keeps still.
            row.use(seat < players)
            row.display = seat < players or self.app.size.width >= WIDE
            name.display = seat in people
            name.placeholder = YOU if len(people) == 1 else f"Player {seat + 1}"
        seats = self._seats()
        for option in self.rules.declared:
            spinner = self._spinners[option.name]
            if option.seat_verb or callable(option.values) or callable(option.default):
                spinner.offer(*self._offer(option, seats))
            spinner.about = option.meaning(spinner.value)
        try:
            self.read()
            self._fault = ""
        except Refusal as reason:
            self._fault = str(reason)
        self._explain()

    def _explain(self) -> None:
        """The field in hand, unless the choices don't go together."""
        if self._fault:
            self._about.say(self._fault, "warn bold")
        else:
            self._about.say(getattr(self.focused, "about", ""))
