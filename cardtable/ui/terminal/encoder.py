"""Turning what changed on screen into as few bytes as this terminal needs.

Textual resends a line from a widget's left edge and restates both colours for every run. It also
caches escape codes on styles that all apps in a process share, so one client's colour depth would
leak to the next. Encoding here avoids all three.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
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
    return frame if capabilities.unicode else frame.translate(ASCII)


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
            rest = rest + text[done : word.start()] + " " * (end - start)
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


def _encode(runs: Iterable[Run], colours: int) -> str:
    out = []
    cursor = (-1, -1)
    now_marks = ""
    now_ink = "39"
    now_paper = "49"
    for x, y, width, segments in runs:
        if (x, y) != cursor:
            out.append(f"\x1b[{y + 1};{x + 1}H")
        cursor = (x + width, y)
        for text, style, _ in segments:
            marks, ink, paper = _codes(style, colours)
            codes = []
            if marks != now_marks:
                codes.append("0" + marks)
                now_marks = marks
                now_ink = "39"
                now_paper = "49"
            if ink != now_ink and (marks or not text.isspace()):
                codes.append(now_ink := ink)
            if paper != now_paper:
                codes.append(now_paper := paper)
            out.append(f"\x1b[{';'.join(codes)}m{text}" if codes else text)
    return "".join(out) + "\x1b[0m"


@lru_cache(maxsize=4096)
def _codes(style: Style | None, colours: int) -> tuple[str, str, str]:
    """The codes for a style's attributes, its ink and its paper."""
    style = style or Style.null()
    reverse = bool(style.reverse)
    if not colours and style.bgcolor:
        reverse ^= sum(style.bgcolor.get_truecolor(foreground=False)) > 384
    switches = {1: style.bold, 2: style.dim, 3: style.italic, 4: style.underline, 7: reverse}
    marks = "".join(f";{code}" for code, on in switches.items() if on)
    return marks, _colour(style.color, colours, True), _colour(style.bgcolor, colours, False)


def _colour(colour: Color | None, colours: int, ink: bool) -> str:
    if not colours or colour is None or colour.is_default:
        return "39" if ink else "49"
    if colours == 16:
        rgb = colour.get_truecolor()
        at = min(
            range(16), key=lambda n: sum((a - b) ** 2 for a, b in zip(rgb, _RGB[n], strict=True))
        )
        return str((30 if ink else 40) + at % 8 + 60 * (at > 7))
    if colour.triplet in _NUMBERED:
        colour = Color.from_ansi(_NUMBERED[colour.triplet])
    elif colours != TRUE_COLOUR:
        colour = colour.downgrade(ColorSystem.EIGHT_BIT)
    return ";".join(colour.get_ansi_codes(foreground=ink))
