"""Asking who is playing, once, and offering the names used before."""

import asyncio
from collections.abc import Sequence

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.widgets import Static

from cardtable.engine.cards import read_cards
from cardtable.engine.catalogue import find
from cardtable.engine.seats import YOU, person
from cardtable.engine.text import plain
from cardtable.storage import names
from cardtable.storage.history import History
from cardtable.storage.setup import Setup
from cardtable.ui.drawing.bars import TALL, Button
from cardtable.ui.drawing.columns import clip
from cardtable.ui.messages import Play
from cardtable.ui.widgets.controls import ButtonRow
from cardtable.ui.widgets.form import Form, NameField, Row, form_classes
from cardtable.ui.widgets.page import WIDGET_STYLES, Page
from cardtable.ui.widgets.sample import Sample

_AROUND_FIELDS = 16
"""The rows that a page with tall fields needs for everything else."""
_WIDEST_OFFER = 60


class NamesPage(Page):
    CSS_PATH = WIDGET_STYLES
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
        self._fields = [
            NameField(
                people[at] if at < len(people) else "", YOU if self._alone else f"Player {at + 1}"
            )
            for at in range(most)
        ]
        self._asked = self._fields[: len(people)]
        """The fields that are in view."""
        self._in_hand = self._fields[0]
        self._used_before: list[str] = []
        self._offers = ButtonRow(can_focus=True, quiet=True).add_class("offers")
        self._offers.visible = False
        self._buttons = ButtonRow(self._ways_on(), can_focus=True)

    def window_classes(self, window: Size) -> dict[str, bool]:
        all_fit = window.height >= _AROUND_FIELDS + TALL * len(self._asked)
        return form_classes(window, TALL if all_fit else 1)

    def content(self) -> ComposeResult:
        question = "What is your name?" if self._alone else "Who is playing?"
        with Form():
            yield Sample(read_cards(self._rules.emblem))
            yield Static(question, classes="title")
            for number, field in enumerate(self._fields, 1):
                row = Row("" if self._alone else str(number), field)
                row.display = field in self._asked
                yield row
            yield self._offers
            yield self._buttons

    def _ways_on(self) -> list[tuple[str, str]]:
        buttons = [("Play the computer" if self._alone else "Play", "start")]
        if len(self._asked) < len(self._fields):
            buttons.append(("One more", "add"))
        return buttons

    def on_mount(self) -> None:
        self._find_used_names()

    @work
    async def _find_used_names(self) -> None:
        def in_history() -> list[str]:
            games = History(self.app.home.saves).games(30)
            seats = [seat for game in games for seat in game.header.seats]
            return [plain(seat.name) for seat in seats if not seat.level]

        seen = await asyncio.to_thread(in_history)
        self._used_before = names.used_before(self.app.home.settings, seen)
        for field in self._fields:
            field.suggest(self._used_before)
        self._offer_names()

    def _offer_names(self) -> None:
        """As many as fit on one line."""
        room = min(self.app.size.width, _WIDEST_OFFER)
        offers = []
        for at, name in enumerate(self._used_before):
            label = clip(name, 12)
            room -= Button(label, None).width + 1
            if room >= 0:
                offers.append((label, f"take({at})"))
        self._offers.show(offers)
        self._offers.visible = bool(offers)

    def label_for(self, binding: Binding) -> str:
        if binding.action == "go_on" and self.focused in self._asked[:-1]:
            return "Next"
        return binding.description

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(event.widget, NameField):
            self._in_hand = event.widget

    def on_input_submitted(self) -> None:
        self.action_go_on()

    def action_take(self, at: int) -> None:
        """An offered name goes into the first empty field, or else the one in hand."""
        empty = [field for field in self._asked if not field.value]
        field = empty[0] if empty else self._in_hand
        field.value = self._used_before[at]
        later = self._asked[self._asked.index(field) + 1 :]
        self.set_focus(later[0] if later else field)

    def action_go_on(self) -> None:
        if self.focused in self._asked[:-1]:
            self.focus_next()
        else:
            self.action_start()

    def action_add(self) -> None:
        at = len(self._asked)
        self._asked.append(self._fields[at])
        self.query(Row)[at].display = True
        self._buttons.show(self._ways_on())
        self.fit()
        self.set_focus(self._fields[at])

    def action_start(self) -> None:
        # Beyond the second, a field left empty is nobody.
        more = [field for field in self._asked[2:] if field.value.strip()]
        seats = [person(field.typed) for field in [*self._asked[:2], *more]]
        if self.is_active:
            names.remember(self.app.home.settings, seats)
            setup = self._setup.for_people([seat.name for seat in seats])
            self.post_message(Play(setup.deal(), replace=True, **setup.table()))
