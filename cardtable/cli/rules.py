"""`cardtable rules`: print a page of the manual."""

import click

from cardtable import manual
from cardtable.cli.flags import Command, completing
from cardtable.cli.output import say
from cardtable.engine.refusal import Refusal
from cardtable.engine.text import listed


@click.command(cls=Command)
@click.argument("game", required=False, shell_complete=completing(manual.pages))
def rules(game: str | None) -> None:
    """Print a game's rules, or any other page of the manual."""
    if game is None:
        raise Refusal(f"Name a game or page: {listed(manual.pages(), 'or')}.")
    say(manual.page(game).rstrip())
