"""What makes a game's screen a replay, a lesson or a shared table: one more widget."""

from typing import Any

from textual import events
from textual.widget import Widget

from cardtable.ui.drawing.scene import Scene


class Part(Widget):
    """It lies under the table, as tall as it needs to be, and its BINDINGS come first."""

    DEFAULT_CLASSES = "part"
    note = ""
    """A line for the top of the rules."""
    has_result = False
    """It says how the game ended, in the place of the usual panel."""

    def catch_up(self, scene: Scene[Any]) -> None:
        """Act on each change: redraw, ring, start a timer. Called just before `amend`."""

    def amend(self, scene: Scene[Any]) -> Scene[Any]:
        """What the table should show in place of this scene. It changes nothing itself.

        A legal move that it takes out of the Sight can't be made.
        """
        return scene

    def filter_input(self, event: events.Key | events.MouseDown) -> bool:
        """Act on a key or press before the screen does, and give whether it goes on."""
        return True
