"""`cardtable resume`, `replay` and `history`: the commands that read records."""

import json
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from cardtable.cli import flags
from cardtable.cli.launch import launch
from cardtable.cli.output import mention, say
from cardtable.cli.sitting import sit_down
from cardtable.engine.catalogue import find
from cardtable.engine.record import TIME
from cardtable.engine.refusal import Refusal
from cardtable.engine.result import headline, result_of
from cardtable.engine.seats import names
from cardtable.engine.text import listed
from cardtable.storage import share
from cardtable.storage.history import Finished, History
from cardtable.storage.home import Home, data_folder
from cardtable.storage.saves import read
from cardtable.table.replay import Replay
from cardtable.ui.drawing.columns import tabulate

_as_json = click.option("--json", "as_json", is_flag=True, help="Write it as JSON.")


@click.command(cls=flags.Command, params=flags.table_flags() + flags.look_flags())
@click.argument("file", required=False, type=click.Path(path_type=Path))
def resume(file: Path | None, **given: Any) -> None:
    """Go on with the latest unfinished game, or the one in FILE."""
    home = Home(data_folder())
    if file is None:
        latest, damaged = home.saves.latest()
        mention("Passed over", [saved.damage for saved in damaged])
        if latest is None:
            raise Refusal(
                "No unfinished game could be read."
                if damaged
                else "There is no unfinished game to resume."
            )
        file = latest.path
    match, save = home.saves.resume(file)
    sit_down(home, match, save, given)


def latest_finished() -> Path:
    """The newest finished game that opens, or a Refusal."""
    past = History(Home(data_folder()).saves)
    for game in past:
        if isinstance(game, Finished):
            return Path(game.file)
        mention("Passed over", [game.reason])
    raise Refusal("No finished game could be read." if past else "There is no finished game yet.")


@click.command(cls=flags.Command, params=flags.look_flags())
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--print", "as_text", is_flag=True, help="Write the moves and the result as text.")
def replay(file: Path | None, as_text: bool, **given: Any) -> None:
    """Step through the latest finished game, or the one in FILE."""
    game = Replay(read(file or latest_finished())[0])
    if as_text:
        say("\n".join(game.lines()), ascii=given["ascii"])
    else:
        launch(lambda app: app.replay(game), **flags.chosen_look(given))


@click.command(cls=flags.Command, params=flags.look_flags())
@click.option("--print", "as_text", is_flag=True, help="Write it as text, as it is to a pipe.")
@_as_json
def history(as_text: bool, as_json: bool, **given: Any) -> None:
    """List the finished games, newest first."""
    at_a_terminal = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    if at_a_terminal and not (as_text or as_json):
        launch(lambda app: _history_page(), **flags.chosen_look(given))
    past = History(Home(data_folder()).saves)
    if as_json:
        click.echo(json.dumps({"games": [*map(_game, past.games())], "damaged": past.damage()}))
        return
    rows = [
        (
            time.strftime("%Y-%m-%d %H:%M", time.localtime(game.when)),
            ", ".join([game.title, *game.details()]),
            listed(game.players),
            game.result,
            Path(game.file).name,
        )
        for game in past.games()
    ]
    lines = tabulate(("When", "Game", "Players", "Result", "Record"), rows)
    text = "\n".join(map(str.rstrip, lines)) if rows else "No finished games yet."
    say(text, ascii=given["ascii"])
    mention("Not listed:", past.damage())


def _history_page() -> Any:
    from cardtable.ui.screens.history import HistoryPage

    return HistoryPage()


def _game(game: Finished) -> dict[str, Any]:
    header = game.header
    outcome = game.outcome
    command = None
    with suppress(Refusal):
        command = share.command(header)
    return {
        "file": game.file,
        "when": time.strftime(TIME, time.gmtime(game.when)),
        "game": header.game,
        "options": find(header.game).settle(len(header.seats), header.options),
        "seats": [
            {
                "name": seat.name or None,
                "level": seat.level or None,
                "place": outcome.places[at],
                "finish": result_of(outcome, at).finish,
            }
            for at, seat in enumerate(header.seats)
        ],
        "teams": outcome.teams and [[seat + 1 for seat in team] for team in outcome.teams],
        "result": headline(outcome, names(header.seats)),
        "aids": [*header.used, *(["stand-in"] if header.stood_in else [])],
        "resigned": [seat + 1 for seat in header.resigned],
        "seed": header.seed,
        "command": command,
    }
