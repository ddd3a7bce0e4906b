"""What a card looks like, at each size. Every look differs in shape as well as in colour."""

from functools import lru_cache
from typing import Literal

from textual.geometry import Size

from cardtable.engine.cards import JACK, RANKS, SUITS, Card

TINY, SHORT, SMALL, MEDIUM = Size(5, 3), Size(5, 4), Size(7, 5), Size(9, 7)
LARGE, GRAND, HUGE = Size(11, 9), Size(13, 11), Size(17, 13)
SIZES = (HUGE, GRAND, LARGE, MEDIUM, SMALL, SHORT, TINY)
UNCOVERED = 99

Look = Literal["plain", "dark", "dull", "cursor", "won", "slot"]
Face = tuple[tuple[tuple[str, ...], tuple[str, ...]], ...]
"""The characters and the inks of each row."""

_LOOKS = {
    "plain": ("╭─╮│╰╯", "paper"),
    "dark": ("╭─╮│╰╯", "paper"),
    "dull": ("╭┄╮┆╰╯", "dull"),
    "cursor": ("╔═╗║╚╝", "lit"),
    "won": ("┏━┓┃┗┛", "paper"),
    "slot": ("╭┄╮┆╰╯", "felt"),
}
_FIGURES = "♞♛♚"
_PIPS = {
    3: "010 101 111 202 212 222 232 323 333 343",
    5: "00100 10001 10101 20002 20102 20202 21202 21212 22122 22222",
    7: "0001000 1000001 1001001 2000002 2001002 2002002 2102002 2102012 2021202 2120212",
}
"""For each number of rows: how many pips are in each, from the ace to the ten."""


def fitting(columns: int, rows: int, most: Size = LARGE) -> Size:
    """The largest card within this many cells, or else the smallest."""
    rows = min(rows, most.height)
    return next((size for size in SIZES if size.width <= columns and size.height <= rows), TINY)


@lru_cache(maxsize=1024)
def face(card: Card | None, size: Size, look: Look = "plain", showing: int = UNCOVERED) -> Face:
    """None is a back. `showing` is how many columns the next card of a fan leaves uncovered."""
    inside, rows, (frame, paper) = size.width - 2, size.height - 2, _LOOKS[look]
    edge = "ongold on gold" if look in ("cursor", "won") else f"edge on {paper}"
    if look == "slot":
        lines, ink, edge = [" " * inside] * rows, "line", "line"
    elif card is None:
        lines, ink = ["╳" * inside] * rows, f"weave on {'darkback' if look == 'dark' else 'back'}"
        edge = edge if look == "cursor" else ink
    else:
        lines, ink = _front(card, inside, rows, showing), f"{card.suit} on {paper} bold"
    left, across, right, down, low_left, low_right = list(frame)
    rim = (edge,) * size.width
    return (
        ((left, *across * inside, right), rim),
        *[((down, *line, down), (edge, *[ink] * inside, edge)) for line in lines],
        ((low_left, *across * inside, low_right), rim),
    )


def _front(card: Card, inside: int, rows: int, showing: int) -> list[str]:
    rank, suit = RANKS[card.rank], SUITS[card.suit]
    if rows > 1 and showing < 4:
        lines = [card.face if showing > len(card.face) else rank, suit, *[""] * (rows - 2)]
    elif rows < 3:
        lines = [card.face, suit.rjust(inside)][:rows]
    else:
        middle = [line.center(inside) for line in _middle(card, inside, rows - 2)]
        # Half of a 10 would read as a 1.
        lines = [card.face, *middle, card.face.rjust(inside) * (showing > inside)]
    return [line[:inside].ljust(inside) for line in lines]


def _middle(card: Card, inside: int, rows: int) -> list[str]:
    suit, half = SUITS[card.suit], rows // 2
    if rows < 3:
        return [suit] * rows
    if card.rank >= JACK:
        wide = max(1, inside - 4)
        picture = [""] * (rows - 2)
        picture[0], picture[-1] = suit.ljust(wide), suit.rjust(wide)
        picture[half - 1] = _FIGURES[card.rank - JACK]
        return [f"┌{'─' * wide}┐", *[f"│{line:^{wide}}│" for line in picture], f"└{'─' * wide}┘"]
    gap = " " * max(3, inside // 4 * 2 - 1 + 2 * (rows == 7))
    layouts = ("", suit, suit + gap + suit, " ".join(suit * 3), " ".join(suit * 4))
    pips = _PIPS[min(rows, 7)].split()[card.rank - 1].center(rows, "0")
    return [layouts[int(count)] for count in pips]
