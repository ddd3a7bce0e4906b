"""The title bar, the bar of keys, and the one button."""

from collections.abc import Hashable, Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from cardtable.ui.drawing.canvas import Canvas, Key
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.drawing.layout import NARROW

TALL = 3
"""The rows of a button, or of an entry in a list, that a finger can hit."""
CHOSEN = "ongold on gold bold"
"""The ink of whatever has the cursor."""


def is_phone(window: Size) -> bool:
    """Whether this is the shape of an upright phone, on which everything is tapped."""
    return window.width < NARROW and window.height >= 30


def has_room(window: Size) -> bool:
    """Whether a page in this window can spare the rows for tall buttons."""
    return window.height >= 24


def title_bar(canvas: Canvas, title: str, details: Sequence[str] = (), status: str = "") -> None:
    """If both don't fit, the status gives way to the details; in a narrow window, they to it."""
    columns = canvas.area.width
    canvas.fill(Region(0, 0, columns, 1), "bartext on bar")
    room = columns
    if status and columns < NARROW:
        room -= width(status) + 2
    x = canvas.text(1, 0, clip(title, room - 1), "key on bar bold")
    x = canvas.text(x, 0, _whole_details(details, room - x), "bartext on bar")
    if x + width(status) + 2 <= columns:
        canvas.text(columns - width(status) - 1, 0, status, "bartext on bar bold")


def _whole_details(details: Sequence[str], room: int) -> str:
    """As many as fit, since half a word would say nothing."""
    forms = ["".join(f" · {detail}" for detail in details)]
    for count in range(len(details), 0, -1):
        more = " …" if count < len(details) else ""
        forms.append(f" · {', '.join(details[:count])}{more}")
    return next((form for form in forms if width(form) < room), "")


def key_lines(keys: Sequence[Key], columns: int) -> list[list[Key]]:
    """Every action keeps its key. Arrows and Enter go without saying where that saves a line."""
    actions = [key for key in keys if key.target is not None]
    unobvious = [key for key in actions if key.shown != "Enter"]
    brief = [key._replace(does=key.does.split()[0]) for key in unobvious]
    for line in (list(keys), actions, unobvious, brief):
        if _length(line, gap=2) <= columns:
            return [line]
    lines: list[list[Key]] = [[]]
    for key in actions:
        if _length([*lines[-1], key], gap=2) > columns:
            lines.append([])
        lines[-1].append(key)
    return lines


def key_bar(canvas: Canvas, keys: Sequence[Key]) -> None:
    """Fills the canvas. Rows to spare go round the lines, and can be tapped too."""
    columns, rows = canvas.area.size
    canvas.fill(canvas.area, "bartext on bar")
    lines = key_lines(keys, columns)
    pitch = max(1, rows // len(lines))
    for number, line in enumerate(lines):
        _key_line(canvas, Region(0, number * pitch, columns, pitch), line)


def _key_line(canvas: Canvas, area: Region, keys: Sequence[Key]) -> None:
    gap = 3 if _length(keys, gap=3) <= area.width else 2
    y = area.y + area.height // 2
    x = 1
    for key in keys:
        start = x
        if key.shown:
            x = canvas.text(x, y, key.shown, "key on bar bold") + 1
        x = canvas.text(x, y, key.does, "bartext on bar" if key.shown else "key on bar bold")
        if key.target is not None:
            canvas.target(Region(start - 1, area.y, x - start + 2, area.height), key.target)
        x += gap


def _length(keys: Sequence[Key], gap: int) -> int:
    words = sum(width(f"{key.shown} {key.does}".lstrip()) for key in keys)
    return 1 + words + gap * (len(keys) - 1)


class Button(NamedTuple):
    label: str
    """It may end with its key in brackets, which is dropped where there is no room."""
    target: Hashable
    quiet: bool = False
    """It leads away from what the screen is for, so it is only an outline."""
    padding: str = " "
    """Between the label and each end."""

    @property
    def width(self) -> int:
        return width(self.label) + 2 * len(self.padding) + 2

    def without_key(self) -> "Button":
        words, _, _ = self.label.partition(" (")
        return self._replace(label=words)


def slab(canvas: Canvas, area: Region, role: str, paper: str = "felt") -> None:
    """A patch of colour. A tall one has half rows above and below, to part it from the next."""
    if area.height < TALL:
        canvas.fill(area, f"text on {role}")
        return
    if canvas.pixels:
        ground = "" if paper == "felt" else paper
        canvas.half_row(area.x, area.y, area.width, upper=ground, lower=role)
        canvas.half_row(area.x, area.bottom - 1, area.width, upper=role, lower=ground)
    else:
        outline(canvas, area, paper)
    canvas.fill(area.shrink((1, 0, 1, 0)), f"text on {role}")


def outline(canvas: Canvas, area: Region, paper: str = "felt") -> None:
    """A rounded line round the area."""
    inside = area.width - 2
    ink = _on("line", paper)
    canvas.text(area.x, area.y, f"╭{'─' * inside}╮", ink)
    for y in range(area.y + 1, area.bottom - 1):
        canvas.text(area.x, y, f"│{' ' * inside}│", ink)
    canvas.text(area.x, area.bottom - 1, f"╰{'─' * inside}╯", ink)


def _on(role: str, paper: str) -> str:
    """Felt goes unnamed, so that the canvas can put the row's own ground in its place."""
    return role if paper == "felt" else f"{role} on {paper}"


def button(
    canvas: Canvas,
    x: int,
    y: int,
    shown: Button,
    *,
    chosen: bool = False,
    dimmed: bool = False,
    tall: bool = False,
    paper: str = "felt",
) -> None:
    """`y` is its top row, and `paper` what it lies on. Each state has a shape of its own."""
    area = Region(x, y, shown.width, TALL if tall else 1)
    middle = y + area.height // 2
    label = shown.label
    if canvas.touch:
        label = shown.without_key().label.center(len(label))
    words = f"{shown.padding}{label}{shown.padding}"
    hollow = dimmed or (not chosen and (shown.quiet or not canvas.pixels))
    if tall and hollow:
        outline(canvas, area, paper)
        canvas.text(x + 1, middle, words, _on("dim" if dimmed else "text", paper))
    elif dimmed:
        canvas.text(x, middle, f"·{words}·", "dim on shade")
    elif chosen:
        slab(canvas, area, "gold", paper)
        canvas.text(x, middle, f"▸{words}◂", CHOSEN)
    elif shown.quiet:
        canvas.text(x, middle, f" {words} ", "text on shade")
    else:
        slab(canvas, area, "button", paper)
        canvas.text(x, middle, f" {words} " if tall else f"[{words}]", "onbutton on button")
    canvas.target(area, shown.target)
    if chosen:
        canvas.caret = Offset(x + 1, middle)


def button_row(
    canvas: Canvas,
    area: Region,
    y: int,
    buttons: Sequence[Button],
    cursor: Hashable = None,
    *,
    dimmed: bool = False,
    tall: bool = False,
    paper: str = "felt",
) -> None:
    """Centred on one line, with labels shortened if need be."""
    if canvas.touch:
        buttons = [each.without_key() for each in buttons]
    buttons = _squeezed(buttons, area.width)
    gap = 2 if _span(buttons, gap=2) + 2 <= area.width else 1
    x = area.x + (area.width - _span(buttons, gap)) // 2
    for each in buttons:
        chosen = each.target == cursor
        button(canvas, x, y, each, chosen=chosen, dimmed=dimmed, tall=tall, paper=paper)
        x += each.width + gap


def button_lines(buttons: Sequence[Button], columns: int) -> list[Sequence[Button]]:
    """Shared evenly among as few lines as hold them."""
    for count in range(1, len(buttons)):
        each = ceil(len(buttons) / count)
        lines = [buttons[start : start + each] for start in range(0, len(buttons), each)]
        if all(_span(line, gap=1) <= columns for line in lines):
            return lines
    return [[each] for each in buttons]


def buttons_height(buttons: Sequence[Button], columns: int, tall: bool) -> int:
    """The rows that `button_block` needs."""
    return len(button_lines(buttons, columns)) * (TALL if tall else 1)


def button_block(
    canvas: Canvas,
    area: Region,
    buttons: Sequence[Button],
    cursor: Hashable = None,
    *,
    dimmed: bool = False,
    paper: str = "felt",
) -> None:
    """On as many lines as they need, from the top of the area, and tall if it has the rows."""
    tall = buttons_height(buttons, area.width, tall=True) <= area.height
    y = area.y
    for line in button_lines(buttons, area.width):
        button_row(canvas, area, y, line, cursor, dimmed=dimmed, tall=tall, paper=paper)
        y += TALL if tall else 1


def _span(buttons: Sequence[Button], gap: int) -> int:
    return sum(each.width for each in buttons) + gap * (len(buttons) - 1)


def _squeezed(buttons: Sequence[Button], columns: int) -> Sequence[Button]:
    """The keys in brackets go first, then the padding, and then the end of the longest label."""
    if _span(buttons, gap=1) > columns:
        buttons = [each.without_key() for each in buttons]
    if _span(buttons, gap=1) > columns:
        buttons = [each._replace(padding="") for each in buttons]
    over = _span(buttons, gap=1) - columns
    if over <= 0:
        return buttons
    longest = max(buttons, key=lambda each: each.width)
    shortened = longest._replace(label=clip(longest.label, width(longest.label) - over))
    return [shortened if each is longest else each for each in buttons]
