"""The pictures in deck.txt, and how pixels become cells."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from sys import intern
from typing import NamedTuple

from textual.geometry import Size

Picture = Sequence[str]
"""Rows of pixels, each a character of deck.txt."""


class Row(NamedTuple):
    """Cells, ready for a canvas."""

    chars: Sequence[str]
    inks: Sequence[str]


class Deck(NamedTuple):
    paints: dict[str, str]
    sets: dict[str, dict[str, Picture]]
    """By heading, such as 'suits 7', and then by name."""


@cache
def deck() -> Deck:
    text = Path(__file__).with_name("deck.txt").read_text(encoding="ascii")
    found = Deck({}, {})
    for section in text.split("\n[")[1:]:
        heading, _, body = section.partition("]\n")
        lines = [line.split() for line in body.splitlines() if line and line[0] != ";"]
        if heading == "paints":
            for letter, _name, colour in lines:
                found.paints[letter] = colour
        else:
            for name, *rows in zip(*lines, strict=True):
                found.sets.setdefault(heading, {})[name] = rows
    return found


def picture(heading: str, name: str) -> Picture:
    return deck().sets[heading][name]


def size_of(pixels: Picture) -> Size:
    return Size(len(pixels[0]), len(pixels))


def colours(pixels: Picture, ink: str = "", paper: str = "") -> list[list[str]]:
    """A colour for each pixel, or nothing where it is clear. `ink` is for '#', `paper` for '.'."""
    key = deck().paints | {"#": ink, ".": paper, "=": "darkback", "_": ""}
    return [[key[pixel] for pixel in row] for row in pixels]


def to_cells(pixels: Sequence[Sequence[str]]) -> list[Row]:
    """Two rows of colours to each row of cells.

    Fonts leave hairlines round a block, and most of all above '▀'. So a cell of one colour is only
    a background, and one of two is always '▄'.
    """
    rows = []
    for upper_row, lower_row in zip(pixels[::2], pixels[1::2], strict=True):
        halves = list(zip(upper_row, lower_row, strict=True))
        chars = [" " if upper == lower else "▄" for upper, lower in halves]
        rows.append(Row(chars, [intern(f"{lower} on {upper}") for upper, lower in halves]))
    return rows
