"""A hand of cards. As it grows it fans more tightly, then takes more rows, then turns to chips."""

from collections.abc import Hashable, Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from cardtable.engine.cards import Card
from cardtable.ui.drawing.bars import CHOSEN, Button
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import CHIP, SHORT, SMALL, TINY, Look
from cardtable.ui.drawing.pile import spread

_TIGHTEST = 3
"""An edge and two columns, which a 10 needs, and a finger too."""


class Held(NamedTuple):
    card: Card
    look: Look = "plain"
    playable: bool = False
    marked: bool = False
    cursor: bool = False
    badge: str = ""
    new: bool = False
    under: Button | None = None
    """A word or a box in the row below the hand."""


def hand(board: Board, area: Region, size: Size, cards: Sequence[Held]) -> None:
    """The cards rest at the bottom of the area, and any rows above are for those that rise."""
    if size == SMALL and _opened_step(len(cards), area.width, size, ring=0) < _TIGHTEST:
        size = SHORT  # Narrower, so that the chosen card can still show whole.
    step, _ = spread(len(cards), area.width, size)
    # With one row inside its frame, a card can't put the suit under the rank.
    tightest = _TIGHTEST + 1 if size == TINY else _TIGHTEST
    if board.pixel_fronts(size) and step < size.width:
        step = _opened_step(len(cards), area.width, size, ring=1)
        tightest = _TIGHTEST + 1
    if size.height > 2 and step >= tightest:
        _fan(board, area, size, cards)
    else:
        _in_lines(board, area, cards)


def _in_lines(board: Board, area: Region, cards: Sequence[Held]) -> None:
    """Small cards: apart if there is room, or else overlapping, or else as chips."""
    room = area.width
    size = SHORT
    pitch = SHORT.height
    lines = ceil(len(cards) / max(1, room // SHORT.width))
    if lines * pitch > area.height:
        pitch = 3
        lines = ceil(len(cards) / max(1, (room - SHORT.width) // _TIGHTEST + 1))
    if lines * pitch > area.height:
        size = CHIP
        pitch = 1
        lines = ceil(len(cards) / max(1, room // CHIP.width))
    across = ceil(len(cards) / max(1, lines))
    step, wide = spread(across, room, size, gap=1 if pitch == SHORT.height else 0)
    left = area.x + (room - wide) // 2
    top = area.y + max(0, area.height - pitch * (lines - 1) - size.height + 1) // 2
    for line in range(min(lines, area.height // pitch)):
        y = top + line * pitch
        held_here = cards[line * across : (line + 1) * across]
        laid = [(left + at * step, held) for at, held in enumerate(held_here)]
        for x, held in laid:
            board.target(Region(x, y, size.width, pitch), held.card)
        # The chosen card goes on top, if it then hides only its neighbour's frame.
        if step >= size.width - 1:
            laid.sort(key=lambda each: each[1].cursor)
        for x, held in laid:
            look: Look = "cursor" if held.cursor and size == CHIP else held.look
            _card(board, held._replace(look=look), x, y, size, step)
            if held.cursor and size != CHIP:
                board.text(x, y + 1, "▸", CHOSEN)


class _Fan(NamedTuple):
    lefts: list[int]
    """Of each card, from the first."""
    step: int
    width: int
    """The most that it takes, wherever the cursor is."""


def _opened_step(count: int, room: int, size: Size, ring: int) -> int:
    """From card to card, when two of them show whole."""
    return min(size.width - 2 * ring, (room - 2 * (size.width + ring)) // max(1, count - 2))


def _lay_out(cards: Sequence[Held], room: int, size: Size, ring: int) -> _Fan:
    """The fan opens at the chosen card, so that it shows whole and hides no other's corner.

    `ring` is the columns that the cursor takes on each side of that card.
    """
    count = len(cards)
    step, wide = spread(count, room, size)
    choosing = any(held.playable or held.cursor for held in cards)
    opened_step = _opened_step(count, room, size, ring)
    # A ring needs no more than its neighbours' margins.
    if step >= size.width or not choosing or opened_step < _TIGHTEST:
        return _Fan([at * step for at in range(count)], step, wide)
    playable = [at for at, held in enumerate(cards) if held.playable]
    otherwise = playable[0] if len(playable) == 1 else count - 1
    chosen = next((at for at, held in enumerate(cards) if held.cursor), otherwise)
    # The last card shows whole anyway, and keeps its place.
    chosen = min(chosen, count - 2)
    lefts = [ring if chosen == 0 else 0]
    for at in range(1, count):
        after_chosen = at == chosen + 1
        before = size.width + ring if after_chosen else opened_step
        lefts.append(lefts[-1] + before + (ring if at == chosen else 0))
    return _Fan(lefts, opened_step, 2 * (size.width + ring) + (count - 2) * opened_step)


def _fan(board: Board, area: Region, size: Size, cards: Sequence[Held]) -> None:
    """Pixel cards that can be played all stand higher. Of plain ones, only the chosen do."""
    pixels = board.pixel_fronts(size)
    ring = 1 if pixels else 0
    fan = _lay_out(cards, area.width, size, ring)
    left = area.x + (area.width - fan.width) // 2
    rest = area.bottom - size.height
    lift = 1 if area.height > size.height else 0
    ends = [*fan.lefts[1:], area.width + size.width]
    for held, start, end in zip(cards, fan.lefts, ends, strict=False):
        x = left + start
        showing = size.width if end - start >= size.width else fan.step
        raised = held.cursor or held.marked or (pixels and held.playable)
        _card(board, held, x, rest - lift if raised else rest, size, showing)
        board.target(Region(x, rest - lift, size.width, size.height + lift), held.card)
        if raised and lift and not pixels:  # Or scraps of the cards behind would show under it.
            board.fill(Region(x, area.bottom - 1, size.width, 1), "text")
            if held.cursor:
                board.text(x + showing // 2, area.bottom - 1, "▲", "accent bold")
        if held.under:
            label = held.under.label
            word = label if len(label) <= showing else label[0]
            board.text(x + (showing - len(word) + 1) // 2, area.bottom, word, "text bold")
            board.target(Region(x, area.bottom, showing, 1), held.under.target)
    # Last, so that its ring lies over the next card.
    for held, start in zip(cards, fan.lefts, strict=False):
        if held.cursor and pixels and fan.step == size.width:
            _card(board, held, left + start, rest - lift, size, size.width)


def _card(board: Board, held: Held, x: int, y: int, size: Size, showing: int) -> None:
    card = held.card
    sprite = Sprite(card, x, y, size, held.look, card, "deck", showing=showing, badge=held.badge)
    board.card(sprite)
    pixels = board.pixel_fronts(size)
    if held.cursor:
        board.caret = Offset(x + min(showing, size.width) // 2, y + size.height // 2)
        if pixels and held.look != "cursor":
            board.ring(sprite.region, "dim")  # Not gold, since Enter would not play it.
    if held.new and size != CHIP:
        word = "new" if min(showing, size.width) > 4 else "+"
        if pixels:
            board.text(x + 1, y - 1, word, "onnotice on notice bold")
        else:
            board.text(x + 2 if held.badge else x + 1, y, word, "onnotice on notice bold")


def backs(board: Board, area: Region, size: Size, count: int, key: Hashable) -> None:
    """A hidden hand: all that it shows is how many cards there are."""
    count = min(count, area.width - size.width + 1)
    step, wide = spread(count, area.width, size)
    left = area.x + (area.width - wide) // 2
    for at in range(count):
        board.card(Sprite(None, left + at * step, area.y, size, key=(key, at), source="deck"))
