"""The folder that holds everything stored for one player."""

import os
from collections.abc import Callable
from pathlib import Path

from cardtable.storage import files
from cardtable.storage.saves import Saves
from cardtable.storage.settings import Settings
from cardtable.storage.writer import Writer


def data_folder() -> Path:
    if moved := os.environ.get("CARDTABLE_HOME"):
        return Path(os.path.expanduser(moved))
    import platformdirs

    return platformdirs.user_data_path("cardtable", appauthor=False)


class Home:
    def __init__(self, folder: Path, *, show_paths: bool = True) -> None:
        self.folder = folder
        self.tell: Callable[[str], object] = lambda message: None
        """Gets the one message about a disk that won't take writes, on the disk thread."""
        self._told = False
        self.writer = Writer(self._report)
        self.saves = Saves(folder, self.writer, show_paths)
        self.settings = Settings(folder / "settings.json", self.writer, show_paths)

    def _report(self, error: OSError) -> None:
        if not self._told:
            self._told = True
            self.tell(f"Your game is not being saved: {files.why(error)}. You can play on.")
