"""Printing to a terminal or a pipe that may not take Unicode."""

import os
import sys

import click

from cardtable.ui.terminal.capabilities import detect
from cardtable.ui.terminal.glyphs import ASCII


def say(text: str, *, ascii: bool = False) -> None:
    if ascii or (sys.stdout.isatty() and not detect(os.environ, local=True).unicode):
        text = text.translate(ASCII)
    encoding = sys.stdout.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(ASCII).encode(encoding, "replace").decode(encoding)
    click.echo(text)
