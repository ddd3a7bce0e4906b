"""A player's preferences, and their last set-up for each game, in one JSON file."""

import json
import os
from functools import partial
from pathlib import Path
from typing import Any

from cardtable.engine.text import plain
from cardtable.storage import files
from cardtable.storage.writer import Writer

FORMAT = 1
SPEEDS = {"slow": 1.7, "normal": 1.0, "fast": 0.45, "instant": 0.0}
CHOICES: dict[str, tuple[str, ...]] = {
    "theme": ("felt", "midnight", "claret", "light", "contrast"),
    "deck": ("two-colour", "four-colour"),
    "speed": ("normal", "fast", "instant", "slow"),
    "symbols": ("auto", "unicode", "ascii"),
    "sort": ("suit", "rank"),
}
"""The first of each is the default."""
_LARGEST = 100_000


class Settings:
    def __init__(self, path: Path, writer: Writer, show_path: bool = True) -> None:
        self.damage = ""
        self.for_now: dict[str, str] = {}
        """Flags, which win until the player changes that setting, and are not remembered."""
        self._path = path
        self._writer = writer
        try:
            self._values = self._read()
        except (OSError, ValueError) as error:
            reason = files.why(error) if isinstance(error, OSError) else plain(str(error))
            self._values = {}
            self.damage = (
                f"{files.named(path, show_path)} can't be read ({reason}), so defaults are in use."
            )

    def choice(self, key: str) -> str:
        return self.for_now.get(key) or self._values.get(key) or CHOICES[key][0]

    def get(self, key: str) -> Any:
        return self._values.get(key)

    def put(self, key: str, value: Any) -> None:
        self.for_now.pop(key, None)
        self._values[key] = value
        self._writer.latest((self._path, key), partial(self._write, key, value))

    def _read(self) -> dict[str, Any]:
        data = files.contents(self._path, _LARGEST + 1)
        if len(data) > _LARGEST:
            raise ValueError(f"it is over {_LARGEST // 1000} KB")
        try:
            values = json.loads(data or b"{}")
        except RecursionError:
            values = None
        if not isinstance(values, dict):
            raise ValueError("it is not a JSON object")
        if values.get("format", FORMAT) != FORMAT:
            raise ValueError("it is from a newer version")
        for key, allowed in CHOICES.items():
            if key in values:
                values[key] = str(values[key]).strip().lower()
                if values[key] not in allowed:
                    raise ValueError(f"{key} must be one of {', '.join(allowed)}")
        return values

    def _write(self, key: str, value: Any) -> None:
        try:
            # Read afresh, to keep what another running copy has changed.
            values = self._read()
        except ValueError:
            self._path.rename(self._path.with_suffix(f".unread-{os.urandom(2).hex()}.json"))
            values = {}
        text = json.dumps({"format": FORMAT, **values, key: value}, indent=1)
        files.replace(self._path, text.encode() + b"\n")
