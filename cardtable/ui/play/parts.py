"""What makes a game's screen a replay, a lesson or a shared table: one more widget."""

from typing import Any, Protocol, runtime_checkable

from cardtable.bots import levels
from cardtable.engine.seats import SeatState
from cardtable.table.access import SeatAccess
from cardtable.ui.drawing.columns import clip
from cardtable.ui.drawing.scene import Scene, SeatLabel

_TAGS = {SeatState.AWAY: "away", SeatState.STOOD_IN: "computer", SeatState.GIVEN_UP: "computer"}


@runtime_checkable
class Part(Protocol):
    """Its BINDINGS come before the table's. With the class `part`, it is as tall as it needs.

    It may also have `admits(event)`, to see each key and press first as a Page does; `left()`,
    called when the player goes back; `note`, a line for the top of the rules; and `has_result`,
    if it takes the place of the result.
    """

    def amend(self, scene: Scene[Any]) -> Scene[Any]:
        """Called at each change, with what the table is about to show.

        A legal move that it takes out of the Sight can't be made.
        """


def seat_labels(access: SeatAccess) -> tuple[SeatLabel, ...]:
    has_levels = bool(levels(access.rules.name()))
    return tuple(
        SeatLabel(
            clip(name, 24),
            _TAGS.get(sitter.state, sitter.level if has_levels else ""),
            sitter.state is SeatState.AWAY,
        )
        for name, sitter in zip(access.names, access.sitters, strict=True)
    )
