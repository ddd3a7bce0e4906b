"""`cardtable rules`: print a page of the manual."""

import click

from cardtable import manual
from cardtable.cli.flags import Command
from cardtable.cli.output import say


@click.command(cls=Command)
@click.argument("game")
def rules(game: str) -> None:
    """Print a game's rules, or any other page of the manual."""
    say(manual.page(game).rstrip())
