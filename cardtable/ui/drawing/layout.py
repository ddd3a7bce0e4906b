"""Where the table, the last few events, the prompt and the hand go in a window of any size."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from textual.geometry import Region, Size

from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.drawing.columns import clip, flow, width

SMALLEST = Size(44, 20)
NARROW = 64
"""Under this many columns, things go under each other that would stand side by side."""


class Areas(NamedTuple):
    table: Region
    words: Region
    """The last events, then any notice, then the prompt."""
    controls: Region


def arrange(area: Region, words: int, controls: int, least: int) -> Areas:
    """`words` and `controls` are numbers of rows, and `least` what the table needs."""
    spare = area.height - controls - words - least
    gap = int(spare > 3)
    area = area.shrink((gap, 0, 0, 0))
    below = Region(area.x, area.bottom - controls, area.width, controls)
    # A notice needs a row beside the prompt, but an older event can give way to the table.
    words = max(min(words, 2), words + min(0, spare))
    middle = Region(area.x, below.y - words, area.width, words)
    return Areas(Region(area.x, area.y, area.width, middle.y - gap - area.y), middle, below)


def draw_words(
    canvas: Canvas, area: Region, story: Iterator[str], notice: str, prompt: tuple[str, str] | None
) -> None:
    """From the bottom up, each on as many rows as it needs. The newest event is brightest."""
    inside = area.shrink((0, 1, 0, 1))
    y = area.bottom
    said = [prompt] if prompt else []
    if notice:
        said.append((notice, "onnotice on notice"))
    said += [
        (line, "dim" if age else "text") for age, line in enumerate(islice(story, area.height))
    ]
    for at, (text, ink) in enumerate(said):
        lines = [text] if width(text) <= inside.width else flow(text.split(" "), inside.width)
        if (room := y - area.y) < len(lines):
            if room == 0 or (ink == "dim" and at > 1):
                return
            lines[room - 1 :] = [clip(" ".join(lines[room - 1 :]), inside.width)]
        y -= len(lines)
        for row, line in enumerate(lines, y):
            if text is notice:
                canvas.text(area.x + (area.width - width(line)) // 2 - 1, row, f" {line} ", ink)
            else:
                canvas.centre(inside, row, line, ink)
