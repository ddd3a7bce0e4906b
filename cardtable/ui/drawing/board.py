"""A canvas with cards on it. Cards that have keys move by themselves from frame to frame."""

from collections.abc import Hashable, Mapping
from functools import cache
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from cardtable.engine.cards import Card
from cardtable.ui.drawing.canvas import Canvas, paper_of
from cardtable.ui.drawing.faces import HUGE, SLIM, TINY, UNCOVERED, Look, plain_face
from cardtable.ui.drawing.pixel_faces import pixel_face

_RINGS = {"cursor": "gold", "won": "notice"}
_PAPERS = {"dull": "dull", "marked": "lit"}
_NO_TEXT = frozenset(" ▀▄▁▔▏")
_BARE = ("felt", "baize", "shade", "rail", "shadow", "gold")
_CARD_PAPERS = ("paper", "dull", "lit")
_UNDER_RINGS = frozenset(_BARE + _CARD_PAPERS)


@cache
def _with_half(char: str, ink: str, colour: str, lower: bool) -> str:
    """The ink of a '▄' that has one half in this colour, and the other as it was."""
    if lower:
        return f"{colour} on {paper_of(ink)}"
    was = ink.partition(" ")[0] if char == "▄" else paper_of(ink)
    return f"{was} on {colour}"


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

    @property
    def region(self) -> Region:
        return Region(self.x, self.y, *self.size)


Moving = Mapping[Hashable, Sprite | None]
"""The cards to draw elsewhere in this frame, or not at all, by their keys."""
AT_REST: Moving = {}


class Board(Canvas):
    def __init__(
        self, size: Size, moving: Moving = AT_REST, *, pixels: bool = False, touch: bool = False
    ) -> None:
        super().__init__(size)
        self.touch = touch
        self.pixels = pixels
        self.sprites: dict[Hashable, Sprite] = {}
        self.anchors: dict[Hashable, Offset] = {}
        self._moving = moving

    def is_drawn_for(self, size: Size, moving: Moving) -> bool:
        """Whether it would look the same with these cards moving. Only its own count."""
        own = (moving.keys() | self._moving.keys()) & self.sprites.keys()
        return size == self.area.size and all(
            moving.get(key, self.sprites[key]) == self._moving.get(key, self.sprites[key])
            for key in own
        )

    def copy(self, moving: Moving) -> "Board":
        """To draw on, leaving this one as it is."""
        twin = Board(Size(0, 0), moving, pixels=self.pixels, touch=self.touch)
        twin.area = self.area
        twin.chars = [row.copy() for row in self.chars]
        twin.inks = [row.copy() for row in self.inks]
        twin.grounds = self.grounds.copy()
        twin.targets = self.targets.copy()
        twin.sprites = self.sprites.copy()
        twin.anchors = self.anchors.copy()
        return twin

    def card(self, sprite: Sprite) -> None:
        """A card that may be on its way here."""
        shown: Sprite | None = sprite
        if sprite.key is not None:
            self.sprites[sprite.key] = sprite
            shown = self._moving.get(sprite.key, sprite)
        if shown:
            self.stamp(shown)

    def in_pixels(self, card: Card | None, size: Size) -> bool:
        """A back needs less room than a figure."""
        if card is None:
            return self.pixels and size.height >= TINY.height and size.width >= TINY.width
        return self.pixel_fronts(size)

    def pixel_fronts(self, size: Size) -> bool:
        """Whether cards of this size have pixel faces, and not only pixel backs."""
        return self.pixels and size.height >= SLIM.height

    def stamp(self, sprite: Sprite) -> None:
        """A card just where it is. A pixel card's ring lies in the cells round it."""
        card, x, y, size, look, *_ = sprite
        showing = min(sprite.showing, size.width)
        if look == "slot" and self.paper_at(x, y) == "baize":
            self.fill(sprite.region, "text on shadow")
            return
        if look == "slot" or not self.in_pixels(card, size):
            for row, (chars, inks) in enumerate(
                plain_face(card, size, look, showing, sprite.badge), y
            ):
                if look == "slot" or size.height == 1:
                    inks = [self.grounded(ink, row) for ink in inks]
                self.put(x, row, chars, inks)
            return
        ring = _RINGS.get(look)
        paper = _PAPERS.get(look, "paper") if card else "paper"
        corners = self._rounded_corners(sprite.region) if size.width >= HUGE.width else []
        touches = self.paper_at(x - 1, y + 1) not in _BARE
        rows = pixel_face(card, size, paper, showing, sprite.badge, touches and not ring)
        self.paste(x, y, rows)
        if ring:
            self.ring(sprite.region, ring)
            return
        for corner, under in corners:
            ink = f"{paper} on {under}" if corner.y == y else f"{under} on {paper}"
            self.put(corner.x, corner.y, "▄", [ink])
        if self.paper_at(x, y - 1) in _CARD_PAPERS:
            self._edge(x, y - 1, size.width, "▁")
        below = y + size.height
        if self.paper_at(x, below) in _CARD_PAPERS:
            self._edge(x, below, size.width, "▔")
        if 0 <= below < self.area.height and self.grounds[below] == "baize":
            self._shadow(x, below, size.width)

    def _rounded_corners(self, card: Region) -> list[tuple[Offset, str]]:
        """The corners that lie on no other card, each with what will show through it."""
        cells = [Offset(x, y) for y in (card.y, card.bottom - 1) for x in (card.x, card.right - 1)]
        bare = [
            cell for cell in cells if self.area.contains(*cell) and self.paper_at(*cell) in _BARE
        ]
        return [(cell, self.grounds[cell.y]) for cell in bare]

    def _blanks(self, x: int, y: int, columns: int) -> list[int]:
        within = range(max(0, x), min(x + columns, self.area.width))
        chars = self.chars[y]
        return [column for column in within if chars[column] == " "]

    def _edge(self, x: int, y: int, columns: int, line: str) -> None:
        """A fine line on the cards that lie under the top or the bottom of another."""
        for column in self._blanks(x, y, columns):
            under = paper_of(self.inks[y][column])
            if under in _CARD_PAPERS:
                self.put(column, y, line, [f"edge on {under}"])

    def _shadow(self, x: int, y: int, columns: int) -> None:
        inks = self.inks[y]
        for column in self._blanks(x, y, columns):
            if inks[column].endswith(" on baize"):
                self.chars[y][column] = "▄"
                inks[column] = "baize on shadow"

    def ring(self, card: Region, colour: str) -> None:
        """One pixel thick, round a pixel card. It gives way to any text above or below."""
        side = [(" ", [f"{colour} on {colour}"])] * card.height
        self.paste(card.x - 1, card.y, side)
        self.paste(card.right, card.y, side)
        columns = range(max(0, card.x - 1), min(card.right + 1, self.area.width))
        for y in (card.y - 1, card.bottom):
            if not 0 <= y < self.area.height:
                continue
            chars = self.chars[y]
            inks = self.inks[y]
            for x in columns:
                in_a_label = chars[x] == " " and paper_of(inks[x]) not in _UNDER_RINGS
                if chars[x] in _NO_TEXT and not in_a_label:
                    inks[x] = _with_half(chars[x], inks[x], colour, lower=y < card.y)
                    chars[x] = "▄"

    def label(self, what: Hashable, word: str) -> None:
        """Point out a card by its key, or else a target, if it is in the picture."""
        sprite = self.sprites.get(what)
        area = next((area for area, target in self.targets if target == what), None)
        if sprite:
            x = sprite.x + (min(sprite.showing, sprite.size.width) - len(word)) // 2
            y = self._label_row(sprite, x, len(word))
        elif area:
            x = area.x + (area.width - len(word)) // 2
            y = area.y - 1 if area.height == 1 else area.y
        else:
            return
        self.text(max(0, min(x, self.area.width - len(word))), y, word, "onnotice on notice bold")

    def _label_row(self, sprite: Sprite, x: int, columns: int) -> int:
        """A plain card's frame. A pixel card has its rank there, so above it, or else across it."""
        if not self.in_pixels(sprite.card, sprite.size):
            return sprite.y
        above = self.chars[sprite.y - 1][max(0, x - 1) : x + columns + 1]
        if sprite.y > 0 and _NO_TEXT.issuperset(above):
            return sprite.y - 1
        return sprite.y + sprite.size.height * 2 // 3

    def anchor(self, name: Hashable, x: int, y: int) -> None:
        """Name a place that cards can come from or go to. A seat's anchor is its number."""
        self.anchors[name] = Offset(x, y)
