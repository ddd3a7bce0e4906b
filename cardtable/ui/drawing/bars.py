"""The title bar, the bar of keys, and buttons."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from cardtable.ui.drawing.canvas import Canvas, Key
from cardtable.ui.drawing.columns import clip, width


class Button(NamedTuple):
    label: str
    target: Hashable

    @property
    def width(self) -> int:
        return width(self.label) + 4


def title_bar(canvas: Canvas, title: str, details: Sequence[str] = (), status: str = "") -> None:
    """The status gives way to the details if both don't fit."""
    columns = canvas.area.width
    canvas.fill(Region(0, 0, columns, 1), "bartext on bar")
    x = canvas.text(1, 0, title, "key on bar bold")
    rest = "".join(f" · {detail}" for detail in details)
    if x + width(rest) >= columns:
        rest = clip(" · " + ", ".join(details), columns - x)
    x = canvas.text(x, 0, rest, "bartext on bar")
    if x + width(status) + 3 <= columns:
        canvas.text(columns - width(status) - 1, 0, status, "bartext on bar bold")


def key_bar(canvas: Canvas, keys: Sequence[Key]) -> None:
    """Where all don't fit, the first give way: they are the ones that go without saying."""
    y, columns = canvas.area.height - 1, canvas.area.width
    canvas.fill(Region(0, y, columns, 1), "bartext on bar")
    sizes = [width(key.shown) + 1 + width(key.does) for key in keys]
    while sum(sizes) + 2 * len(sizes) > columns:
        keys, sizes = keys[1:], sizes[1:]
    x, gap = 1, 3 if sum(sizes) + 3 * len(sizes) <= columns else 2
    for key, size in zip(keys, sizes, strict=True):
        after = canvas.text(x, y, key.shown, "key on bar bold")
        canvas.text(after + 1, y, key.does, "bartext on bar")
        if key.target is not None:
            canvas.target(Region(x, y, size, 1), key.target)
        x += size + gap


def button(
    canvas: Canvas, x: int, y: int, shown: Button, *, chosen: bool = False, dimmed: bool = False
) -> None:
    """Each state has its own ends, for terminals without colour."""
    ends, ink = ("▸◂", "ongold on gold bold") if chosen else ("[]", "onbutton on button")
    if dimmed:
        ends, ink = "··", "dim on shade"
    canvas.text(x, y, f"{ends[0]} {shown.label} {ends[1]}", ink)
    canvas.target(Region(x, y, shown.width, 1), shown.target)


def button_row(
    canvas: Canvas,
    area: Region,
    y: int,
    buttons: Sequence[Button],
    cursor: Hashable = None,
    *,
    dimmed: bool = False,
) -> None:
    filled = sum(each.width for each in buttons)
    gap = 2 if filled + 2 * len(buttons) <= area.width else 1
    x = area.x + (area.width - filled - gap * (len(buttons) - 1)) // 2
    for each in buttons:
        button(canvas, x, y, each, chosen=each.target == cursor, dimmed=dimmed)
        x += each.width + gap
