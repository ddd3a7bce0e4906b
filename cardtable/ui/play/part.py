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

    def amend(self, scene: Scene[Any]) -> Scene[Any]:
        """Called at each change, with what the table is about to show.

        A legal move that it takes out of the Sight can't be made.
        """
        return scene

    def admits(self, event: events.Key | events.MouseDown) -> bool:
        """Sees each key and press before the screen does."""
        return True
