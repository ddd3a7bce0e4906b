"""Themes. Everything drawn names a role, such as `accent`, and a palette gives it a colour."""

from functools import cache

from rich.style import Style

from cardtable.ui.terminal.encoder import SIXTEEN

# S, H, C and D are the suits on a card; s, h, c and d are the suits in text on the table.
_FELT = {
    "felt": "#11592e", "shade": "#0b4222", "line": "#3f8a5a", "text": "#f1f5ec", "dim": "#a9d0b2",
    "bar": "#08240f", "bartext": "#d3e4d4", "key": "#ffd25e", "accent": "#ffd25e",
    "ongold": "#241a00", "gold": "#ffd25e", "warn": "#ffb4a0", "button": "#e4eddf",
    "onbutton": "#10301b", "paper": "#fdfbf4", "dull": "#b5c2b3", "lit": "#fff3c4",
    "edge": "#8d938a", "back": "#27468f", "weave": "#7f9be0", "darkback": "#1b3374",
    "notice": "#bfe3f5", "onnotice": "#0b2836",
    "S": "#16161a", "H": "#c4122a", "C": "#16161a", "D": "#c4122a",
    "s": "#ffffff", "h": "#ffb0b0", "c": "#ffffff", "d": "#ffb0b0",
}  # fmt: skip
_THEMES = {
    "felt": {},
    "midnight": {
        "felt": "#18233f", "shade": "#101830", "line": "#43568a", "dim": "#9fb0d8",
        "text": "#eef1fa", "bar": "#090d1c", "bartext": "#c9d3ee", "dull": "#aab1c4",
        "button": "#dde3f4", "onbutton": "#141c36", "back": "#8f2440", "weave": "#e08aa0",
        "darkback": "#701a31",
    },
    "claret": {
        "felt": "#541624", "shade": "#3d0e19", "line": "#96485a", "dim": "#dcadb6",
        "text": "#fbf0ee", "bar": "#22060d", "bartext": "#ecd2d6", "dull": "#c4b2b2",
        "button": "#f3e2df", "onbutton": "#3d0e19", "back": "#1b5259", "weave": "#76bcc0",
        "darkback": "#123d43",
    },
    "light": {
        "felt": "#dde6d5", "shade": "#cbd8c2", "line": "#86997f", "text": "#1b2a1e",
        "dim": "#4a5e4c", "bar": "#2f5d3d", "bartext": "#f1f5ec", "accent": "#843c00",
        "gold": "#f5b92e", "warn": "#a80f22", "button": "#2f5d3d", "onbutton": "#ffffff",
        "paper": "#ffffff", "dull": "#c4cbc0", "edge": "#667065",
        "notice": "#1d4f7c", "onnotice": "#ffffff",
        "s": "#000000", "h": "#b00f25", "c": "#000000", "d": "#b00f25",
    },
    "contrast": {
        "felt": "#000000", "shade": "#000000", "line": "#ffffff", "text": "#ffffff",
        "dim": "#d9d9d9", "bar": "#262626", "bartext": "#ffffff", "key": "#ffff00",
        "accent": "#ffff00", "gold": "#ffff00", "ongold": "#000000", "button": "#ffffff",
        "onbutton": "#000000", "paper": "#ffffff", "dull": "#b8b8b8", "lit": "#ffff9e",
        "edge": "#000000", "back": "#0000d0", "darkback": "#000080", "weave": "#ffffff",
        "notice": "#00ffff", "onnotice": "#000000",
        "S": "#000000", "H": "#a80000", "C": "#000000", "D": "#a80000",
    },
}  # fmt: skip
_FOUR = {"D": "#0b4fd0", "C": "#066b26", "d": "#a5ccff", "c": "#a8f5a0"}

# Picked by hand, since the nearest of 16 colours to a green felt is grey.
_DARK_16 = {
    "black": "felt shade ongold onbutton onnotice S C", "white": "dim line bartext dull button",
    "WHITE": "text paper weave", "YELLOW": "accent key gold lit", "RED": "warn",
    "red": "H D", "blue": "back darkback bar", "BLACK": "edge", "CYAN": "notice",
}  # fmt: skip
_THEMES_16 = {
    "felt": {
        "green": "felt shade", "black": "bar text dim line accent warn button",
        "WHITE": "onbutton",
    },
    "midnight": {"blue": "felt shade", "black": "bar", "red": "back darkback"},
    "claret": {"red": "felt shade", "black": "bar", "YELLOW": "warn"},
    "light": {
        "WHITE": "felt shade onbutton bartext", "black": "text dim line",
        "blue": "accent button", "red": "warn",
    },
    "contrast": {},
}  # fmt: skip


class Palette:
    def __init__(self, colours: dict[str, str], chips: bool = False) -> None:
        self.colours = colours
        self._chips = chips
        """With 16 colours no tint is readable on every felt, so cards in text get white paper."""
        self._styles: dict[str, Style] = {}

    def style(self, ink: str) -> Style:
        """From 'role', 'role on role' or either with ' bold'. The paper is felt unless given."""
        if ink not in self._styles:
            role, *rest = ink.split()
            paper = rest[1] if rest[:1] == ["on"] else "felt"
            if self._chips and role in "shcd":
                role, paper = role.upper(), "paper"
            bold = "bold" in rest and not (self._chips and self.colours[role] in _DIMMED_BY_BOLD)
            self._styles[ink] = Style(
                color=self.colours[role], bgcolor=self.colours[paper], bold=bold
            )
        return self._styles[ink]


# Among 16 colours, many terminals show bold as the bright colour, which turns black to grey.
_DIMMED_BY_BOLD = tuple(SIXTEEN.values())[:7]


@cache
def palette(theme: str, four_colours: bool, colours: int) -> Palette:
    if not colours:
        # Whatever has a light background is sent as reverse video.
        papers: tuple[str, ...] = (
            "felt",
            "shade",
            "bar",
            "button",
            "paper",
            "dull",
            "back",
            "darkback",
        )
        papers += ("ongold", "onnotice")
        return Palette({r: "#000000" if r in papers else "#ffffff" for r in _FELT})
    if colours == 16:
        groups = [*_DARK_16.items(), *_THEMES_16[theme].items()]
        groups += [("blue", "D"), ("green", "C")] * four_colours
        chosen = {role: SIXTEEN[name] for name, roles in groups for role in roles.split()}
        return Palette(chosen, chips=True)
    chosen = _FELT | _THEMES[theme]
    if four_colours:
        chosen |= _FOUR | ({"d": _FOUR["D"], "c": _FOUR["C"]} if theme == "light" else {})
    return Palette(chosen)
