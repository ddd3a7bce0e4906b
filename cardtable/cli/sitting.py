"""Sitting down to a match from the command line: on the screen, or line by line."""

import io
import sys
from collections.abc import Mapping
from typing import Any

import click

from cardtable.cli import flags
from cardtable.cli.launch import launch, need_terminal
from cardtable.cli.output import say
from cardtable.engine.match import Match
from cardtable.engine.refusal import Refusal
from cardtable.storage import writer
from cardtable.storage.home import Home
from cardtable.storage.saves import Save

_INTERRUPTED = 130


def sit_down(home: Home, match: Match, save: Save, given: Mapping[str, Any]) -> None:
    """`given` has the values of `table_flags` and `look_flags`."""
    table = flags.chosen_table(given)
    people = [seat for seat in match.header.seats if not seat.level]
    hides_hands = match.game.hidden_hands and not table["open_hands"] and not match.outcome
    if given["plain"] and len(people) > 1 and hides_hands:
        raise Refusal(
            "Lines that have been printed can't be hidden, so with --plain each of you would hear "
            "the other's cards. If you don't mind that, add --open-hands."
        )
    if table["open_hands"] and not match.outcome:
        if not given["plain"]:
            need_terminal()
        _mark_open_hands(match, save)
    if given["plain"]:
        _play_plainly(home, match, save, table)
    else:
        launch(lambda app: app.seat(match, save, **table), home, **flags.chosen_look(given))


def _mark_open_hands(match: Match, save: Save) -> None:
    """Before a card is shown, or one could look, quit, and go on with a game that is rated."""
    match.note_open_hands()
    save(match)
    if trouble := writer.finish():
        raise click.ClickException(
            f"The hands stay hidden, since the game can't be saved as an open one: {trouble}."
        )


def _play_plainly(home: Home, match: Match, save: Save, table: Mapping[str, Any]) -> None:
    from cardtable.plain.dialogue import Dialogue  # These import asyncio, which is slow.
    from cardtable.table.access import SeatAccess
    from cardtable.table.table import Table

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    home.tell = lambda message: click.echo(message, err=True)
    access = SeatAccess(Table(match, save, **table))
    was_finished = match.outcome is not None
    if access.seats:
        save.from_the_start()
        save(match)
    status = 0
    try:
        finished = Dialogue(access, say).run(_read_line)
    except KeyboardInterrupt:
        finished = False
        status = _INTERRUPTED
    if trouble := writer.finish():
        raise click.ClickException(f"Your last moves could not be saved: {trouble}.")
    if finished and not was_finished:
        _say_ratings(home, match, access.seats)
    elif not finished and access.seats:
        open_hands = " --open-hands" if table["open_hands"] else ""
        say(f"Saved. To go on: cardtable resume --plain{open_hands}")
    sys.exit(status)


def _read_line() -> str | None:
    line = sys.stdin.readline() if sys.stdin else ""
    # PowerShell starts what it pipes with a byte-order mark.
    return line.removeprefix("\ufeff") if line else None


def _say_ratings(home: Home, match: Match, seats: tuple[int, ...]) -> None:
    from cardtable.storage.progress import changes, tally_of
    from cardtable.storage.standings import count_game

    assert match.outcome
    for change in changes(tally_of(home.saves), count_game(match.header, match.outcome), seats):
        whose = f"{change.name}'s" if len(seats) > 1 else "Your"
        way = "down" if change.by < 0 else "up"
        say(f"{whose} rating is {change.points}, {way} {abs(change.by)}.")
