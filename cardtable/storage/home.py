"""The folder that holds everything stored for one player."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from cardtable.engine.refusal import Refusal
from cardtable.storage import files
from cardtable.storage.saves import Saves
from cardtable.storage.settings import Settings
from cardtable.storage.writer import Writer


def data_folder() -> Path:
    """Or a Refusal, where the system knows of no home for this user."""
    folder = os.path.expanduser(os.environ.get("CARDTABLE_HOME", ""))
    if not folder:
        import platformdirs

        with suppress(RuntimeError, KeyError, OSError):
            folder = platformdirs.user_data_dir("cardtable", appauthor=False)
            folder = _older_folder(folder) or folder
    if not folder or Path(folder).parts[:1] == ("~",):
        raise Refusal("There is no home folder to keep games in. Set HOME or CARDTABLE_HOME.")
    return Path(folder)


def _older_folder(folder: str) -> str:
    """Before 4.6, platformdirs took no notice of XDG_DATA_HOME on macOS, and games may be there."""
    older = os.path.expanduser("~/Library/Application Support/cardtable")
    left_behind = sys.platform == "darwin" and os.path.isdir(older) and not os.path.exists(folder)
    return older if left_behind else ""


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
