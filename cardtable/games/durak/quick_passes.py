"""Offering quick passes, once, to people who keep handing the keyboard over only to pass."""

from typing import Any

from textual import getters
from textual.binding import Binding

from cardtable.ui.base import BaseApp
from cardtable.ui.drawing.bars import Button
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.play.part import Part
from cardtable.ui.play.screen import GameScreen

OFFERED = "quick passes offered"
"""In the settings."""
_AT_PASS = 5
_OFFER = "Quick passes skip anyone with nothing to add, which the others then know"
_BRIEF_OFFER = "Quick passes{key} show who can't add a card"
"""For one line of a narrow window, where the button has no room for its key either."""


class QuickPassOffer(Part):
    """It stands from the fifth pass until the next move. No hand has a say in that."""

    BINDINGS = [Binding("y", "accept", tooltip="Turn quick passes on")]
    app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__()
        self.display = False
        self._made_at: int | None = None
        """How many events there were when the offer appeared, for as long as it stands."""

    def catch_up(self, scene: Scene[Any]) -> None:
        events = scene.sight.events
        settings = self.app.home.settings
        if self._made_at not in (None, len(events)):
            self._withdraw()
        # At a hand-over, where the others can read it too.
        at_hand_over = scene.hot_seat and scene.to_act and scene.sight.seat is None
        access = self.query_ancestor(GameScreen).access
        if not at_hand_over or access.quick_passes or settings.get(OFFERED):
            return
        if sum(event.kind == "pass" for event in events) >= _AT_PASS:
            self._made_at = len(events)

    def amend(self, scene: Scene[Any]) -> Scene[Any]:
        if self._made_at is None or scene.sight.seat is not None:
            return scene
        offer = Button("Quick passes (y)", Action("screen.quick_passes"))
        words = _OFFER
        if self.app.size.width < NARROW:
            words = _BRIEF_OFFER.format(key="" if self.app.capabilities.touch else " (y)")
        return scene._replace(notice=scene.notice or words, buttons=(*scene.buttons, offer))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._made_at is not None

    def action_accept(self) -> None:
        self._withdraw()
        self.query_ancestor(GameScreen).access.start_quick_passes()
        self.app.notify("Quick passes are on, for this game and its rematches")

    def _withdraw(self) -> None:
        self._made_at = None
        self.app.home.settings.put(OFFERED, True)
