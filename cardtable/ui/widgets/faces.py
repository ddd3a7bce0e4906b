"""What a card looks like, at each size. Every look differs in shape as well as in colour."""

from functools import lru_cache
from typing import Literal

from textual.geometry import Size

from cardtable.engine.cards import JACK, RANKS, SUITS, Card

TINY, SHORT, SMALL, MEDIUM, LARGE = Size(5, 3), Size(5, 4), Size(7, 5), Size(9, 7), Size(11, 9)
HUGE = Size(17, 13)

Look = Literal["plain", "dull", "cursor", "won", "slot"]
Face = tuple[tuple[tuple[str, ...], tuple[str, ...]], ...]
"""The characters and the inks of each row."""

_FRAMES = {
    "plain": "╭─╮│╰╯",
    "dull": "╭┄╮┆╰╯",
    "cursor": "╔═╗║╚╝",
    "won": "┏━┓┃┗┛",
    "slot": "╭┄╮┆╰╯",
}
_PAPERS = {"plain": "paper", "dull": "dull", "cursor": "lit", "won": "lit", "slot": "felt"}
_FIGURES = "♞♛♚"
# The pips in each row, for ranks 1 to 10.
_FIVE_ROWS = "00100 10001 10101 20002 20102 20202 21202 21212 22122 22222".split()  # noqa: SIM905
_THREE_ROWS = "010 101 111 202 212 222 232 323 333 343".split()  # noqa: SIM905


def fitting(columns: int, rows: int, most: Size = LARGE) -> Size:
    """The largest card within this many cells, or else the smallest."""
    sizes, rows = (HUGE, LARGE, MEDIUM, SMALL, SHORT), min(rows, most.height)
    return next((size for size in sizes if size.width <= columns and size.height <= rows), TINY)


@lru_cache(maxsize=1024)
def face(card: Card | None, size: Size, look: Look = "plain", showing: int = 99) -> Face:
    """None is a back. `showing` is how many columns the next card of a fan leaves uncovered."""
    inside, rows = size.width - 2, size.height - 2
    paper = _PAPERS[look]
    edge = f"edge on {paper}" if look in ("plain", "dull") else "ongold on gold"
    if look == "slot":
        lines, ink, edge = [" " * inside] * rows, "line", "line"
    elif card is None:
        lines, ink = ["╳" * inside] * rows, "weave on back"
        edge = edge if look == "cursor" else "weave on back"
    else:
        lines, ink = _front(card, inside, rows, showing), f"{card.suit} on {paper} bold"
    left, across, right, down, low_left, low_right = list(_FRAMES[look])
    rim = (edge,) * size.width
    return (
        ((left, *across * inside, right), rim),
        *[((down, *line, down), (edge, *[ink] * inside, edge)) for line in lines],
        ((low_left, *across * inside, low_right), rim),
    )


def _front(card: Card, inside: int, rows: int, showing: int) -> list[str]:
    rank, suit = RANKS[card.rank], SUITS[card.suit]
    if rows > 1 and showing < 4:
        lines = [rank, suit, *[""] * (rows - 2)]
    elif rows < 3:
        lines = [card.face, suit.rjust(inside)][:rows]
    else:
        middle = _pips(card, rows - 2) if showing > inside else [""] * (rows - 2)
        lines = [card.face, *[line.center(inside) for line in middle], card.face.rjust(inside)]
        if showing <= inside:
            lines[1], lines[-1] = suit, ""
    return [line[:inside].ljust(inside) for line in lines]


def _pips(card: Card, rows: int) -> list[str]:
    suit = SUITS[card.suit]
    if rows == 9:
        # Twice the size: the same picture, spread out.
        spread = [" ".join(line) for line in _pips(card, 5)]
        if card.rank >= JACK:
            spread = [
                line.replace("─ ", "──").replace("┌ ", "┌─").replace("└ ", "└─") for line in spread
            ]
        between = f"│{' ' * 11}│" * (card.rank >= JACK)
        return [row for line in spread for row in (line, between)][:rows]
    if rows not in (3, 5):
        return [suit * (row == rows // 2) for row in range(rows)]
    if card.rank >= JACK:
        figure = _FIGURES[card.rank - JACK]
        if rows == 3:
            return ["┌───┐", f"│ {figure} │", "└───┘"]
        return ["┌─────┐", f"│{suit}    │", f"│  {figure}  │", f"│    {suit}│", "└─────┘"]
    layouts = ("", suit, f"{suit}   {suit}", " ".join(suit * 3), " ".join(suit * 4))
    return [layouts[int(n)] for n in (_FIVE_ROWS if rows == 5 else _THREE_ROWS)[card.rank - 1]]
