"""Where the table, the last few events, the prompt and the hand go in a window of any size."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.drawing.columns import clip, flow, width

SMALLEST = Size(44, 20)
NARROW = 64
"""Under this many columns, things go under each other that would stand side by side."""
_NOTICE = "onnotice on notice"


class Areas(NamedTuple):
    table: Region
    words: Region
    """The last events, then any notice, then the prompt."""
    controls: Region


def arrange(area: Region, words: int, controls: int, least: int) -> Areas:
    """`words` and `controls` are numbers of rows, and `least` what the table needs."""
    spare = area.height - controls - words - least
    gap = 1 if spare > 7 else 0
    # A notice needs a row beside the prompt, but an older event can give way to the table.
    if spare < 0:
        words = max(min(words, 2), words + spare)
    rest, below = area.split_horizontal(area.height - controls)
    table, middle = rest.split_horizontal(rest.height - words)
    return Areas(table.shrink((gap, 0, gap, 0)), middle, below)


def draw_words(
    canvas: Canvas, area: Region, story: Sequence[str], notice: str, prompt: tuple[str, str] | None
) -> None:
    """From the bottom up, each on as many rows as it needs. The newest event is brightest.

    The terminal's cursor rests on the prompt, until something chosen takes it.
    """
    inside = area.shrink((0, 1, 0, 1))
    said = [prompt] if prompt else []
    if notice:
        said.append((notice, _NOTICE))
    said += [(line, "dim" if age else "text") for age, line in enumerate(story)]
    y = area.bottom
    for at, (text, ink) in enumerate(said):
        lines = [text] if width(text) <= inside.width else flow(text.split(" "), inside.width)
        room = y - area.y
        if room < len(lines):
            if room == 0 or (ink == "dim" and at > 1):
                return
            lines[room - 1 :] = [clip(" ".join(lines[room - 1 :]), inside.width)]
        y -= len(lines)
        for row, line in enumerate(lines, y):
            # In the middle of the canvas, unless that would run out of the area.
            x = min((canvas.area.width - width(line)) // 2, inside.right - width(line))
            if ink == _NOTICE:
                canvas.text(x - 1, row, f" {line} ", ink)
            else:
                canvas.prose(x, row, line, ink)
            if prompt and at == 0 and row == y:
                canvas.caret = Offset(x, y)
