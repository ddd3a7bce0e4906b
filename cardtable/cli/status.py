"""`cardtable status`: who is on the server, and at which tables. It never shows a card."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from cardtable.cli.flags import Command
from cardtable.cli.output import say
from cardtable.cli.serve import failures, server_folder
from cardtable.engine.catalogue import find, game_names
from cardtable.engine.text import counted

if TYPE_CHECKING:
    from cardtable.lobby.owner import OpenTable, Status

_NOTES = {"away": " (away)", "stood-in": " (a computer plays)", "given-up": " (gone)"}


@click.command(cls=Command)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for a script.")
def status(as_json: bool) -> None:
    """Show who is on the server, its tables and its version."""
    from cardtable.lobby import owner

    with failures():
        found = owner.status(server_folder())
    if as_json:
        tables = [
            table._asdict() | {"seats": [seat._asdict() for seat in table.seats]}
            for table in found.tables
        ]
        people = [person._asdict() for person in found.people]
        click.echo(json.dumps(found._asdict() | {"people": people, "tables": tables}, indent=2))
    else:
        say("\n".join(_lines(found)))


def _lines(found: "Status") -> Iterator[str]:
    running = "is running" if found.running else "is not running"
    yield f"The server {running}: cardtable {found.version}."
    if found.running:
        yield f"\nHere now: {len(found.people) or 'nobody'}"
    for person in found.people:
        yield f"  {person.name}, {person.doing}" if person.doing else f"  {person.name}"
    yield f"\nTables: {len(found.tables) or 'none'}"
    for table in found.tables:
        title = find(table.game).title if table.game in game_names() else table.game
        yield f"  {table.code}  {title:<8} {table.state:<8} {_seats(table)}"


def _seats(table: "OpenTable") -> str:
    states = [seat.state for seat in table.seats]
    people = [seat for seat in table.seats if seat.state not in ("free", "computer")]
    parts = [seat.name + _NOTES.get(seat.state, "") for seat in people]
    if computers := states.count("computer"):
        parts.append(counted(computers, "computer"))
    if free := states.count("free"):
        parts.append(counted(free, "free seat"))
    return ", ".join(parts)
