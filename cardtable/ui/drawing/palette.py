"""Themes. Everything drawn names a role, such as `accent`, and a palette gives it a colour.

Gold means "your move" and nothing else: `accent` as text, and `gold` and `lit` as paper. Headings
are `title`, names of keys are `key`, and news is `onnotice on notice`.
"""

from functools import cache

from rich.color import Color
from rich.style import Style

from cardtable.ui.drawing.canvas import paper_of
from cardtable.ui.terminal.encoder import SIXTEEN

_OWN = "ansi_default"
"""The terminal's own ink or paper, as a stylesheet names it."""
_GROUNDS = ("felt", "baize", "shade")

# S, H, C and D are the suits on a card; s, h, c and d are the suits in text on the table.
# The colours of a card's face are among xterm's 256, which take the fewest bytes to send.
_FELT = {
    "felt": "#0f4a2b", "shade": "#0a3820", "line": "#3f8a5a", "text": "#f1f5ec", "dim": "#b4dcbd",
    "baize": "#17693c", "shadow": "#0f4f2c", "rail": "#7a4a26", "onwarn": "#2b0d06",
    "bar": "#08240f", "bartext": "#d3e4d4", "key": "#ffffff", "accent": "#ffd75f",
    "ongold": "#241a00", "gold": "#ffd75f", "warn": "#ffc0ad", "button": "#e4eddf",
    "onbutton": "#10301b", "paper": "#ffffff", "dull": "#c6c6c6", "lit": "#ffefb3",
    "edge": "#767676", "back": "#27468f", "weave": "#5f81d4", "darkback": "#1b3374",
    "title": "#ffffff", "notice": "#bfe3f5", "onnotice": "#0b2836",
    "S": "#1c1c1c", "H": "#d70000", "C": "#1c1c1c", "D": "#d70000",
    "s": "#ffffff", "h": "#ffbdbd", "c": "#ffffff", "d": "#ffbdbd",
}  # fmt: skip
_THEMES = {
    "felt": {},
    "midnight": {
        "felt": "#18233f", "shade": "#101830", "line": "#43568a", "dim": "#9fb0d8",
        "text": "#eef1fa", "bar": "#090d1c", "bartext": "#c9d3ee",
        "button": "#dde3f4", "onbutton": "#141c36", "back": "#8f2440", "weave": "#c9627d",
        "darkback": "#701a31", "baize": "#243a6b", "shadow": "#192850", "rail": "#6b7699",
    },
    "claret": {
        "felt": "#48121f", "shade": "#350c16", "line": "#96485a", "dim": "#dcadb6",
        "text": "#fbf0ee", "bar": "#22060d", "bartext": "#ecd2d6",
        "button": "#f3e2df", "onbutton": "#3d0e19", "back": "#1b5259", "weave": "#4a969c",
        "darkback": "#123d43", "baize": "#741f33", "shadow": "#541624", "rail": "#9c6b3c",
    },
    "light": {
        "felt": "#d3e0ca", "shade": "#c3d3b9", "line": "#86997f", "text": "#1b2a1e",
        "dim": "#4a5e4c", "bar": "#2f5d3d", "bartext": "#f1f5ec", "accent": "#843c00",
        "gold": "#f5b92e", "warn": "#a80f22", "button": "#2f5d3d", "onbutton": "#ffffff",
        "baize": "#bcd6b4", "shadow": "#9dba97", "rail": "#b08a5e",
        "dull": "#b2b2b2", "H": "#af0000", "D": "#af0000",
        "onwarn": "#ffffff",
        "title": "#1b4a2a", "notice": "#1d4f7c", "onnotice": "#ffffff",
        "s": "#000000", "h": "#b00f25", "c": "#000000", "d": "#b00f25",
    },
    "contrast": {
        "felt": "#000000", "shade": "#000000", "line": "#ffffff", "text": "#ffffff",
        "dim": "#d9d9d9", "bar": "#262626", "bartext": "#ffffff", "key": "#ffffff",
        "accent": "#ffff00", "gold": "#ffff00", "ongold": "#000000", "button": "#ffffff",
        "onbutton": "#000000", "paper": "#ffffff", "dull": "#b8b8b8", "lit": "#ffff9e",
        "edge": "#000000", "back": "#0000d0", "darkback": "#000080", "weave": "#ffffff",
        "notice": "#00ffff", "onnotice": "#000000",
        "baize": "#000000", "shadow": "#000000", "rail": "#ffffff",
        "S": "#000000", "H": "#a80000", "C": "#000000", "D": "#a80000",
    },
    # The paper may be white or black, so what is written on it is of a middle tone.
    "terminal": {
        "felt": _OWN, "shade": _OWN, "text": _OWN, "title": _OWN, "s": _OWN, "c": _OWN,
        "line": "#808080", "dim": "#808080", "accent": "#b57600", "warn": "#e5484d",
        "onwarn": "#000000",
        "h": "#e5484d", "d": "#e5484d", "bar": "#3a3f47", "bartext": "#d8dce2",
        "button": "#56606e", "onbutton": "#ffffff", "paper": "#eeeeee",
        "baize": _OWN, "shadow": "#808080", "rail": "#808080",
    },
}  # fmt: skip
# Clubs are teal, since without red or green cones a green looks just like the hearts.
_FOUR = {"D": "#0b3fd0", "C": "#00787a", "d": "#b3d4ff", "c": "#8ff0e4"}
_FOUR_IN_TEXT = {
    "light": {"d": "#0a45b8", "c": "#005f5f"},
    "terminal": {"d": "#3f7fe8", "c": "#1b9090"},
}

# The numbers of xterm's 256 colours, chosen by eye, since the nearest to a felt is harsh and its
# panels vanish into it. Any role that is left out gets the nearest.
_ALL_256 = {
    "text": 255, "lit": 229, "ongold": 234, "notice": 153, "onnotice": 234, "onwarn": 234,
    "bartext": 252, "button": 254, "onbutton": 234,
}  # fmt: skip
_THEMES_256 = {
    "felt": {
        "felt": 235, "shade": 233, "bar": 232, "baize": 23, "shadow": 235, "rail": 94, "line": 65,
        "dim": 151, "warn": 217, "h": 217, "d": 217, "back": 25, "weave": 68, "darkback": 18,
    },
    "midnight": {
        "felt": 234, "shade": 236, "bar": 232, "baize": 24, "shadow": 235, "rail": 60, "line": 60,
        "dim": 152, "warn": 217, "h": 217, "d": 217, "back": 88, "weave": 131, "darkback": 52,
    },
    "claret": {
        "felt": 234, "shade": 236, "bar": 232, "baize": 52, "shadow": 233, "rail": 137, "line": 95,
        "dim": 181, "warn": 216, "h": 217, "d": 217, "back": 23, "weave": 30, "darkback": 235,
    },
    "light": {
        "felt": 253, "shade": 251, "bar": 23, "bartext": 255, "baize": 151, "shadow": 108,
        "rail": 137, "line": 244, "text": 234, "dim": 238, "title": 22, "accent": 88, "gold": 214,
        "warn": 124, "h": 124, "d": 124, "button": 23, "onbutton": 231, "notice": 24,
        "onnotice": 231, "onwarn": 231, "back": 25, "weave": 68, "darkback": 18,
    },
}  # fmt: skip

# Terminals make green, red and blue too loud to fill a window with, so there the
# felt is black, and a theme shows in its lines and its backs. `_` is the terminal's own.
_DARK_16 = {
    "black": "felt baize shadow rail shade bar dull ongold onbutton onnotice onwarn S C",
    "white": "dim bartext button line s c", "WHITE": "text title key paper lit weave",
    "YELLOW": "accent gold", "RED": "warn h d", "red": "H D", "blue": "back darkback",
    "BLACK": "edge", "cyan": "notice",
}  # fmt: skip
_THEMES_16 = {
    "felt": {"green": "line"},
    "midnight": {"BLUE": "line", "red": "back darkback"},
    "claret": {"red": "line"},
    "light": {
        "WHITE": "felt baize shade onbutton onwarn bartext", "black": "text title dim button s c",
        "red": "warn h d", "BLACK": "line dull", "magenta": "accent",
    },
    "contrast": {"WHITE": "line dim bartext button s c"},
    "terminal": {
        "_": "felt baize shade bar text title key dim bartext s c", "BLACK": "line dull",
        "magenta": "accent", "RED": "warn h d",
    },
}  # fmt: skip
_FOUR_16 = {"blue": "D", "BLUE": "d", "green": "C c"}


class Palette:
    def __init__(self, colours: dict[str, str], sixteen: bool = False) -> None:
        self.colours = colours
        """By role, as a stylesheet writes them."""
        self._sixteen = sixteen
        self.style = cache(self._read)

    def _read(self, ink: str) -> Style:
        """From 'role', 'role on role' or either with ' bold'. The paper is felt unless given.

        A paint of the deck's, such as '#ffaf00', may stand for a role.
        """
        make = self._among_sixteen if self._sixteen else self._style
        return make(ink.partition(" ")[0], paper_of(ink), ink.endswith(" bold"))

    def _style(self, role: str, paper: str, bold: bool) -> Style:
        color, bgcolor = (
            self.colours.get(name, name).removeprefix("ansi_") for name in (role, paper)
        )
        if color == "default" and role in _GROUNDS:
            # Only reverse video can write in the terminal's own background colour.
            return Style(color=bgcolor, bgcolor=color, reverse=bgcolor != color)
        return Style(color=color, bgcolor=bgcolor, bold=bold)

    def _among_sixteen(self, role: str, paper: str, bold: bool) -> Style:
        pale = self.colours["felt"] != SIXTEEN["black"]
        if paper == "dull":
            # Light grey is too near white. So it is an outline on black, and else dark grey.
            on_black = "dim" if role == "edge" else role.lower()
            role = "paper" if pale else on_black
            return self._style(role, paper, bold=False)
        if role in ("s", "h", "c", "d") and self.colours[paper] != self.colours["felt"]:
            role = role.upper()
            paper = "paper"
        elif role == "accent" and bold and pale:
            role = "ongold"
            paper = "gold"
        return self._style(role, paper, bold and self.colours[role] not in _DIMMED_BY_BOLD)


# Among 16 colours, many terminals show bold as the bright colour, which turns black to grey.
_DIMMED_BY_BOLD = tuple(SIXTEEN.values())[:7]


@cache
def palette(theme: str, four_colours: bool, colours: int) -> Palette:
    if not colours:
        # Whatever has a light background is sent as reverse video.
        dark = "felt baize shade bar button paper dull back darkback ongold onnotice onwarn"
        return Palette({role: "#000000" if role in dark.split() else "#ffffff" for role in _FELT})
    if colours == 16:
        groups = [*_DARK_16.items(), *_THEMES_16[theme].items()]
        groups += _FOUR_16.items() if four_colours else []
        named = SIXTEEN | {"_": _OWN}
        chosen = {role: named[name] for name, roles in groups for role in roles.split()}
        return Palette(chosen, sixteen=True)
    chosen = _FELT | _THEMES[theme]
    if colours == 256 and theme in _THEMES_256:
        numbers = _ALL_256 | _THEMES_256[theme]
        chosen |= {role: Color.from_ansi(n).get_truecolor().hex for role, n in numbers.items()}
    if four_colours:
        chosen |= _FOUR | _FOUR_IN_TEXT.get(theme, {})
    return Palette(chosen)
