"""`cardtable GAME`: straight into a game."""

from typing import Any

import click

from cardtable.bots import levels
from cardtable.cli import flags
from cardtable.cli.launch import launch
from cardtable.engine.seats import YOU, Seat, read_seat
from cardtable.engine.text import listed
from cardtable.games import deal, find
from cardtable.storage.setup import against_computer


def game_command(name: str) -> click.Command:
    rules, kinds = find(name), "a name, or bot"
    if levels(name):
        kinds = f"a name, bot, or bot:LEVEL, where LEVEL is {listed(levels(name), 'or')}"

    def play(seat: tuple[str, ...], seed: str | None, deck: str | None, **given: Any) -> None:
        seats = [read_seat(text) for text in seat] or list(against_computer(rules, YOU))
        seats += [Seat(level="normal")] * (rules.sizes[0] - len(seats))
        match = deal(name, seats=seats, seed=seed, deck=deck, **flags.chosen_options(rules, given))
        launch(
            lambda app: app.seat(match, open_hands=given["open_hands"], hints=given["hints"]),
            **flags.chosen_look(given),
        )

    return flags.Command(
        name,
        callback=play,
        short_help=f"{rules.tagline}.",
        help=f"{rules.title}, for {rules.size_span()}. {rules.tagline}.\n\n"
        f"A SEAT is {kinds}. With no seats, you play the computer.",
        params=[
            click.Argument(["seat"], nargs=-1),
            *flags.option_flags(rules),
            click.Option(["--seed"], help="Any text. The same seed deals the same cards."),
            click.Option(["--deck"], metavar="CARDS", help="Stack the deal, top card first."),
            *flags.table_flags(rules.hidden_hands, bool(levels(name))),
            *flags.look_flags(),
        ],
    )
