"""The title bar, the bar of keys, and buttons."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from cardtable.ui.drawing.canvas import Canvas, Key
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.drawing.layout import NARROW


class Button(NamedTuple):
    label: str
    target: Hashable

    @property
    def width(self) -> int:
        return width(self.label) + 4


def title_bar(canvas: Canvas, title: str, details: Sequence[str] = (), status: str = "") -> None:
    """If both don't fit, the status gives way to the details; in a narrow window, they to it."""
    columns = canvas.area.width
    canvas.fill(Region(0, 0, columns, 1), "bartext on bar")
    room = columns - (width(status) + 2 if status and columns < NARROW else 0)
    x = canvas.text(1, 0, clip(title, room - 1), "key on bar bold")
    rest = "".join(f" · {detail}" for detail in details)
    for count in range(len(details), -1, -1):  # Half a word would say nothing.
        if x + width(rest) >= room:
            more = " …" if count < len(details) else ""
            rest = f" · {', '.join(details[:count])}{more}" if count else ""
    x = canvas.text(x, 0, rest, "bartext on bar")
    if x + width(status) + 2 <= columns:
        canvas.text(columns - width(status) - 1, 0, status, "bartext on bar bold")


def key_bar(canvas: Canvas, keys: Sequence[Key]) -> None:
    """Where all don't fit, arrows and Enter go, and then the keys' names: a word can be tapped."""
    y = canvas.area.height - 1
    columns = canvas.area.width
    canvas.fill(Region(0, y, columns, 1), "bartext on bar")
    needed = [key for key in keys if key.target is not None]
    few = [key for key in needed if key.shown != "Enter"]
    forms = (keys, needed, few, _words(needed), _words(few), _words(few, short=True))
    keys = next((form for form in forms if _length(form, 2) <= columns), forms[-1])
    while _length(keys, 1) > columns:
        keys = keys[1:]
    x = 1
    gap = next((gap for gap in (3, 2) if _length(keys, gap) <= columns), 1)
    for key in keys:
        start = x
        if key.shown:
            x = canvas.text(x, y, key.shown, "key on bar bold") + 1
        x = canvas.text(x, y, key.does, "bartext on bar" if key.shown else "key on bar")
        if key.target is not None:
            canvas.target(Region(start, y, max(3, x - start), 1), key.target)
        x += gap


def _words(keys: Sequence[Key], short: bool = False) -> list[Key]:
    return [Key("", key.does.split()[0] if short else key.does, key.target) for key in keys]


def _length(keys: Sequence[Key], gap: int) -> int:
    return 2 + sum(width(f"{key.shown} {key.does}".strip()) + gap for key in keys) - gap


def button(
    canvas: Canvas, x: int, y: int, shown: Button, *, chosen: bool = False, dimmed: bool = False
) -> None:
    """Each state has its own ends, for terminals without colour."""
    ends, ink = ("▸◂", "ongold on gold bold") if chosen else ("[]", "onbutton on button")
    if dimmed:
        ends = "··"
        ink = "dim on shade"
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
    if sum(each.width + 1 for each in buttons) > area.width + 1:
        # The key in brackets goes first, and then the end of the longest label.
        buttons = [each._replace(label=each.label.partition(" (")[0]) for each in buttons]
        if (over := sum(each.width + 1 for each in buttons) - area.width - 1) > 0:
            longest = max(buttons, key=lambda each: each.width)
            short = longest._replace(label=clip(longest.label, longest.width - 4 - over))
            buttons = [short if each is longest else each for each in buttons]
    filled = sum(each.width for each in buttons)
    gap = 2 if filled + 2 * len(buttons) <= area.width else 1
    x = area.x + (area.width - filled - gap * (len(buttons) - 1)) // 2
    for each in buttons:
        button(canvas, x, y, each, chosen=each.target == cursor, dimmed=dimmed)
        x += each.width + gap
