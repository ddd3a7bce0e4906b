"""`cardtable GAME`: straight into a game."""

from typing import Any

import click

from cardtable.bots import levels
from cardtable.cli import flags
from cardtable.cli.launch import launch
from cardtable.engine.catalogue import deal, find
from cardtable.engine.seats import YOU, Seat, read_seat
from cardtable.engine.text import listed
from cardtable.storage.history import History
from cardtable.storage.home import Home, data_folder
from cardtable.storage.names import own_name


def game_command(name: str) -> click.Command:
    rules = find(name)
    kinds = "a name, or bot"
    if levels(name):
        kinds = f"a name, bot, or bot:LEVEL, where LEVEL is {listed(levels(name), 'or')}"

    def play(seat: tuple[str, ...], seed: str | None, deck: str | None, **given: Any) -> None:
        home = Home(data_folder())
        options = flags.chosen_options(rules, given)
        seats = [read_seat(text) for text in seat] or [Seat(own_name(home.settings) or YOU)]
        if len(seat) != 1 or 1 not in rules.sizes:  # One name is a table, where one may play.
            players = rules.smallest_table(options, len(seats))
            seats += [Seat(level="normal")] * (players - len(seats))
        match = deal(name, seats=seats, seed=seed, deck=deck, **options)
        if seed is not None and History(home.saves).has_deal(match.header):
            match.note_help("same-deal")
        launch(
            lambda app: app.seat(match, **flags.chosen_table(given)),
            home,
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
            *flags.table_flags(rules.hidden_hands, bool(levels(name)), rules.has_quick_passes()),
            *flags.look_flags(),
        ],
    )
