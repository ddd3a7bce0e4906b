"""`cardtable GAME`: straight into a game."""

from functools import partial
from typing import Any

import click

from cardtable.bots import levels
from cardtable.cli import flags
from cardtable.cli.sitting import sit_down
from cardtable.engine.catalogue import deal, find
from cardtable.engine.match import Match
from cardtable.engine.seats import YOU, Seat, read_seat
from cardtable.storage.history import History
from cardtable.storage.home import Home, data_folder
from cardtable.storage.names import own_name
from cardtable.storage.saves import Save, Saves


def game_command(name: str) -> click.Command:
    rules = find(name)
    kinds = "a name, bot, or bot:LEVEL, where LEVEL is 1 to 8, easy, normal or expert"
    if not levels(name):
        kinds = "a name, or bot"

    def play(seat: tuple[str, ...], seed: str | None, deck: str | None, **given: Any) -> None:
        home = Home(data_folder())
        options = flags.chosen_options(rules, given)
        seats = [read_seat(text) for text in seat] or [Seat(own_name(home.settings) or YOU)]
        plays_alone = len(seat) == 1 and 1 in rules.sizes
        if not plays_alone:
            players = rules.smallest_table(options, len(seats))
            seats += [Seat(level="normal")] * (players - len(seats))
        match = deal(name, seats=seats, seed=seed, deck=deck, **options)
        save = Save(home.saves, match)
        if seed is not None:
            _mark_if_known(match, home.saves)
            if given["open_hands"]:
                save.from_the_start()  # The same seed would deal what has been seen.
        sit_down(home, match, save, given)

    return flags.Command(
        name,
        callback=play,
        short_help=f"{rules.tagline}.",
        help=f"{rules.title}, for {rules.size_span()}. {rules.tagline}.\n\n"
        f"A SEAT is {kinds}. With no seats, you play the computer.",
        params=[
            click.Argument(["seat"], nargs=-1, shell_complete=partial(_complete_seat, name)),
            *flags.option_flags(rules),
            click.Option(["--seed"], help="Any text. The same seed deals the same cards."),
            click.Option(["--deck"], metavar="CARDS", help="Stack the deal, top card first."),
            *flags.table_flags(rules.hidden_hands, bool(levels(name)), rules.has_quick_passes()),
            *flags.look_flags(),
        ],
    )


def _mark_if_known(match: Match, saves: Saves) -> None:
    begun = any(each.played or each.header.used for each in saves.with_deal(match.header))
    if begun or History(saves).has_deal(match.header):
        match.note_help("same-deal")


def _complete_seat(game: str, ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    # bash takes a colon for a word of its own, and replaces only what follows it.
    words = [*(ctx.params.get("seat") or ()), typed]
    if words[-2:] == ["bot", ":"] or words[-3:-1] == ["bot", ":"]:
        return flags.starting(typed.removeprefix(":"), levels(game))
    return flags.starting(typed, ["bot", *[f"bot:{level}" for level in levels(game)]])
