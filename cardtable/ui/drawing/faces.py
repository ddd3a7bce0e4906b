"""What a card looks like, at each size. Every look differs in shape as well as in colour."""

from functools import lru_cache
from typing import Literal

from textual.geometry import Size

from cardtable.engine.cards import ACE, JACK, RANKS, SUITS, Card
from cardtable.ui.drawing import art

TINY = Size(5, 3)
SHORT = Size(5, 4)
SMALL = Size(7, 5)
MEDIUM = Size(9, 7)
LARGE = Size(11, 9)
GRAND = Size(13, 11)
HUGE = Size(17, 13)
VAST = Size(23, 17)
SIZES = (VAST, HUGE, GRAND, LARGE, MEDIUM, SMALL, SHORT, TINY)
CHIP = Size(4, 1)
"""Where there is no room for a frame. Its first column is felt, for a marker."""
UNCOVERED = 99

Look = Literal["plain", "dull", "cursor", "marked", "won", "special", "slot"]
Face = tuple[tuple[tuple[str, ...], tuple[str, ...]], ...]
"""The characters and the inks of each row."""

_LOOKS = {
    "plain": ("╭─╮│╰╯", "paper"),
    "dull": ("╭┄╮┆╰╯", "dull"),
    "cursor": ("╔═╗║╚╝", "lit"),
    "marked": ("┏━┓┃┗┛", "paper"),
    "won": ("┏━┓┃┗┛", "paper"),
    "special": ("╒═╕│╘╛", "paper"),
    "slot": ("╭┄╮┆╰╯", "felt"),
}
_EDGES = {
    "dull": "S on dull",
    "cursor": "ongold on gold",
    "marked": "ongold on gold",
    "won": "onnotice on notice",
    "special": "onnotice on notice",
}
_FIGURES = "♞♛♚"
_PIPS = {
    3: "010 101 111 202 212 222 232 323 333 343",
    5: "00100 10001 10101 20002 20102 20202 21202 21212 22122 22222",
    7: "0001000 1000001 1001001 2000002 2001002 2002002 2102002 2102012 2021202 2120212",
}
"""For each number of rows: how many pips are in each, from the ace to the ten."""


def fitting(columns: int, rows: int, most: Size = VAST) -> Size:
    """The largest card within this many cells, or else the smallest."""
    rows = min(rows, most.height)
    return next((size for size in SIZES if size.width <= columns and size.height <= rows), TINY)


def smaller(size: Size) -> Size:
    return fitting(size.width, size.height - 1)


@lru_cache(maxsize=1024)
def face(
    card: Card | None, size: Size, look: Look = "plain", showing: int = UNCOVERED, badge: str = ""
) -> Face:
    """None is a back. `showing` is how many columns the next card of a fan leaves uncovered."""
    if size.height < 3:
        return _frameless(card, size, look, badge)
    inside = size.width - 2
    rows = size.height - 2
    (frame, paper) = _LOOKS[look]
    edge = _EDGES.get(look, f"edge on {paper}")
    if look == "slot":
        lines = [" " * inside] * rows
        ink = "line"
        edge = "line"
    elif card is None:
        lines = ["╳" * inside] * rows
        ink = "weave on back"
        edge = edge if look == "cursor" else ink
    else:
        lines = _front(card, inside, rows, showing)
        ink = f"{card.suit} on {paper} bold"
    left, across, right, down, low_left, low_right = list(frame)
    top = [left, *across * inside, right]
    rim = (edge,) * size.width
    top_inks = list(rim)
    if badge and inside > 3 and showing > inside:
        lines[0] = lines[0][:-1] + badge
    elif badge:
        top[1] = badge
        top_inks[1] = ink
    return (
        (tuple(top), tuple(top_inks)),
        *[((down, *line, down), (edge, *[ink] * inside, edge)) for line in lines],
        ((low_left, *across * inside, low_right), rim),
    )


def _frameless(card: Card | None, size: Size, look: Look, badge: str) -> Face:
    paper = {"cursor": "gold", "marked": "gold", "won": "notice", "special": "notice"}.get(
        look, _LOOKS[look][1]
    )
    if card is None:
        lines = ["╳" * size.width] * size.height
        ink = "weave on back"
        if look == "cursor":
            lines = ["▸" + " " * (size.width - 2) + "◂"] * size.height
            ink = "ongold on gold bold"
    elif size.height == 2:
        lines = [RANKS[card.rank].ljust(size.width), SUITS[card.suit].rjust(size.width)]
        ink = f"{card.suit} on {paper} bold"
    else:
        marker = {"cursor": "▸", "marked": "✓", "special": "»", "dull": "┆"}.get(look, badge or " ")
        inks = ("text bold", *[f"{card.suit} on {paper} bold"] * (size.width - 1))
        return (((marker, *card.face.rjust(size.width - 1)), inks),)
    return tuple((tuple(line), (ink,) * size.width) for line in lines)


def _front(card: Card, inside: int, rows: int, showing: int) -> list[str]:
    rank = RANKS[card.rank]
    suit = SUITS[card.suit]
    if rows > 1 and showing < 4:
        lines = [card.face if showing > len(card.face) else rank, suit, *[""] * (rows - 2)]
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
    if rows >= 13 and card.rank < JACK:
        return _centred([*art.rank(RANKS[card.rank]), "", *art.suit(card.suit)], rows)
    if rows >= 7 and card.rank == ACE:
        return _centred(art.suit(card.suit), rows)
    if card.rank >= JACK:
        wide = max(1, inside - (2 if rows == 7 else 4))
        picture = [_FIGURES[card.rank - JACK]]
        if rows >= 7:
            picture = art.hat(card.rank)
            picture += ["", *art.rank(RANKS[card.rank])] if rows >= 9 else []
        picture = _centred(picture + (art.suit(card.suit) if rows >= 13 else []), rows - 2)
        if 5 <= rows <= 7:
            picture[0] = suit.ljust(wide)
            picture[-1] = suit.rjust(wide)
        return [f"┌{'─' * wide}┐", *[f"│{line:^{wide}}│" for line in picture], f"└{'─' * wide}┘"]
    gap = " " * max(3, inside // 4 * 2 - 1 + 2 * (rows == 7))
    layouts = ("", suit, suit + gap + suit, " ".join(suit * 3), " ".join(suit * 4))
    pips = _PIPS[min(rows, 7)].split()[card.rank - 1]
    return [layouts[int(count)] for count in pips.center(rows, "0")]


def _centred(lines: list[str], rows: int) -> list[str]:
    above = (rows - len(lines)) // 2
    return [*[""] * above, *lines, *[""] * (rows - above - len(lines))]
