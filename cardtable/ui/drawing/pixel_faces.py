"""Where the pictures of deck.txt go on a card, at each size and however much of it is covered."""

from functools import lru_cache
from sys import intern
from typing import NamedTuple

from textual.geometry import Size

from cardtable.engine.cards import JACK, RANKS, SUITS, Card
from cardtable.ui.drawing import art
from cardtable.ui.drawing.art import Picture, Row
from cardtable.ui.drawing.canvas import paper_of
from cardtable.ui.drawing.faces import HUGE, LARGE, MEDIUM, SLIM, SMALL

_SEALS = (10, 6)
_NARROWEST_DRAWN = 5
"""Columns: with fewer, a 10 can only be written."""


class _Set(NamedTuple):
    """The heights of the pictures for cards of at least this size."""

    size: Size
    rank: int
    suit: int
    court: int
    margin: int


_SETS = (
    _Set(HUGE, rank=9, suit=13, court=23, margin=2),
    _Set(LARGE, rank=7, suit=11, court=11, margin=1),
    _Set(Size(11, 8), rank=7, suit=7, court=11, margin=1),
    _Set(MEDIUM, rank=5, suit=7, court=11, margin=1),
)


class _Paper:
    """A card while it is being drawn."""

    def __init__(self, size: Size, colour: str, ink: str) -> None:
        self.width = size.width
        self.height = 2 * size.height
        self._colour = colour
        self._ink = ink
        self._pixels = [[colour] * self.width for _ in range(self.height)]
        self._texts: list[tuple[int, int, str]] = []

    def paste(self, x: int, y: int, picture: Picture, background: str = "") -> None:
        colours = art.colours(picture, self._ink, background)
        for row, line in enumerate(colours, y):
            for column, colour in enumerate(line, x):
                if colour:
                    self._pixels[row][column] = colour

    def write(self, x: int, row: int, text: str) -> None:
        self._texts.append((x, row, text[: self.width - x]))

    def cells(self, edged: bool) -> tuple[Row, ...]:
        """`edged` gives it a fine line down the left, to part it from a card that it touches.

        That is in the card's own ink, since a third colour would double the bytes of a fan.
        """
        rows = []
        for number, row in enumerate(art.to_cells(self._pixels)):
            chars = list(row.chars)
            inks = list(row.inks)
            if edged and chars[0] == " " and paper_of(inks[0]) == self._colour:
                chars[0] = "▏"
                inks[0] = f"{self._ink} on {self._colour}"
            for x in range(1, self.width):
                # A blank shows no ink, and with its neighbour's it makes one run to send.
                if chars[x] == " " and paper_of(inks[x]) == paper_of(inks[x - 1]):
                    inks[x] = inks[x - 1]
            for x, text in [(x, text) for x, at, text in self._texts if at == number]:
                chars[x : x + len(text)] = text
                inks[x : x + len(text)] = [f"{self._ink} on {self._colour} bold"] * len(text)
            rows.append(Row(tuple(chars), tuple(map(intern, inks))))
        return tuple(rows)


@lru_cache(maxsize=1024)
def pixel_face(
    card: Card | None, size: Size, colour: str, showing: int, badge: str, edged: bool
) -> tuple[Row, ...]:
    """None is a back. `showing` is how many columns the next card leaves uncovered."""
    if card is None:
        return _back(size).cells(edged)
    paper = _Paper(size, colour, card.suit)
    # The last column is only margin.
    whole = showing >= size.width - 1
    fits = [each for each in _SETS if each.size.height <= size.height]
    chosen = next((each for each in fits if each.size.width <= size.width), None)
    if not whole or size.width < SLIM.width:
        _index_only(paper, card, fits, min(showing, size.width), badge)
    elif chosen is None or (card.rank >= JACK and chosen.size.width < LARGE.width):
        _picture_only(paper, card, badge)
    elif card.rank >= JACK:
        _court(paper, card, chosen, badge)
    else:
        _number(paper, card, chosen, badge)
    return paper.cells(edged)


def _rank(card: Card, height: int) -> Picture:
    return art.picture(f"ranks {height}", RANKS[card.rank])


def _suit(card: Card, height: int) -> Picture:
    return art.picture(f"suits {height}", card.suit)


def _figure(card: Card, height: int) -> Picture:
    return art.picture(f"courts {height}", str(card))


def _number(paper: _Paper, card: Card, chosen: _Set, badge: str) -> None:
    """The rank in one corner, and the suit in the opposite one."""
    margin = chosen.margin
    suit = _suit(card, chosen.suit)
    rank = _rank(card, chosen.rank)
    paper.paste(margin, margin, rank)
    x = paper.width - len(suit) - margin
    y = paper.height - len(suit) - margin
    # A rank that reaches the head of the suit would run into it. A heart has a blank row there.
    if "#" in suit[0] and margin + art.size_of(rank).width >= x + len(suit) // 2 - 1:
        y = max(y, margin + len(rank) + 1)
    paper.paste(x, y, suit)
    _sign(paper, card, badge, margin)


def _court(paper: _Paper, card: Card, chosen: _Set, badge: str) -> None:
    """The suit goes under the rank beside a tall figure, and over the head of a short one."""
    margin = chosen.margin
    suit = _suit(card, 7)
    figure = _figure(card, chosen.court)
    wide, tall = art.size_of(figure)
    paper.paste(margin, margin, _rank(card, chosen.rank))
    if tall > 2 * wide:
        paper.paste(1, 2 * margin + chosen.rank + 1, suit)
        paper.paste(paper.width - wide - 1, paper.height - tall - margin, figure)
    else:
        paper.paste(paper.width - len(suit) - 1, margin, suit)
        paper.paste(paper.width - wide - 1, paper.height - tall, figure)
    _sign(paper, card, badge, margin)


def _sign(paper: _Paper, card: Card, badge: str, margin: int) -> None:
    """The rank and suit as text, in the bottom left corner."""
    paper.write(margin, paper.height // 2 - margin, card.face + badge)


def _picture_only(paper: _Paper, card: Card, badge: str) -> None:
    """Under the rank and suit as text, where there is no room to draw both."""
    picture = _figure(card, 11) if card.rank >= JACK else _suit(card, 7)
    wide, tall = art.size_of(picture)
    paper.paste((paper.width - wide) // 2, max(2, (paper.height - tall + 1) // 2), picture)
    paper.write(1, 0, card.face + badge)


def _index_only(paper: _Paper, card: Card, fits: list[_Set], showing: int, badge: str) -> None:
    """As large a rank and suit as show whole."""
    if showing < _NARROWEST_DRAWN:
        beside = len(card.face) < showing
        lines = [card.face, badge] if beside else [RANKS[card.rank], SUITS[card.suit], badge]
        for row, line in enumerate(lines):
            paper.write(1, row, line)
        return
    roomy = (each for each in fits if art.size_of(_rank(card, each.rank)).width + 2 <= showing)
    rank = _rank(card, next(roomy, fits[-1]).rank)
    own = fits[0]
    margin = own.margin if showing > 8 else 1
    paper.paste(min(margin, showing - art.size_of(rank).width), own.margin, rank)
    below = 2 * own.margin + len(rank)
    for height, needs in ((11, margin + 12), (7, margin + 9)):
        if needs <= showing and below + height + 2 * own.margin <= paper.height:
            paper.paste(margin, below, _suit(card, height))
            _sign(paper, card, badge, own.margin)
            return
    # The text is then all that gives the suit, so it goes where the eye is.
    paper.write(margin, (own.margin + len(rank) + 1) // 2, card.face + badge)


@lru_cache(maxsize=64)
def emblem(suit: str, size: Size, words: str = "") -> tuple[Row, ...]:
    """A piece of paper with as large a suit as fits, under any words."""
    paper = _Paper(size, "paper", suit)
    top = 2 if words else 1
    room = min(paper.width - 2, paper.height - top - 1)
    height = next((height for height in (13, 11) if height < room), 7)
    y = top + (paper.height - top - height) // 2
    paper.paste((paper.width - height) // 2, y, art.picture(f"suits {height}", suit))
    paper.write((paper.width - len(words)) // 2, 0, words)
    return paper.cells(edged=bool(words))


def _back(size: Size) -> _Paper:
    paper = _Paper(size, "paper", "weave")
    wide = paper.width - 2
    tall = paper.height - 2
    tile = art.picture("backs", "lattice" if size.width >= SMALL.width else "check")
    across = [abs(2 * x + 1 - wide) // 2 % len(tile[0]) for x in range(wide)]
    down = [abs(2 * y + 1 - tall) // 2 % len(tile) for y in range(tall)]
    paper.paste(1, 1, ["".join(tile[y][x] for x in across) for y in down], background="back")
    for height in _SEALS:
        seal = art.picture(f"seals {height}", "seal")
        seal_wide = art.size_of(seal).width
        if seal_wide + 2 <= wide and height + 4 <= tall:
            paper.paste((paper.width - seal_wide) // 2, (paper.height - height) // 2, seal)
            break
    return paper
