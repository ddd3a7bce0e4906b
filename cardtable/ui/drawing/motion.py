"""Animation, worked out from where the cards are in two frames."""

from collections.abc import Hashable
from typing import NamedTuple

from textual.geometry import Size

from cardtable.ui.drawing.board import Board, Sprite

FLIGHT = 0.24
BEAT = 0.16
"""Seconds, at normal speed."""


class _Flight(NamedTuple):
    start: Sprite
    end: Sprite
    delay: float
    new: bool


class Motion:
    def __init__(self, before: Board | None, after: Board) -> None:
        """With nothing before, the cards are dealt."""
        old = before.sprites if before else {}
        anchors = (before.anchors if before else {}) | after.anchors
        self.size = after.area.size
        self._flights: list[_Flight] = []
        for key, gone in old.items():
            if key not in after.sprites and gone.sink in anchors:
                x, y = anchors[gone.sink]
                self._flights.append(_Flight(gone, gone._replace(x=x, y=y, key=None), 0, False))
        dealt = 0.0
        for key, end in after.sprites.items():
            start = old.get(key)
            delay = end.turn * BEAT
            if start is None:
                x, y = anchors.get(end.source, (end.x, end.y))
                start = end._replace(x=x, y=y, card=None, look="plain")
                if before is None:
                    delay = dealt
                    dealt = dealt + min(0.05, 0.45 / len(after.sprites))
            if start[:3] != end[:3]:
                new = key not in old
                self._flights.append(_Flight(start, end, delay if new else 0, new))
        self.length = max((flight.delay + FLIGHT for flight in self._flights), default=0.0)

    def at(self, time: float) -> tuple[dict[Hashable, Sprite | None], list[Sprite]]:
        """The cards that are out of place, and those in the air, which go over everything."""
        moving: dict[Hashable, Sprite | None] = {}
        aloft = []
        for start, end, delay, new in self._flights:
            part = (time - delay) / FLIGHT
            if part >= 1:
                continue
            sprite = _between(start, end, max(part, 0)) if part >= 0 or not new else None
            if sprite and (end.key is None or abs(start.y - end.y) > 2):
                aloft.append(sprite)
                sprite = None
            moving[end.key] = sprite
        return moving, aloft


def _between(start: Sprite, end: Sprite, part: float) -> Sprite:
    shown = start if part < 0.5 else end
    if (start.x, start.y) == (end.x, end.y):
        # Turning over: the card narrows to its edge, and widens again on its other side.
        narrower = min(round(end.size.width * (0.5 - abs(part - 0.5))), end.size.width // 2 - 1)
        size = Size(end.size.width - 2 * narrower, end.size.height)
        return shown._replace(x=end.x + narrower, size=size)
    eased = 1 - (1 - part) ** 2
    return shown._replace(
        x=round(start.x + (end.x - start.x) * eased), y=round(start.y + (end.y - start.y) * eased)
    )
