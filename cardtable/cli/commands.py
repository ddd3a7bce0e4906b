"""The `cardtable` command, and finding its subcommands."""

from importlib import import_module
from typing import Any

import click

from cardtable.cli.flags import chosen_look, look_flags, usage_errors
from cardtable.cli.launch import launch
from cardtable.cli.play import game_command
from cardtable.engine.catalogue import game_names
from cardtable.engine.refusal import unknown
from cardtable.engine.text import listed

_MODULES = {
    "learn": "learn",
    "rules": "rules",
    "resume": "records",
    "replay": "records",
    "review": "coach",
    "puzzle": "coach",
    "history": "records",
    "stats": "stats",
    "arena": "arena",
    "host": "serve",
    "serve": "serve",
    "guests": "guests",
    "status": "status",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*game_names(), *_MODULES]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower()
        if name in game_names():
            return game_command(name)
        if name not in _MODULES:
            if ctx.resilient_parsing:  # The shell is asking for completions.
                return None
            with usage_errors(ctx):
                raise unknown("game or command", cmd_name, self.list_commands(ctx))
        command: click.Command = getattr(import_module(f"cardtable.cli.{_MODULES[name]}"), name)
        return command


@click.group(
    cls=_Commands,
    params=look_flags(),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="cardtable")
@click.option("--plain", is_flag=True, hidden=True)
@click.pass_context
def cardtable(ctx: click.Context, /, **flags: Any) -> None:
    """Card games in the terminal. With no command, opens the picker."""
    if flags["plain"]:
        games = listed(game_names(), "or")
        raise click.UsageError(f"Name the game first, as in: cardtable GAME --plain ({games})")
    if ctx.invoked_subcommand is None:
        launch(**chosen_look(flags))
    elif chosen_look(flags):
        raise click.UsageError("--speed, --theme and --ascii go after the command's name")
