"""Drawing the middle of Durak's table: the stock and the trump, the burned cards, the bout."""

from collections.abc import Sequence

from textual.geometry import Offset, Region, Size

from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import MEDIUM, SHORT, SIZES, SLIM, SMALL, Look, fitting, smaller
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.drawing.pile import SIGN, caption, pile, spread, suit_sign

from .position import Pair, View


def draw_piles(board: Board, area: Region, view: View, most: Size, pairs: int) -> Region:
    """To either side, or on a phone above. Gives the room that they leave for the bout."""
    if area.width < NARROW:
        if area.height < MEDIUM.height + SIGN.height + 2:
            return area
        above, bout = area.split_horizontal(SIGN.height + 1)
        _draw_stock(board, above, view, SMALL)
        _draw_burned(board, above, view, SMALL)
        return bout
    if area.height <= SHORT.height:
        return area
    size = fitting(max(SLIM.width, area.width // 9 + 1), area.height - 1, most)
    bout = area.shrink((0, 0, 0, _draw_stock(board, area, view, size) + 1))
    size = smaller(size) if size.height > SMALL.height else size
    beside = bout.shrink((0, size.width + 3, 0, 0))
    # The burned cards matter least, so they give way to a long bout.
    if beside.width < pairs * (MEDIUM.width + _aside(MEDIUM) + 1):
        return bout
    _draw_burned(board, area, view, size)
    return beside


def _draw_stock(board: Board, area: Region, view: View, size: Size) -> int:
    """The trump lies across under it, and its suit stays when it has gone. Gives the width."""
    x = area.x + 2
    y = area.y + (area.height - size.height) // 2
    out = Size(6, 3)
    if board.pixels and size.height >= SIGN.height:
        out = Size(max(SIGN.width, size.width * 3 // 4), max(SIGN.height, size.width // 2))
    heap = Region(x, y, *size)
    board.anchor("deck", x, y)
    if view.stock > 1:
        end = Region(heap.right, y + (size.height - out.height) // 2, *out)
        suit_sign(board, end, view.trump.suit, view.trump.face)
        pile(board, x, y, size, view.stock - 1, "deck")
    elif view.stock:
        board.stamp(Sprite(view.trump, x, y, size, badge="★"))
    else:
        sign = Size(max(SIGN.width, size.width), max(out.height, size.width // 2 + 1))
        heap = Region(x, y + (size.height - sign.height) // 2, *sign)
        suit_sign(board, heap, view.trump.suit)
    caption(board, heap, f"Stock {view.stock}" if view.stock else "Trumps", "text")
    return 2 + size.width + out.width


def _draw_burned(board: Board, area: Region, view: View, size: Size) -> None:
    x = area.right - size.width - 1
    y = area.y + (area.height - size.height) // 2
    board.anchor("swept", x, y)
    if view.burned:
        heap = pile(board, x, y, size, len(view.burned), "swept")
        caption(board, heap, f"{len(view.burned)} burned")


def draw_bout(
    board: Board, area: Region, pairs: Sequence[Pair], most: Size, look: Look, mover: int | None
) -> None:
    """Each defence lies across its attack, clear of the corner. `mover` laid the last card."""
    count = max(1, len(pairs))
    size = _bout_size(board, area, count, most)
    rows_to_spare = area.height - size.height
    aside, drop = _across(board, area, size)
    beside_corner = board.pixel_fronts(size) or drop == 1
    step, wide = spread(count, area.width - aside, size, gap=aside + 2)
    if count > 1 and step <= size.width + aside:
        aside = min(aside, max(4, step // 2) if beside_corner else max(1, step - 4))
    left = area.x + (area.width - wide - aside) // 2
    y = area.y + max(0, rows_to_spare - drop + 1) // 2
    if not pairs:
        board.stamp(Sprite(None, left + aside // 2, y + drop // 2, size, "slot"))
    for at, (attack, defence) in enumerate(pairs):
        x = left + at * step
        clear = size.width + aside if at == count - 1 else step
        showing = aside if defence and beside_corner else clear
        board.card(Sprite(attack, x, y, size, look, attack, mover, "swept", showing=showing))
        board.target(Region(x, y, *size), attack)
        if defence:
            sprite = Sprite(defence, x + aside, y + drop, size, look, defence, mover, "swept")
            board.card(sprite._replace(showing=clear - aside))


def _across(board: Board, area: Region, size: Size) -> Offset:
    """From an attack to the defence that lies on it."""
    rows_to_spare = area.height - size.height
    if board.pixel_fronts(size):
        return Offset(_aside(size), 2 if rows_to_spare >= 3 else 1)
    if rows_to_spare < 2:
        return Offset(_aside(size), 1)
    # Two rows down, a plain card is clear of the corner wherever it lies.
    return Offset(max(2, size.width // 3), 2)


def _aside(size: Size) -> int:
    """How much of an attack shows beside its defence: on a large card, enough for its suit."""
    return size.width * 2 // 3 if size.width > MEDIUM.width else max(4, size.width // 2)


def _bout_size(board: Board, area: Region, count: int, most: Size) -> Size:
    """The largest at which the pairs lie apart, so that it is plain which card beat which."""
    largest = fitting(area.width * 5 // 8, max(SHORT.height, area.height - 1), most)
    for size in SIZES[SIZES.index(largest) : SIZES.index(SHORT)]:
        aside, _ = _across(board, area, size)
        if count * (size.width + aside + 1) - 1 <= area.width:
            return size
    return SHORT
