"""`cardtable stats`: the standings as text, or as JSON."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import click

from cardtable.cli import flags
from cardtable.cli.output import mention, say
from cardtable.cli.serve import failures, server_folder
from cardtable.engine.result import Finish
from cardtable.storage.home import Home, data_folder
from cardtable.storage.progress import tally_of
from cardtable.storage.tally import Heading, Line, Tally, is_computer
from cardtable.ui.drawing.columns import tabulate


class _Rivalry(NamedTuple):
    one: str
    other: str
    ahead: int
    level: int
    behind: int


@click.command(cls=flags.Command)
@click.option("--json", "as_json", is_flag=True, help="Write it as JSON.")
@click.option("--server", is_flag=True, help="Those of the server that keeps its files here.")
def stats(as_json: bool, server: bool) -> None:
    """Print the standings: each person at each game, and each pair of rivals."""
    tally = _of_the_server() if server else tally_of(Home(data_folder()).saves)
    if as_json:
        people = [_fields(tally, heading, line) for heading, line in _lines(tally)]
        rivals = [rivalry._asdict() for rivalry in _rivalries(tally)]
        click.echo(json.dumps({"people": people, "rivals": rivals, "damaged": tally.damaged}))
    else:
        say("\n".join(map(str.rstrip, _printed(tally))) or "No finished games yet.")
        mention("Not counted:", tally.damaged)


def _of_the_server() -> Tally:
    from cardtable.lobby import owner  # It loads SQLite, which a player's own games do without.

    with failures():
        return owner.standings(server_folder())


def _lines(tally: Tally) -> list[tuple[Heading, Line]]:
    def order(heading: Heading) -> tuple[str, str, bool, str]:
        return tally.name(heading.key).casefold(), heading.key, heading.aided, heading.title

    return [(heading, tally.lines[heading]) for heading in sorted(tally.lines, key=order)]


def _rivalries(tally: Tally) -> list[_Rivalry]:
    """People before computers, the most played first, and each with its leader in front."""
    ordered = []
    for (one, other), duels in tally.pairs().items():
        rivalry = _Rivalry(tally.name(one), tally.name(other), *duels)
        if duels.behind > duels.ahead and not is_computer(other):
            rivalry = _Rivalry(rivalry.other, rivalry.one, *duels.turned())
        ordered.append((is_computer(other), -duels.games, rivalry))
    return [rivalry for _, _, rivalry in sorted(ordered)]


def _rating(tally: Tally, heading: Heading, line: Line) -> int | None:
    return tally.players[heading.game][heading.key].points if line.rated else None


def _fields(tally: Tally, heading: Heading, line: Line) -> dict[str, Any]:
    return {
        "name": tally.name(heading.key),
        "game": heading.game,
        "alone": heading.alone,
        "aided": heading.aided,
        "games": line.games,
        **{finish.value: line.finishes.get(finish, 0) for finish in Finish},
        "win_rate": line.won / line.games,
        "durak": line.loser,
        "form": line.form,
        "rating": _rating(tally, heading, line),
    }


def _printed(tally: Tally) -> Iterator[str]:
    if tally.lines:
        titles = ("Player", "Game", "Rating", "Games", "Won", "Rate", "Last", "Form")
        yield from tabulate(titles, [_row(tally, *each) for each in _lines(tally)])
    if rivalries := _rivalries(tally):
        yield ""
        yield from tabulate(("Player", "Rival", "Ahead", "Level", "Behind"), rivalries)


def _row(tally: Tally, heading: Heading, line: Line) -> tuple[str | int, ...]:
    points = _rating(tally, heading, line)
    unknown = "new" if line.rated else ""
    return (
        tally.name(heading.key),
        heading.title,
        f"{unknown:>6}" if points is None else f"{points:>6,}",
        line.games,
        line.won,
        f"{line.won / line.games:>4.0%}",
        line.finishes.get(Finish.LOST, 0),
        line.plot(),
    )
