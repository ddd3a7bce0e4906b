"""One random input. Most are keys and places that mean something on the screen that is up."""

from textual.widgets import Input

from cardtable.ui.widgets.canvas import CanvasWidget
from tests.stress.terminals import KEYS

SIZES = [(80, 24)] * 4 + [(44, 20), (46, 48), (101, 31), (140, 45)]
SIZES += [(44, 12), (30, 10), (1, 1), (3, 40), (200, 2)]
_STRAY_KEYS = [*KEYS, *"abcdefghijklmnoprstuvwxyz0123456789AЖé山[", "\x1b[9;9x", "\x1b[1;5C"]
_TEXTS = [
    "Ann",
    "bot",
    "",
    " ",
    "[b]x[/i]",
    "one\r\ntwo",
    "山田 👨‍👩‍👧",
    "\u202eשלום",
    "ж" * 300,
    "../x",
]
_MIDDLE, _RIGHT, _WHEEL_UP, _WHEEL_DOWN = 1, 2, 64, 65
_WAYS_OUT = ("back", "app.pop_screen", "app.quit", "quit", "suspend_process")


async def shake(terminal, luck, codes):
    """Gives the kind of input, and what it was. `codes` are worth pasting."""
    app = terminal.app
    typing = isinstance(app.screen.focused, Input)
    kinds = {"key": 60, "click": 30, "paste": 25 if typing else 3, "resize": 3}
    if app.screen.cramped:
        kinds["resize"] = 100
    (kind,) = luck.choices(list(kinds), kinds.values())
    if kind == "key":
        what = _key(app.screen, luck)
        await terminal.press(what)
    elif kind == "click":
        start = _place(app, luck)
        end = _place(app, luck) if luck.random() < 0.15 else start
        what = start, end, luck.choice([0] * 16 + [_MIDDLE, _RIGHT, _WHEEL_UP, _WHEEL_DOWN])
        await terminal.click(*what)
    elif kind == "paste":
        what = luck.choice(codes if codes and luck.random() < 0.4 else _TEXTS)
        await terminal.paste(what)
    else:
        what = luck.choice(SIZES)
        await terminal.resize(what)
    return kind, what


def _key(screen, luck):
    roll = luck.random()
    if roll < 0.25:
        return "enter"
    keys = [*KEYS, *"abcdefghijklmnopqrstuvwxyz23"]
    bound = [key for key in keys if any(map(_stays, screen.offers(key)))]
    return luck.choice(bound if bound and roll < 0.85 else _STRAY_KEYS)


def _stays(offer):
    return offer.binding.action not in _WAYS_OUT


def _place(app, luck):
    """A cell of a card, a button or a row, or else any."""
    area = app.size.region
    if luck.random() < 0.75:
        canvases = [each for each in app.screen.query(CanvasWidget) if each.region]
        targets = [
            target.translate(canvas.region.offset)
            for canvas in canvases
            for target, _ in canvas.board.targets
        ]
        area = luck.choice([each for each in targets if each] or [area])
    return luck.choice(area.column_range), luck.choice(area.line_range)
