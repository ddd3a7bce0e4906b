"""From a canvas to Textual."""

import pytest
from rich.style import Style
from textual.geometry import Size

from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.drawing.strips import LazyStrip, strip_of


@pytest.mark.parametrize(
    "use",
    [
        list,
        len,
        lambda strip: (strip.text, strip.cell_length),
        lambda strip: list(strip.crop(2, 7)),
        lambda strip: [list(part) for part in strip.divide([12])],
        lambda strip: [list(part) for part in strip.divide([3, 12])],
    ],
)
def test_a_lazy_strip_is_as_good_as_a_real_one(use):
    canvas = Canvas(Size(12, 1))
    canvas.fill(canvas.area, "white on green")
    canvas.text(2, 0, "K♥ 明", "red on white")
    assert use(LazyStrip(canvas, 0, Style.parse)) == use(strip_of(canvas, 0, Style.parse))
