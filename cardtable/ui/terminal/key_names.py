"""Textual's name for each character and escape sequence that a keyboard sends."""

import re
import sys
import unicodedata

from textual.events import Key
from textual.keys import KEY_NAME_REPLACEMENTS

from cardtable.ui.terminal.layouts import by_position

_CONTROLS = {"\r": "enter", "\t": "tab", "\x1b": "escape", "\b": "backspace", "\x7f": "backspace"}
_NAMED = {
    "A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "Z": "shift+tab",
    "P": "f1", "Q": "f2", "R": "f3", "S": "f4",
    "1~": "home", "2~": "insert", "3~": "delete", "4~": "end", "5~": "pageup", "6~": "pagedown",
    "7~": "home", "8~": "end",
}  # fmt: skip
_KEYPAD = dict(zip("Mjklmnopqrstuvwxy", "\r*+,-./0123456789", strict=True))
_KITTY_KEYPAD = dict(enumerate("0123456789./*-+\r=", 57399))
_KITTY_ARROWS = dict(enumerate(("left", "right", "up", "down"), 57417))
_MODIFIERS = {2: "alt", 4: "ctrl", 1: "shift", 8: "super"}
_KEY = re.compile(
    r"[\[O](?P<code>\d{0,7})[\d:]*?(?:;(?P<modifiers>\d{0,3})(?::(?P<event>\d))?)?"
    r"(?:;(?P<text>\d{1,7}(?::\d{1,7})*))?(?P<end>[A-Zu~])"
)


def typed_key(char: str) -> Key:
    if char in _CONTROLS:
        name = _CONTROLS[char]
    elif char < " ":
        name = f"ctrl+{chr(ord(char) + 64).lower()}"
    elif char.isalnum():
        name = char
    else:
        name = re.sub("[- ]", "_", unicodedata.name(char, char).lower())
    return Key(KEY_NAME_REPLACEMENTS.get(name, name), char)


def sequence_keys(sequence: str) -> list[Key]:
    """What a sequence, less its Esc, stands for. One that is not known stands for nothing."""
    if sequence == "\x7f":
        return [Key("ctrl+w", None)]  # Alt+Backspace, which erases a word.
    if sequence[0] == "O" and sequence[1] in _KEYPAD:
        return [typed_key(_KEYPAD[sequence[1]])]
    found = _KEY.fullmatch(sequence)
    if not found or found["event"] == "3":  # A release.
        return []
    bits = max(0, int(found["modifiers"] or 1) - 1)
    held = [name for bit, name in _MODIFIERS.items() if bits & bit]
    if found["end"] == "u":
        return _kitty_keys(int(found["code"] or 0), held, found["text"])
    name = _NAMED.get(found["code"] + "~" if found["end"] == "~" else found["end"])
    return [Key("+".join([*held, name]), None)] if name else []


def _kitty_keys(code: int, held: list[str], text: str | None) -> list[Key]:
    """The kitty protocol is not asked for on Unix, but another program may have left it on."""
    if text:
        return [typed_key(char) for part in text.split(":") if (char := _character(int(part)))]
    if code in _KITTY_ARROWS:
        return [Key("+".join([*held, _KITTY_ARROWS[code]]), None)]
    # Modifiers and locks have codes in the private use area, which is not printable.
    char = _KITTY_KEYPAD.get(code) or _character(code)
    if held == ["shift"] and char.isalpha():
        return [typed_key(char.upper()[0])]
    if char and held:
        return [Key(by_position("+".join([*held, typed_key(char).key]), None), None)]
    return [typed_key(char)] if char else []


def _character(code: int) -> str:
    char = chr(code) if code <= sys.maxunicode else ""
    return char if char.isprintable() or char in _CONTROLS else ""
