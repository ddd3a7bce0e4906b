"""The sizes of cards, and their plain faces: for small cards, ASCII, 16 colours and none.

Every look differs in shape as well as in colour.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from textual.geometry import Size

from cardtable.engine.cards import JACK, RANKS, SUITS, Card
from cardtable.ui.drawing.art import Row

TINY = Size(5, 3)
SHORT = Size(5, 4)
SMALL = Size(7, 5)
SLIM = Size(9, 7)
"""The smallest with a pixel face."""
MEDIUM = Size(11, 7)
LARGE = Size(15, 10)
HUGE = Size(21, 14)
SIZES = (HUGE, LARGE, MEDIUM, SLIM, SMALL, SHORT, TINY)
CHIP = Size(4, 1)
"""Where there is no room for a frame. Its first column is felt, for a marker."""
UNCOVERED = 99

Look = Literal["plain", "dull", "cursor", "marked", "won", "special", "slot"]


class _Style(NamedTuple):
    top: str
    """The left corner, the edge and the right corner."""
    side: str
    bottom: str
    paper: str
    edge: str
    """The frame's ink."""


_STYLES = {
    "plain": _Style("╭─╮", "│", "╰─╯", "paper", "edge on paper"),
    "dull": _Style("╭┄╮", "│", "╰┄╯", "dull", "S on dull"),
    "cursor": _Style("╔═╗", "║", "╚═╝", "lit", "ongold on gold"),
    "marked": _Style("┏━┓", "┃", "┗━┛", "paper", "ongold on gold"),
    "won": _Style("┏━┓", "┃", "┗━┛", "paper", "onnotice on notice"),
    "special": _Style("╒═╕", "│", "╘═╛", "paper", "onnotice on notice"),
    "slot": _Style("╭┄╮", "┆", "╰┄╯", "felt", "line"),
}
_FRAMELESS_PAPERS = {"cursor": "gold", "marked": "gold", "won": "notice", "special": "notice"}
_MARKERS = {"cursor": "▸", "marked": "✓", "special": "»", "dull": "┆"}
_FIGURES = "♞♛♚"
_PIPS = {
    3: "010 101 111 202 212 222 232 323 333 343",
    5: "00100 10001 10101 20002 20102 20202 21202 21212 22122 22222",
    7: "0001000 1000001 1001001 2000002 2001002 2002002 2102002 2102012 2021202 2120212",
}
"""For each number of rows: how many pips are in each, from the ace to the ten."""


def fitting(columns: int, rows: int, most: Size = HUGE) -> Size:
    """The largest card within this many cells, or else the smallest."""
    columns = min(columns, most.width)
    rows = min(rows, most.height)
    return next((size for size in SIZES if size.width <= columns and size.height <= rows), TINY)


def smaller(size: Size) -> Size:
    """The next size down that is less tall."""
    return fitting(size.width, size.height - 1)


@lru_cache(maxsize=1024)
def plain_face(
    card: Card | None, size: Size, look: Look, showing: int, badge: str
) -> tuple[Row, ...]:
    """None is a back. `showing` is how many columns the next card leaves uncovered."""
    if size.height < 3:
        return _frameless(card, size, look, badge)
    inside = size.width - 2
    rows = size.height - 2
    style = _STYLES[look]
    edge = style.edge
    if look == "slot":
        lines = [" " * inside] * rows
        ink = edge
    elif card is None:
        lines = ["╳" * inside] * rows
        ink = "weave on back"
        edge = edge if look == "cursor" else ink
    else:
        lines = _front(card, inside, rows, showing)
        ink = f"{card.suit} on {style.paper} bold"
    top = _stretched(style.top, inside)
    top_inks = [edge] * size.width
    if badge and inside > 3 and showing > inside:
        lines[0] = lines[0][:-1] + badge
    elif badge:
        top[1] = badge
        top_inks[1] = ink
    middle = [Row((style.side, *line, style.side), (edge, *[ink] * inside, edge)) for line in lines]
    return Row(top, top_inks), *middle, Row(_stretched(style.bottom, inside), [edge] * size.width)


def _stretched(edge: str, inside: int) -> list[str]:
    left, across, right = list(edge)
    return [left, *across * inside, right]


def _frameless(card: Card | None, size: Size, look: Look, badge: str) -> tuple[Row, ...]:
    paper = _FRAMELESS_PAPERS.get(look, _STYLES[look].paper)
    if card is None and look == "cursor":
        lines = ["▸" + " " * (size.width - 2) + "◂"] * size.height
        ink = "ongold on gold bold"
    elif card is None:
        lines = ["╳" * size.width] * size.height
        ink = "weave on back"
    elif size.height == 2:
        lines = [RANKS[card.rank].ljust(size.width), SUITS[card.suit].rjust(size.width)]
        ink = f"{card.suit} on {paper} bold"
    else:
        marker = _MARKERS.get(look, badge or " ")
        inks = ("text bold", *[f"{card.suit} on {paper} bold"] * (size.width - 1))
        return (Row((marker, *card.face.rjust(size.width - 1)), inks),)
    return tuple(Row(tuple(line), (ink,) * size.width) for line in lines)


def _front(card: Card, inside: int, rows: int, showing: int) -> list[str]:
    suit = SUITS[card.suit]
    if rows > 1 and showing < 4:
        corner = card.face if showing > len(card.face) else RANKS[card.rank]
        lines = [corner, suit, *[""] * (rows - 2)]
    elif rows < 3:
        lines = [card.face, suit.rjust(inside)][:rows]
    else:
        middle = [line.center(inside) for line in _middle(card, inside, rows - 2)]
        # Half of a 10 would read as a 1.
        lines = [card.face, *middle, card.face.rjust(inside) if showing > inside else ""]
    return [line[:inside].ljust(inside) for line in lines]


def _middle(card: Card, inside: int, rows: int) -> list[str]:
    suit = SUITS[card.suit]
    if rows < 3:
        return [suit] * rows
    if card.rank >= JACK:
        wide = max(1, inside - 4)
        picture = _centred([_FIGURES[card.rank - JACK]], rows - 2)
        if len(picture) > 2:
            picture[0] = suit.ljust(wide)
            picture[-1] = suit.rjust(wide)
        return [f"┌{'─' * wide}┐", *[f"│{line:^{wide}}│" for line in picture], f"└{'─' * wide}┘"]
    gap = " " * max(3, inside // 4 * 2 - 1)
    layouts = ("", suit, suit + gap + suit, " ".join(suit * 3), " ".join(suit * 4))
    pips = _PIPS[max(count for count in _PIPS if count <= rows)].split()[card.rank - 1]
    return _centred([layouts[int(count)] for count in pips], rows)


def _centred(lines: list[str], rows: int) -> list[str]:
    above = (rows - len(lines)) // 2
    return [*[""] * above, *lines, *[""] * (rows - above - len(lines))]
