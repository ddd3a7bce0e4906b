"""A hand of cards. As it grows it fans more tightly, then takes more rows, then turns to chips."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from cardtable.engine.cards import Card
from cardtable.ui.drawing.bars import Button
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import CHIP, SHORT, TINY, Look
from cardtable.ui.drawing.pile import spread

_TIGHTEST = 3
"""An edge and two columns, which a 10 needs, and a finger too."""


class Held(NamedTuple):
    card: Card
    look: Look = "plain"
    raised: bool = False
    cursor: bool = False
    badge: str = ""
    new: bool = False
    under: Button | None = None
    """A word or a box below the card."""


def hand(board: Board, area: Region, size: Size, cards: Sequence[Held], spare: int = 0) -> int:
    """Draw the hand, leaving `spare` columns on its right, and give the column after it.

    If the area is taller than the cards, its first row is for those that are raised.
    """
    room = area.width - spare
    # With one row inside its frame, a card can't put the suit under the rank.
    if size.height > 2 and spread(len(cards), room, size)[0] >= _TIGHTEST + (size == TINY):
        return _fan(board, area, size, cards, room)
    most = (room - SHORT.width) // _TIGHTEST + 1
    lines = -(-len(cards) // most)
    size = SHORT
    pitch = 3
    if lines * pitch > area.height:
        lines = -(-len(cards) // max(1, room // CHIP.width))
        size = CHIP
        pitch = 1
    across = -(-len(cards) // max(1, lines))
    step, wide = spread(across, room, size, gap=0)
    left = area.x + min((area.width - wide) // 2, room - wide)
    top = area.y + max(0, area.height - pitch * (lines - 1) - size.height) // 2
    for at, held in enumerate(cards[: across * (area.height // pitch)]):
        x, y = left + at % across * step, top + at // across * pitch
        look: Look = "cursor" if held.cursor and size == CHIP else held.look
        _card(board, held._replace(look=look), x, y, size, step)
        board.target(Region(x, y, size.width, pitch), held.card)
        if held.cursor and size != CHIP:
            board.text(x, y + 1, "▸", "ongold on gold bold")
    return left + wide


def _fan(board: Board, area: Region, size: Size, cards: Sequence[Held], room: int) -> int:
    step, wide = spread(len(cards), room, size)
    left = area.x + min((area.width - wide) // 2, room - wide)
    lift = int(area.height > size.height)
    # The chosen card is drawn out from under the next, as far as the one before stays readable.
    out = max(0, min(size.width - step, step - _TIGHTEST, left - area.x))
    top = area.y + lift
    for at, held in enumerate(cards):
        last = at == len(cards) - 1
        place = left + at * step
        x = place - (out if held.cursor and not last else 0)
        next_out = out if at + 2 < len(cards) and cards[at + 1].cursor else 0
        showing = size.width if last else place + step - next_out - x
        _card(board, held, x, top - (lift if held.raised else 0), size, showing)
        board.target(Region(x, area.y, size.width, size.height + lift), held.card)
        visible = size.width if last else min(size.width, step)
        if held.raised and lift:  # Or scraps of the cards behind would show under it.
            board.fill(Region(x, top + size.height - 1, size.width, 1), "text")
        if held.cursor and lift:
            board.text(place + visible // 2, top + size.height - 1, "▲", "accent bold")
        if held.under:
            word = held.under.label if len(held.under.label) <= visible else held.under.label[0]
            board.text(place + (visible - len(word) + 1) // 2, top + size.height, word, "text bold")
            board.target(Region(place, top + size.height, visible, 1), held.under.target)
    return left + wide


def _card(board: Board, held: Held, x: int, y: int, size: Size, showing: int) -> None:
    card = held.card
    board.card(Sprite(card, x, y, size, held.look, card, "deck", showing=showing, badge=held.badge))
    if held.new and size != CHIP:
        word = "new" if min(showing, size.width) > 4 else "+"
        board.text(x + 1 + bool(held.badge), y, word, "onnotice on notice bold")


def backs(board: Board, area: Region, size: Size, count: int, key: Hashable, gap: int = 1) -> None:
    """A hidden hand: all that it shows is how many cards there are."""
    count = min(count, area.width - size.width + 1)
    step, wide = spread(count, area.width, size, gap)
    left = area.x + (area.width - wide) // 2
    for at in range(count):
        board.card(Sprite(None, left + at * step, area.y, size, key=(key, at), source="deck"))
