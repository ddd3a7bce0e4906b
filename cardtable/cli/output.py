"""Printing to a terminal or a pipe that may not take Unicode."""

import io
import os
import sys

import click

from cardtable.ui.terminal.capabilities import detect
from cardtable.ui.terminal.glyphs import ASCII


def pipes_in_utf8() -> None:
    """On Windows, Python gives a pipe or a file a code page that has no room for most names."""
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors=stream.errors)


def say(text: str, *, ascii: bool = False) -> None:
    if ascii or (sys.stdout.isatty() and not detect(os.environ, local=True).unicode):
        text = text.translate(ASCII)
    encoding = sys.stdout.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(ASCII).encode(encoding, "backslashreplace").decode(encoding)
    click.echo(text)
