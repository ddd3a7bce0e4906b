"""Durak's screen: its keys, and taking or passing without a look at the hand."""

from collections.abc import Iterator

from textual import events
from textual.binding import Binding
from textual.timer import Timer

from cardtable.engine.moves import Move
from cardtable.ui.drawing.bars import Button
from cardtable.ui.play.part import Part
from cardtable.ui.play.screen import GameScreen

from .quick_passes import QuickPassOffer
from .table import DurakTable

REPEAT_DELAY = 1.0
REPEAT_GAP = 0.15
"""A held key repeats after a first delay, which can outlast a hand-over's, and then quickly."""


class DurakScreen(GameScreen[DurakTable]):
    table_class = DurakTable
    BINDINGS = [
        Binding("t", "move('take')", tooltip="Take"),
        Binding("p", "move('pass')", tooltip="Pass"),
    ]

    _last_key = ""
    _last_key_at = 0.0
    _maybe_held = False
    _unless_held: Timer | None = None

    def own_parts(self) -> list[Part]:
        return [QuickPassOffer()] if self.hand_over.hot_seat else []

    def action_quick_passes(self) -> None:
        self.query_one(QuickPassOffer).action_accept()

    def may_skip(self) -> bool:
        seats = self.access.seats
        places = self.table.view.places
        return all(places[seat] for seat in seats) if seats else super().may_skip()

    def buttons(self) -> Iterator[Button]:
        yield from super().buttons()
        if blind := self._blind():
            yield Button(self.table.label(blind), blind)

    def filter_input(self, event: events.Key | events.MouseDown) -> bool:
        if self._unless_held:
            self._unless_held.stop()
            self._unless_held = None
            self.hand_over.hold_input()
            self.update()
        if not super().filter_input(event):
            return False
        key = getattr(event, "key", "")
        soon_after = event.time - self._last_key_at < REPEAT_DELAY
        self._maybe_held = bool(key) and key == self._last_key and soon_after
        self._last_key = key
        self._last_key_at = event.time
        return True

    def attempt(self, move: Move) -> None:
        if move != self._blind() or not self.takes_moves:
            super().attempt(move)
        elif self._maybe_held:
            self._unless_held = self.set_timer(REPEAT_GAP, lambda: self._play_blind(move))
        else:
            self._play_blind(move)

    def _play_blind(self, move: Move) -> None:
        self._unless_held = None
        if move == self._blind() and self.hand_over.holder is not None:
            self.play(move, self.hand_over.holder)

    def _blind(self) -> Move | None:
        """The move that is legal whatever a hidden hand holds."""
        return self.table.view.blind if self.hand_over.hidden and self.hand_over.to_act else None
