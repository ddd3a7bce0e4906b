"""Where the table, the log, the prompt and the hand go in a window of any size."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from textual.geometry import Region

from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.columns import clip, flow, width
from cardtable.ui.games.scene import Scene

_LARGEST = (176, 52)
_SIDE = 34


class Areas(NamedTuple):
    table: Region
    log: Region
    prompt: Region
    controls: Region


def body(window: Region, scene: Scene[Any]) -> tuple[Region, Region | None]:
    """The middle of the window between the bars, and the log's panel beside it if it fits."""
    columns, rows = min(window.width, _LARGEST[0]), min(window.height - 2, _LARGEST[1])
    area = Region((window.width - columns) // 2, (window.height - rows) // 2, columns, rows)
    if columns - _SIDE < scene.least_columns:
        return area, None
    main, side = area.split_vertical(-_SIDE)
    return main, side.shrink((1, 1, 1, 0))


def arrange(main: Region, side: Region | None, scene: Scene[Any], below: int) -> Areas:
    """`below` is the number of rows under the prompt."""
    gap = int(main.height - below - scene.least_rows > 8)
    main = main.shrink((gap, 0, gap, 0))
    controls = Region(main.x, main.bottom - below, main.width, below)
    prompt = Region(main.x, controls.y - 1 - gap, main.width, 1)
    rows = prompt.y - main.y
    lines = 0 if side else max(1, min(2 + 2 * gap, rows - scene.least_rows))
    table = Region(main.x, main.y, main.width, rows - lines - gap)
    return Areas(table, side or Region(main.x, table.bottom, main.width, lines), prompt, controls)


def log_lines(board: Board, area: Region, story: Iterator[str]) -> None:
    """The newest at the bottom, and brightest."""
    for age, line in enumerate(islice(story, area.height)):
        board.centre(area, area.bottom - 1 - age, line, "dim" if age else "text")


def side_panels(
    board: Board, area: Region, story: Iterator[str], lines: Sequence[tuple[str, str]]
) -> None:
    """The log, and under it the game's keys if that leaves the log room."""
    if lines and area.height - len(lines) >= 18:
        area, keys = area.split_horizontal(-len(lines) - 2)
        board.panel(keys, "Keys")
        x = keys.x + 3 + max(width(key) for key, _ in lines)
        for y, (key, does) in enumerate(lines, keys.y + 1):
            board.text(keys.x + 2, y, key, "accent on shade bold")
            board.text(x, y, clip(does, keys.right - x - 2), "dim on shade")
    _log_panel(board, area, story)


def _log_panel(board: Board, area: Region, story: Iterator[str]) -> None:
    board.panel(area, "What happened")
    inside, lines = area.shrink((1, 2, 1, 2)), list[tuple[str, str]]()
    for age, sentence in enumerate(story):
        first, *more = flow(sentence.split(" "), inside.width - 1)
        ink = "dim on shade" if age else "text on shade bold"
        if len(lines) + 1 + len(more) > inside.height:
            break
        lines[:0] = [(first, ink), *[(" " + line, ink) for line in more]]
    for y, (line, ink) in enumerate(lines, inside.y):
        board.prose(inside.x, y, line, ink)
