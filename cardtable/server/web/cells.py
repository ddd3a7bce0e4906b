"""What changed on screen, in the form that the page draws.

A run is `[x, y, piece, ...]`. A piece is `[text, style]` with one character for each cell, or
`[word, style, width]` for a word that must be shaped as a whole, as in Arabic, or is wide.
A style is `INK PAPER MARKS`, as in `f1f5ec 11592e bu`: bold, italic and underlined by initial.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from rich.cells import cell_len
from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet
from rich.style import Style

from cardtable.ui.terminal.encoder import Run
from cardtable.ui.terminal.widths import unsure, unsure_words

Piece = tuple[str, str] | tuple[str, str, int]

# For the theme that leaves these to the terminal.
_OWN_INK = ColorTriplet(230, 230, 230)
_OWN_PAPER = ColorTriplet(18, 18, 18)


def cells(runs: Iterable[Run]) -> list[list[int | Piece]]:
    changed = []
    for run in runs:
        row: list[int | Piece] = [run.x, run.y]
        for text, style, _ in run.segments:
            if unsure(text):
                row.extend(_with_words_apart(text, _name_of(style)))
            else:
                row.append((text, _name_of(style)))
        changed.append(row)
    return changed


def _with_words_apart(text: str, style: str) -> Iterator[Piece]:
    done = 0
    for word in unsure_words(text):
        yield text[done : word.start()], style
        yield word[0], style, cell_len(word[0])
        done = word.end()
    yield text[done:], style


@lru_cache(maxsize=4096)
def _name_of(style: Style | None) -> str:
    style = style or Style.null()
    ink = _colour(style.color, _OWN_INK)
    paper = _colour(style.bgcolor, _OWN_PAPER)
    if style.reverse:
        ink, paper = paper, ink
    if style.dim:
        ink = blend_rgb(ink, paper, 0.4)
    switches = {"b": style.bold, "i": style.italic, "u": style.underline}
    marks = "".join(mark for mark, on in switches.items() if on)
    return f"{ink.hex[1:]} {paper.hex[1:]} {marks}"


def _colour(colour: Color | None, own: ColorTriplet) -> ColorTriplet:
    return own if colour is None or colour.is_default else colour.get_truecolor()
