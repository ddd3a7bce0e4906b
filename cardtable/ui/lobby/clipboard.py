"""Copying a line that is to be pasted elsewhere."""

from textual.app import App


def copy_line(app: App[None], line: str) -> None:
    app.copy_to_clipboard(line)
    app.notify("Copied, if your terminal allows it. Else select it with Shift held.")
