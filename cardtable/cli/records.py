"""`cardtable resume`, `replay` and `stats`: the commands that read records."""

from pathlib import Path
from typing import Any

import click

from cardtable.cli import flags
from cardtable.cli.launch import launch
from cardtable.cli.output import say
from cardtable.engine.refusal import Refusal
from cardtable.storage.home import Home, data_folder
from cardtable.storage.saves import read
from cardtable.table.replay import Replay


@click.command(cls=flags.Command, params=flags.table_flags() + flags.look_flags())
@click.argument("file", required=False, type=click.Path(path_type=Path))
def resume(file: Path | None, open_hands: bool, hints: bool | None, **given: Any) -> None:
    """Go on with the latest unfinished game, or the one in FILE."""
    home = Home(data_folder())
    if file is None:
        latest, damaged = home.saves.latest()
        for saved in damaged:
            click.echo(f"Passed over {saved.damage}", err=True)
        if latest is None:
            raise Refusal("There is no unfinished game to resume.")
        file = latest.path
    match, save = home.saves.resume(file)
    launch(
        lambda app: app.seat(match, save, open_hands=open_hands, hints=hints),
        home,
        **flags.chosen_look(given),
    )


@click.command(cls=flags.Command, params=flags.look_flags())
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--print", "as_text", is_flag=True, help="Write the moves and the result as text.")
def replay(file: Path, as_text: bool, **given: Any) -> None:
    """Step back and forth through the game in FILE."""
    game = Replay(read(file)[0])
    if as_text:
        say("\n".join(game.lines()), ascii=given["ascii"])
    else:
        launch(lambda app: app.review(game), **flags.chosen_look(given))


@click.command(cls=flags.Command)
def stats() -> None:
    """Print wins, streaks and head-to-head results."""
    from cardtable.storage.standings import gather
    from cardtable.ui.drawing.columns import tabulate

    sheets, damaged = gather(Home(data_folder()).saves)
    tables = ["\n".join([s.title, *tabulate(s.columns, s.rows)]) for s in sheets]
    say("\n\n".join(tables) or "No finished games yet.")
    for damage in damaged:
        click.echo(f"Not counted: {damage}", err=True)
