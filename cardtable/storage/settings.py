"""A player's preferences, and their last set-up for each game, in one JSON file."""

import json
import os
from functools import partial
from pathlib import Path
from typing import Any

from cardtable.engine.text import listed, plain, quoted
from cardtable.storage import files
from cardtable.storage.writer import Writer

FORMAT = 1
SPEEDS = {"slow": 1.7, "normal": 1.0, "fast": 0.45, "instant": 0.0}
CHOICES: dict[str, tuple[str, ...]] = {
    "theme": ("felt", "midnight", "claret", "light", "contrast", "terminal"),
    "deck": ("two-colour", "four-colour"),
    "colours": ("auto", "true-colour", "256", "16", "none"),
    "speed": ("normal", "fast", "instant", "slow"),
    "symbols": ("auto", "unicode", "ascii"),
    "sort": ("suit", "rank"),
}
"""The first of each is the default."""
_LARGEST = 100_000
_FIRST_THEMES = ("felt", "midnight", "claret", "light", "contrast")
"""The first release gives up on a file with any other, so those are stored as 'later theme'."""


class Settings:
    def __init__(self, path: Path, writer: Writer, show_path: bool = True) -> None:
        self.damage = ""
        self.for_now: dict[str, str] = {}
        """Flags, which win until the player changes that setting, and are not remembered."""
        self._path = path
        self._writer = writer
        name = files.named(path, show_path)
        try:
            self._values = self._read()
        except (OSError, ValueError) as error:
            reason = files.why(error) if isinstance(error, OSError) else plain(str(error))
            self._values = {}
            self.damage = f"{name} can't be read ({reason}), so defaults are in use."
        if "later theme" in self._values:
            self._values.setdefault("theme", self._values["later theme"])
        for key, allowed in CHOICES.items():
            if (typed := self._values.pop(key, None)) is not None:
                word = "-".join(str(typed).lower().replace("_", " ").split())
                word = word.replace("color", "colour")
                if word in allowed:
                    self._values[key] = word
                else:
                    fault = f"{key} can't be {quoted(typed)}: choose {listed(allowed, 'or')}"
                    self.damage = f"{self.damage or f'In {name},'} {fault}."

    def choice(self, key: str) -> str:
        return self.for_now.get(key) or self._values.get(key) or CHOICES[key][0]

    def get(self, key: str) -> Any:
        return self._values.get(key)

    def put(self, key: str, value: Any) -> None:
        self.for_now.pop(key, None)
        if value != self._values.get(key):
            self._values[key] = value
            self._writer.latest((self._path, key), partial(self._write, key, value))

    def _read(self) -> dict[str, Any]:
        data = files.contents(self._path, _LARGEST + 1)
        if len(data) > _LARGEST:
            raise ValueError(f"it is over {_LARGEST // 1000} KB")
        try:
            values = json.loads(data if data.strip() else b"{}", parse_float=_number)
        except RecursionError:
            values = None
        except UnicodeDecodeError:
            raise ValueError("it is not UTF-8 or UTF-16") from None
        if not isinstance(values, dict):
            raise ValueError("it is not a JSON object")
        values = {key.strip().lower(): value for key, value in values.items()}
        version = str(values.pop("format", FORMAT)).strip().removesuffix(".0")
        if version != str(FORMAT):
            newer = version.isascii() and version.isdigit() and version[0] != "0"
            raise ValueError(
                "it is from a newer version"
                if newer
                else f"format must be {FORMAT}, not {quoted(version)}"
            )
        return values

    def _write(self, key: str, value: Any) -> None:
        try:
            # Read afresh, to keep what another running copy has changed.
            values = self._read()
        except ValueError:
            self._path.rename(self._path.with_suffix(f".unread-{os.urandom(2).hex()}.json"))
            values = {}
        if key == "theme":
            values = {name: old for name, old in values.items() if name not in (key, "later theme")}
            key = key if value in _FIRST_THEMES else "later theme"
        text = json.dumps({"format": FORMAT, **values, key: value}, indent=1)
        files.replace(self._path, text.encode() + b"\n")


def _number(text: str) -> float:
    """JSON makes no difference between 3 and 3.0, and some tools write the latter."""
    number = float(text)
    return int(number) if number.is_integer() else number
