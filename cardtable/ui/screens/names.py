"""Asking who is playing, once, and offering the names used before."""

import asyncio
from collections.abc import Hashable, Sequence

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.geometry import Region
from textual.widgets import Static

from cardtable.engine.cards import read_cards
from cardtable.engine.catalogue import find
from cardtable.engine.seats import YOU, person
from cardtable.engine.text import plain
from cardtable.storage import names
from cardtable.storage.history import History
from cardtable.storage.setup import Setup
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.messages import Play
from cardtable.ui.widgets.canvas import CanvasWidget
from cardtable.ui.widgets.form import Form, NameField, Row, push_button, size_at_once
from cardtable.ui.widgets.page import WIDGET_STYLES, Page
from cardtable.ui.widgets.sample import Sample


class NamesPage(Page):
    CSS_PATH = WIDGET_STYLES
    VERTICAL_BREAKPOINTS = [(0, "short"), (24, "middling"), (36, "tall")]
    BINDINGS = [Binding("enter", "go_on", "Play", key_display="Enter")]
    AUTO_FOCUS = "NameField"

    def __init__(self, setup: Setup, people: Sequence[str]) -> None:
        """One name in `people` asks for the name of whoever plays the computer."""
        super().__init__()
        self._setup = setup
        self._rules = find(setup.game)
        self._alone = len(people) == 1
        self.heading = self._rules.title
        most = 1 if self._alone else self._rules.sizes[-1]
        given = [*people, *[""] * most][:most]
        self._fields = [
            NameField(name, YOU if self._alone else f"Player {at + 1}")
            for at, name in enumerate(given)
        ]
        self._asked = min(len(people), most)
        self._offered = _Offered(self)

    def content(self) -> ComposeResult:
        size_at_once(self)
        with Form():
            yield Sample(read_cards(self._rules.emblem))
            yield Static(
                "What is your name?" if self._alone else "Who is playing?", classes="title"
            )
            for at, field in enumerate(self._fields):
                row = Row("" if self._alone else str(at + 1), field)
                row.display = at < self._asked
                yield row
            yield self._offered
            with Horizontal(classes="buttons"):
                yield push_button("Play the computer" if self._alone else "Play", "screen.start")
                if self._asked < len(self._fields):
                    yield push_button("One more", "screen.add").add_class("more")
            note = f"{'Your name is' if self._alone else 'The names are'} kept for every game."
            yield Static(note, id="about", classes="note")

    def on_mount(self) -> None:
        self._offer()

    @work
    async def _offer(self) -> None:
        def seen() -> list[str]:
            games = History(self.app.home.saves).games(30)
            return [plain(s.name) for game in games for s in game.header.seats if not s.level]

        offered = names.used_before(self.app.home.settings, await asyncio.to_thread(seen))
        for field in self._fields:
            field.suggest(offered)
        self._offered.show(offered)

    def label_for(self, binding: Binding) -> str:
        typing = self.focused in self._fields[: self._asked - 1]
        return "Next" if typing and binding.action == "go_on" else binding.description

    def take(self, name: str) -> None:
        """An offered name goes into the field in hand, and the next field is taken up."""
        asked = self._fields[: self._asked]
        field = next((f for f in asked if f is self.focused), None) or asked[-1]
        if field.value and not field.selected_text:
            field = next((f for f in asked if not f.value), field)
        field.value = name
        asked[min(asked.index(field) + 1, len(asked) - 1)].focus()

    def on_input_submitted(self) -> None:
        self.action_go_on()

    def action_go_on(self) -> None:
        if self.focused in self._fields[: self._asked - 1]:
            self.focus_next()
        else:
            self.action_start()

    def action_add(self) -> None:
        self.query(Row)[self._asked].display = True
        self._fields[self._asked].focus()
        self._asked += 1
        self.query_one(".more").display = self._asked < len(self._fields)

    def action_start(self) -> None:
        # Beyond the second, a field left empty is nobody.
        fields = [
            f for at, f in enumerate(self._fields[: self._asked]) if at < 2 or f.value.strip()
        ]
        seats = [person(field.typed) for field in fields]
        if self.is_active:
            names.remember(self.app.home.settings, seats)
            setup = self._setup.for_people([seat.name for seat in seats])
            self.post_message(Play(setup.deal(), replace=True, **setup.table()))


class _Offered(CanvasWidget):
    """The names used before, to be clicked. By keyboard, a field completes them."""

    def __init__(self, page: NamesPage) -> None:
        super().__init__(classes="offered")
        self._page = page
        self._names: Sequence[str] = ()

    def show(self, offered: Sequence[str]) -> None:
        self._names = offered
        self.redraw()

    def draw(self, board: Board) -> None:
        chips = []
        filled = -1
        for name in self._names:
            label = f" {clip(name, 12)} "
            if filled + width(label) + 1 <= min(board.area.width, 60):
                chips.append((label, name))
                filled += width(label) + 1
        x = (board.area.width - filled) // 2
        for label, name in chips:
            board.target(Region(x, 0, width(label), 1), name)
            x = board.text(x, 0, label, "text on shade") + 1

    def clicked(self, target: Hashable) -> None:
        self._page.take(str(target))
