"""Turning what changed on screen into as few bytes as this terminal needs.

Textual resends a line from a widget's left edge and restates both colours for every run. It also
caches escape codes on styles that all apps in a process share, so one client's colour depth would
leak to the next. Encoding here avoids all three.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import dist
from typing import NamedTuple

from rich.cells import cell_len
from rich.color import Color, ColorSystem
from rich.segment import Segment
from rich.style import Style

from cardtable.ui.terminal.capabilities import TRUE_COLOUR, Capabilities
from cardtable.ui.terminal.glyphs import ASCII
from cardtable.ui.terminal.widths import fit, unsure, unsure_words

SIXTEEN = {
    "black": "#000000", "red": "#aa0000", "green": "#00aa00", "yellow": "#aa5500",
    "blue": "#0000aa", "magenta": "#aa00aa", "cyan": "#00aaaa", "white": "#aaaaaa",
    "BLACK": "#555555", "RED": "#ff5555", "GREEN": "#55ff55", "YELLOW": "#ffff55",
    "BLUE": "#5555ff", "MAGENTA": "#ff55ff", "CYAN": "#55ffff", "WHITE": "#ffffff",
}  # fmt: skip
"""In the order of their codes, with the bright ones in capitals."""
_LEFT_TO_RIGHT = "\u200e"
_RGB = [tuple(bytes.fromhex(colour[1:])) for colour in SIXTEEN.values()]
_NUMBERED = {Color.from_ansi(number).get_truecolor(): number for number in range(22, 256)}
"""Sent by number at any depth, in half the bytes. Terminals' themes may change the first 22."""


class Run(NamedTuple):
    """Cells next to each other in one row."""

    x: int
    y: int
    width: int
    segments: Iterable[Segment]


def encode(runs: Iterable[Run], capabilities: Capabilities) -> str:
    runs = [Run(x, y, width, list(segments)) for x, y, width, segments in runs]
    frame = _encode(runs, capabilities.colours)
    if unsure(frame):
        frame = _encode((part for run in runs for part in _anchored(run)), capabilities.colours)
    return frame if capabilities.unicode else frame.translate(ASCII).replace(_LEFT_TO_RIGHT, "")


def _anchored(run: Run) -> Iterator[Run]:
    """The run with blanks for words of unsure width, and then each word laid over its blanks.

    So no other cell's place depends on them. A word may use the spaces after it, but for the one
    that parts it from what follows, and loses whatever a terminal might draw beyond those.
    """
    blanked = []
    words = []
    x = run.x
    for text, style, _ in run.segments:
        rest = ""
        done = 0
        for word in unsure_words(text):
            start, end = (cell_len(text[:at]) for at in word.span())
            words.append((x + start, end - start, word[0], style))
            rest += text[done : word.start()] + " " * (end - start)
            done = word.end()
        blanked.append(Segment(rest + text[done:], style))
        x += cell_len(text)
    yield run._replace(segments=blanked)
    line = "".join(segment.text for segment in blanked)
    for number, (x, width, text, style) in enumerate(words, 1):
        limit = words[number][0] - run.x if number < len(words) else len(line)
        after = line[x + width - run.x : limit]
        spaces = len(after) - len(after.lstrip(" "))
        room = width + max(0, spaces - 1)
        # With no width to go by, whatever comes next has to say where it is.
        yield Run(x, run.y, -x - 1, [Segment(fit(text, room), style)])
        if after and _is_right_to_left(text):
            # GNOME Terminal would turn round all between two such words, and the digits after.
            # The mark goes on the next cell, since on the word's last it spoils kitty's letters.
            styles = [each.style for each in blanked for _ in each.text]
            marked = Segment(after[0] + _LEFT_TO_RIGHT, styles[x + width - run.x])
            yield Run(x + width, run.y, -x - width - 1, [marked])


def _is_right_to_left(word: str) -> bool:
    return any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in word)


class _Colour(NamedTuple):
    """Its codes."""

    as_ink: str
    as_paper: str


_OWN = _Colour("39", "49")
_BOLD = ";1"


class _Pen(NamedTuple):
    """What a terminal writes with."""

    marks: str = ""
    ink: _Colour = _OWN
    paper: _Colour = _OWN
    swapped: bool = False
    """By reverse video, which costs a third of what naming a colour does."""


def _encode(runs: Iterable[Run], colours: int) -> str:
    out = []
    cursor = (-1, -1)
    pen = _Pen()
    for x, y, width, segments in runs:
        if (x, y) != cursor:
            out.append(f"\x1b[{y + 1};{x + 1}H")
        cursor = (x + width, y)
        for text, style, _ in segments:
            codes, pen = _change(pen, style, text.isspace(), colours)
            out.append(codes + text)
    return "".join(out) + "\x1b[0m"


@lru_cache(maxsize=8192)
def _change(pen: _Pen, style: Style | None, blank: bool, colours: int) -> tuple[str, _Pen]:
    """The fewest codes by which this pen writes in this style, and the pen after them."""
    marks, ink, paper, _ = _pen_for(style or Style.null(), colours)
    codes = []
    if {marks, pen.marks} == {"", _BOLD}:
        codes.append("1" if marks else "22")
    elif marks != pen.marks:
        codes.append("0" + marks)
        pen = _Pen(marks)
    unseen_ink = blank and not marks
    # Among 16 colours, and for bold, terminals differ in what reverse video does.
    may_swap = colours > 16 and not marks and _OWN not in (ink, paper)
    swap = may_swap and paper != pen.paper and (paper == pen.ink or ink == pen.paper)
    if swap:
        wanted = _Pen(marks, paper, pen.paper if unseen_ink else ink, swapped=True)
    else:
        wanted = _Pen(marks, pen.ink if unseen_ink else ink, paper)
    if wanted.swapped != pen.swapped:
        codes.append("7" if wanted.swapped else "27")
    if wanted.ink != pen.ink:
        codes.append(wanted.ink.as_ink)
    if wanted.paper != pen.paper:
        codes.append(wanted.paper.as_paper)
    return f"\x1b[{';'.join(codes)}m" if codes else "", wanted


@lru_cache(maxsize=2048)
def _pen_for(style: Style, colours: int) -> _Pen:
    reverse = bool(style.reverse)
    if not colours and style.bgcolor and sum(style.bgcolor.get_truecolor(foreground=False)) > 384:
        reverse = not reverse
    switches = {1: style.bold, 2: style.dim, 3: style.italic, 4: style.underline, 7: reverse}
    marks = "".join(f";{code}" for code, on in switches.items() if on)
    return _Pen(marks, _colour(style.color, colours), _colour(style.bgcolor, colours))


def _colour(colour: Color | None, colours: int) -> _Colour:
    if not colours or colour is None or colour.is_default:
        return _OWN
    if colours == 16:
        rgb = colour.get_truecolor()
        nearest = min(range(16), key=lambda number: dist(rgb, _RGB[number]))
        code = 30 + nearest if nearest < 8 else 90 + nearest - 8
        return _Colour(str(code), str(code + 10))
    if colour.triplet in _NUMBERED:
        colour = Color.from_ansi(_NUMBERED[colour.triplet])
    elif colours != TRUE_COLOUR:
        colour = colour.downgrade(ColorSystem.EIGHT_BIT)
    return _Colour(";".join(colour.get_ansi_codes()), ";".join(colour.get_ansi_codes(False)))
