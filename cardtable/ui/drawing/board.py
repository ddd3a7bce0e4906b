"""A canvas with cards on it. Cards that have keys move by themselves from frame to frame."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from textual.geometry import Offset, Size

from cardtable.engine.cards import Card
from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.drawing.faces import UNCOVERED, Look, face

_TITLES = {"weave on back": "paper on back bold", "edge on paper": "S on paper"}
"""A title must be easier to read than the edge that it stands in."""


class Sprite(NamedTuple):
    card: Card | None
    """None is face down."""
    x: int
    y: int
    size: Size
    look: Look = "plain"
    key: Hashable = None
    """What makes it the same card in the next frame. Without one it never moves."""
    source: Hashable = None
    """The anchor that it comes from when it is new. Without one, it turns over where it lies."""
    sink: Hashable = None
    """The anchor that it goes to when it is gone."""
    turn: float = 0
    """How many beats it waits before it arrives."""
    showing: int = UNCOVERED
    badge: str = ""
    """One symbol in its corner, such as the mark of a trump."""
    title: str = ""
    """A few letters in its top edge, such as the name of its place."""


class Board(Canvas):
    def __init__(self, size: Size, moving: Mapping[Hashable, Sprite | None] | None = None) -> None:
        """`moving` has the cards to draw elsewhere in this frame, or not at all."""
        super().__init__(size)
        self.sprites: dict[Hashable, Sprite] = {}
        self.anchors: dict[Hashable, Offset] = {}
        self._moving = moving or {}

    def card(self, sprite: Sprite) -> None:
        shown: Sprite | None = sprite
        if sprite.key is not None:
            self.sprites[sprite.key] = sprite
            shown = self._moving.get(sprite.key, sprite)
        if shown:
            self.stamp(shown)

    def stamp(self, sprite: Sprite) -> None:
        rows = face(sprite.card, sprite.size, sprite.look, sprite.showing, sprite.badge)
        for y, (chars, inks) in enumerate(rows, sprite.y):
            self.put(sprite.x, y, chars, inks)
        if sprite.title and sprite.size.width >= len(sprite.title) + 2:
            x = sprite.x + (sprite.size.width - len(sprite.title)) // 2
            ink = rows[0][1][0]
            self.text(x, sprite.y, sprite.title, _TITLES.get(ink, ink))

    def label(self, what: Hashable, word: str) -> None:
        """Point out a card by its key, or else a target, if it is in the picture."""
        sprite = self.sprites.get(what)
        area = next((area for area, target in self.targets if target == what), None)
        if sprite:
            x, y = sprite.x + (min(sprite.showing, sprite.size.width) - len(word)) // 2, sprite.y
        elif area:
            x, y = area.x + (area.width - len(word)) // 2, area.y - (area.height == 1)
        else:
            return
        self.text(max(0, min(x, self.area.width - len(word))), y, word, "onnotice on notice bold")

    def anchor(self, name: Hashable, x: int, y: int) -> None:
        """Name a place that cards can come from or go to. A seat's anchor is its number."""
        self.anchors[name] = Offset(x, y)
