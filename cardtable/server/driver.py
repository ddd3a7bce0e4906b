"""Textual's way to a client."""

from collections.abc import Callable
from typing import Any

from textual.driver import Driver

from cardtable.server.load import Load
from cardtable.ui.terminal.link import Link

_NO_NEW_MOTION = 0.3
_NO_MORE_FRAMES = 0.5
"""How busy the server may be before animations go. Keys queue up long before it is fully busy."""


class RemoteDriver(Driver):
    """Only writes. The transport sets the terminal's modes, so they are undone after any ending."""

    def __init__(self, app: Any, **settings: Any) -> None:
        """The app's `write` takes text to its client."""
        super().__init__(app, **settings)
        self._write: Callable[[str], None] = app.write

    def write(self, data: str) -> None:
        self._write(data)

    def start_application_mode(self) -> None:
        pass

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Textual would open a browser on the server."""

    def deliver_binary(self, *file: Any, **where: Any) -> None:
        """Textual would write a file on the server."""


class SharedLink(Link):
    def __init__(self, load: Load, stalled: Callable[[], bool]) -> None:
        super().__init__()
        self._load = load
        self._stalled = stalled

    def animates(self) -> bool:
        return not self._stalled() and self._load.level < _NO_NEW_MOTION

    def has_room(self) -> bool:
        return super().has_room() and not self._stalled() and self._load.level < _NO_MORE_FRAMES
