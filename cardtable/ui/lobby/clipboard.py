"""Copying a line that is to be pasted elsewhere."""

from textual.app import App

from cardtable.ui.widgets.page import HOW_TO_SELECT


def copy_line(app: App[None], line: str) -> None:
    app.copy_to_clipboard(line)
    app.notify(f"Copied, if your terminal allows it. {HOW_TO_SELECT}")
