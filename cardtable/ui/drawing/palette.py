"""Themes. Everything drawn names a role, such as `accent`, and a palette gives it a colour.

Gold means "your move" and nothing else: `accent` as text, and `gold` and `lit` as paper. Headings
are `title`, names of keys are `key`, and news is `onnotice on notice`.
"""

from functools import cache

from rich.style import Style

from cardtable.ui.terminal.encoder import SIXTEEN

_OWN = "ansi_default"
"""The terminal's own ink or paper, as a stylesheet names it."""

# S, H, C and D are the suits on a card; s, h, c and d are the suits in text on the table.
_FELT = {
    "felt": "#11592e", "shade": "#0b4222", "line": "#3f8a5a", "text": "#f1f5ec", "dim": "#a9d0b2",
    "bar": "#08240f", "bartext": "#d3e4d4", "key": "#ffffff", "accent": "#ffd25e",
    "ongold": "#241a00", "gold": "#ffd25e", "warn": "#ffb4a0", "button": "#e4eddf",
    "onbutton": "#10301b", "paper": "#fdfbf4", "dull": "#b5c2b3", "lit": "#fff3c4",
    "edge": "#737d72", "back": "#27468f", "weave": "#7f9be0", "darkback": "#1b3374",
    "title": "#ffffff", "notice": "#bfe3f5", "onnotice": "#0b2836",
    "S": "#16161a", "H": "#c4122a", "C": "#16161a", "D": "#c4122a",
    "s": "#ffffff", "h": "#ffb0b0", "c": "#ffffff", "d": "#ffb0b0",
}  # fmt: skip
_THEMES = {
    "felt": {},
    "midnight": {
        "felt": "#18233f", "shade": "#101830", "line": "#43568a", "dim": "#9fb0d8",
        "text": "#eef1fa", "bar": "#090d1c", "bartext": "#c9d3ee", "dull": "#b4bacb",
        "button": "#dde3f4", "onbutton": "#141c36", "back": "#8f2440", "weave": "#e08aa0",
        "darkback": "#701a31",
    },
    "claret": {
        "felt": "#541624", "shade": "#3d0e19", "line": "#96485a", "dim": "#dcadb6",
        "text": "#fbf0ee", "bar": "#22060d", "bartext": "#ecd2d6", "dull": "#cab9b9",
        "button": "#f3e2df", "onbutton": "#3d0e19", "back": "#1b5259", "weave": "#76bcc0",
        "darkback": "#123d43",
    },
    "light": {
        "felt": "#dde6d5", "shade": "#cbd8c2", "line": "#86997f", "text": "#1b2a1e",
        "dim": "#4a5e4c", "bar": "#2f5d3d", "bartext": "#f1f5ec", "accent": "#843c00",
        "gold": "#f5b92e", "warn": "#a80f22", "button": "#2f5d3d", "onbutton": "#ffffff",
        "paper": "#ffffff", "dull": "#c4cbc0", "edge": "#667065",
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
        "S": "#000000", "H": "#a80000", "C": "#000000", "D": "#a80000",
    },
    # The paper may be white or black, so what is written on it is of a middle tone.
    "terminal": {
        "felt": _OWN, "shade": _OWN, "text": _OWN, "title": _OWN, "s": _OWN, "c": _OWN,
        "line": "#808080", "dim": "#808080", "accent": "#b57600", "warn": "#e5484d",
        "h": "#e5484d", "d": "#e5484d", "bar": "#3a3f47", "bartext": "#d8dce2",
        "button": "#56606e", "onbutton": "#ffffff", "paper": "#f2f2f2", "dull": "#b9bcbe",
    },
}  # fmt: skip
_FOUR = {"D": "#0b4fd0", "C": "#066b26", "d": "#a5ccff", "c": "#a8f5a0"}
_FOUR_IN_TEXT = {
    "light": {"d": "#0b4fd0", "c": "#066b26"},
    "terminal": {"d": "#3f7fe8", "c": "#22954a"},
}

# Picked by hand. Terminals make green, red and blue too loud to fill a window with, so there the
# felt is black, and a theme shows in its lines and its backs. `_` is the terminal's own.
_DARK_16 = {
    "black": "felt shade bar dull ongold onbutton onnotice S C",
    "white": "dim bartext button line s c", "WHITE": "text title key paper lit weave",
    "YELLOW": "accent gold", "RED": "warn h d", "red": "H D", "blue": "back darkback",
    "BLACK": "edge", "cyan": "notice",
}  # fmt: skip
_THEMES_16 = {
    "felt": {"green": "line"},
    "midnight": {"BLUE": "line", "red": "back darkback"},
    "claret": {"red": "line"},
    "light": {
        "WHITE": "felt shade onbutton bartext", "black": "text title dim button s c",
        "red": "warn h d", "BLACK": "line dull", "magenta": "accent",
    },
    "contrast": {"WHITE": "line dim bartext button s c"},
    "terminal": {
        "_": "felt shade bar text title key dim bartext s c", "BLACK": "line dull",
        "magenta": "accent", "RED": "warn h d",
    },
}  # fmt: skip
_FOUR_16 = {"blue": "D", "BLUE": "d", "green": "C c"}


class Palette:
    def __init__(self, colours: dict[str, str], sixteen: bool = False) -> None:
        self.colours = colours
        """By role, as a stylesheet writes them."""
        self._sixteen = sixteen
        self._styles: dict[str, Style] = {}

    def style(self, ink: str) -> Style:
        """From 'role', 'role on role' or either with ' bold'. The paper is felt unless given."""
        if ink not in self._styles:
            role, *rest = ink.split()
            paper = rest[1] if rest[:1] == ["on"] else "felt"
            make = self._among_sixteen if self._sixteen else self._style
            self._styles[ink] = make(role, paper, "bold" in rest)
        return self._styles[ink]

    def _style(self, role: str, paper: str, bold: bool) -> Style:
        color, bgcolor = (
            self.colours.get(name, name).removeprefix("ansi_") for name in (role, paper)
        )
        return Style(color=color, bgcolor=bgcolor, bold=bold)

    def _among_sixteen(self, role: str, paper: str, bold: bool) -> Style:
        pale = self.colours["felt"] != SIXTEEN["black"]
        if paper == "dull":
            # Light grey is too near white. So it is an outline on black, and else dark grey.
            role = "paper" if pale else "dim" if role == "edge" else role.lower()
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
        dark = "felt shade bar button paper dull back darkback ongold onnotice"
        return Palette({role: "#000000" if role in dark.split() else "#ffffff" for role in _FELT})
    if colours == 16:
        groups = [*_DARK_16.items(), *_THEMES_16[theme].items()]
        groups += _FOUR_16.items() if four_colours else []
        named = SIXTEEN | {"_": _OWN}
        chosen = {role: named[name] for name, roles in groups for role in roles.split()}
        return Palette(chosen, sixteen=True)
    chosen = _FELT | _THEMES[theme]
    if four_colours:
        chosen |= _FOUR | _FOUR_IN_TEXT.get(theme, {})
    return Palette(chosen)
