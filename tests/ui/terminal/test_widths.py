"""No name moves any other cell, whatever width a terminal gives it."""

import re
import unicodedata

import pytest
from rich.cells import cell_len, get_character_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Size

from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.drawing.strips import changes, runs, strip_of
from cardtable.ui.terminal.capabilities import Capabilities
from cardtable.ui.terminal.encoder import Run, encode

NAMES = [
    "प्रिया",
    "प्रिया शर्मा",
    "தமிழ்",
    "น้ำ",
    "👨‍👩‍👧",
    "👍🏽",
    "Al❤️",
    "🇮🇳",
    "e\u0301",
    "太郎",
    "דנה",
]


def spacing(char):
    """As xterm and tmux: each code point by itself, and a cell for a vowel sign."""
    kind = unicodedata.category(char)
    return 1 if kind == "Mc" else 2 if char in "🏽🇮🇳" else get_character_cell_size(char)


def narrow(char):
    return min(1, get_character_cell_size(char))


def shown(frame, size, row=None):
    row, x = row or ["#"] * 50, 0
    for column, char in re.findall(
        r"\x1b\[\d+;(\d+)H|\x1b\[[\d;]*m|(.)", frame.replace("\u200e", "")
    ):
        if column:
            x = int(column) - 1
        elif char and size(char):
            row[x : x + size(char)] = [char, ""][: size(char)]
            x += size(char)
        elif char:
            row[x - 1] += char
    return row


def style(ink):
    return Style()


@pytest.mark.parametrize("size", [spacing, narrow])
def test_on_the_canvas_the_name_is_whole_and_the_rest_stays_put(size):
    before, row = Canvas(Size(50, 1)), [" "] * 50
    for name in NAMES:
        canvas = Canvas(Size(50, 1))
        canvas.text(1, 0, f"[{name}] 8 9")
        row = shown(
            encode(runs(canvas, changes(before, canvas), style, Offset()), Capabilities()),
            size,
            row,
        )
        end, before = 2 + width(name), canvas
        assert row[:2] == [" ", "["] and "".join(row[end:]) == "] 8 9".ljust(50 - end), name
        assert "".join(row[2:end]).strip() == name.replace("\ufe0f", "")
        assert cell_len(strip_of(canvas, 0, style).text) == 50
        assert all(width(clip(name, most)) <= most for most in range(9))


@pytest.mark.parametrize("size", [spacing, narrow])
def test_in_a_widget_nothing_moves_and_nothing_is_drawn_outside(size):
    for name in NAMES:
        for after in ("", "|8", " 8", "        8"):
            end = 2 + cell_len(name)
            run = Run(2, 0, cell_len(name + after), [Segment(name), Segment(after)])
            row = shown(encode([run], Capabilities()), size)
            assert row[:2] == ["#", "#"] and "#" not in row[2:end], name
            rest = after.lstrip(" ").ljust(50 - end - after.count(" "), "#")
            assert row[-len(rest) :] == list(rest), name
        assert name.replace("\ufe0f", "") in "".join(row)
