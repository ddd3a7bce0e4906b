"""Printing to a terminal, a file or a pipe, which may not take Unicode, or anything at all."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from cardtable.engine.text import plain
from cardtable.storage import files
from cardtable.ui.terminal.capabilities import detect
from cardtable.ui.terminal.glyphs import ASCII


def pipes_in_utf8() -> None:
    """On Windows, Python gives a pipe or a file a code page that has no room for most names."""
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors=stream.errors)


@contextmanager
def write_errors() -> Iterator[None]:
    """Ends the program with one line if its output can't be written. click sees to closed pipes."""
    if sys.stdout is None:
        sys.exit("Error: The output can't be written: it is closed.")
    try:
        yield
    except OSError as error:
        # Python would try what is left of the output once more as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        what = plain(str(error.filename)) if error.filename else "The output can't be written"
        sys.exit(f"Error: {what}: {files.why(error)}.")


def say(text: str, *, ascii: bool = False) -> None:
    if ascii or (sys.stdout.isatty() and not detect(os.environ, local=True).unicode):
        text = text.translate(ASCII)
    encoding = sys.stdout.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(ASCII).encode(encoding, "backslashreplace").decode(encoding)
    click.echo(text)


def mention(what: str, faults: Iterable[str]) -> None:
    """Beside the output, so that a program that reads it is not misled."""
    for fault in faults:
        click.echo(f"{what} {fault}", err=True)
