"""Turning what changed on screen into as few bytes as this terminal needs.

Textual resends a line from a widget's left edge and restates both colours for every run. It also
caches escape codes on styles that all apps in a process share, so one client's colour depth would
leak to the next. Encoding here avoids all three.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.color import Color, ColorSystem
from rich.segment import Segment
from rich.style import Style

from cardtable.ui.terminal.capabilities import TRUE_COLOUR, Capabilities
from cardtable.ui.terminal.glyphs import ASCII

SIXTEEN = {
    "black": "#000000", "red": "#aa0000", "green": "#00aa00", "yellow": "#aa5500",
    "blue": "#0000aa", "magenta": "#aa00aa", "cyan": "#00aaaa", "white": "#aaaaaa",
    "BLACK": "#555555", "RED": "#ff5555", "GREEN": "#55ff55", "YELLOW": "#ffff55",
    "BLUE": "#5555ff", "MAGENTA": "#ff55ff", "CYAN": "#55ffff", "WHITE": "#ffffff",
}  # fmt: skip
"""In the order of their codes, with the bright ones in capitals."""
_RGB = [tuple(bytes.fromhex(colour[1:])) for colour in SIXTEEN.values()]


class Run(NamedTuple):
    """Cells next to each other in one row."""

    x: int
    y: int
    width: int
    segments: Iterable[Segment]


def encode(runs: Iterable[Run], capabilities: Capabilities) -> str:
    out, cursor, colours = [], (-1, -1), capabilities.colours
    now_marks, now_ink, now_paper = "", "39", "49"
    for x, y, width, segments in runs:
        if (x, y) != cursor:
            out.append(f"\x1b[{y + 1};{x + 1}H")
        cursor = (x + width, y)
        for text, style, _ in segments:
            marks, ink, paper = _codes(style, colours)
            codes = []
            if marks != now_marks:
                codes.append("0" + marks)
                now_marks, now_ink, now_paper = marks, "39", "49"
            if ink != now_ink and (marks or not text.isspace()):
                codes.append(now_ink := ink)
            if paper != now_paper:
                codes.append(now_paper := paper)
            out.append(f"\x1b[{';'.join(codes)}m{text}" if codes else text)
    frame = "".join(out) + "\x1b[0m"
    return frame if capabilities.unicode else frame.translate(ASCII)


@lru_cache(maxsize=4096)
def _codes(style: Style | None, colours: int) -> tuple[str, str, str]:
    """The codes for a style's attributes, its ink and its paper."""
    style = style or Style.null()
    reverse = bool(style.reverse)
    if not colours and style.bgcolor:
        reverse ^= sum(style.bgcolor.get_truecolor(foreground=False)) > 384
    switches = {";1": style.bold, ";3": style.italic, ";4": style.underline, ";7": reverse}
    marks = "".join(code for code, on in switches.items() if on)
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
    if colours != TRUE_COLOUR:
        colour = colour.downgrade(ColorSystem.EIGHT_BIT)
    return ";".join(colour.get_ansi_codes(foreground=ink))
