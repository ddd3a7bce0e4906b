"""Copying a line that is to be pasted elsewhere."""

from cardtable.ui.base import BaseApp
from cardtable.ui.widgets.page import HOW_TO_SELECT


def copy(app: BaseApp, text: str) -> None:
    app.copy_to_clipboard(text)
    if app.capabilities.touch:
        app.notify("Copied, if your browser allows it.")
    else:
        app.notify(f"Copied, if your terminal allows it. {HOW_TO_SELECT}")
