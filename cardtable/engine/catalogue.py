"""The games that are in games/, and the two ways to get a match of one."""

import time
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from cardtable.engine.cards import read_cards
from cardtable.engine.chance import new_seed
from cardtable.engine.entry import Entry
from cardtable.engine.match import Match
from cardtable.engine.reading import Reading, Rules, check_seed
from cardtable.engine.record import TIME, Header
from cardtable.engine.refusal import Refusal, unknown
from cardtable.engine.seats import Seat, read_seat

_PACKAGE = "cardtable.games"


@cache
def entries() -> Mapping[str, Entry]:
    """Every game's entry by its name, in the picker's order."""
    folders = [each.name for each in iter_modules(import_module(_PACKAGE).__path__) if each.ispkg]
    found: list[Entry] = [import_module(f"{_PACKAGE}.{folder}").ENTRY for folder in folders]
    found.sort(key=lambda entry: (entry.place, entry.name))
    return {entry.name: entry for entry in found}


def game_names() -> list[str]:
    return list(entries())


def entry_of(game: str) -> Entry:
    name = str(game).strip().lower()
    if name not in entries():
        raise unknown("game", game, entries())
    return entries()[name]


def find(game: str) -> Rules:
    entry = entry_of(game)
    rules: Rules = entry.load(entry.rules)
    return rules


def deal(
    game: str,
    players: int | None = None,
    *,
    seats: Sequence[str | Seat] | None = None,
    seed: str | int | None = None,
    deck: str | None = None,
    **options: object,
) -> Match:
    """Start a match, or raise a ValueError that says what is wrong with the request.

    `seats` are names, 'bot' or 'bot:LEVEL', and may stand in for `players`. The same `seed` gives
    the same cards; `deck` stacks the first deal, top card first. Options have `_` for `-`.
    """
    rules = find(game)
    if seats is not None and (
        isinstance(seats, str)
        or not isinstance(seats, Sequence)
        or not all(isinstance(seat, str | Seat) for seat in seats)
    ):
        raise Refusal("seats is a list of names, such as ['Ann', 'bot:expert']")
    if players is None:
        players = rules.smallest_table(options) if seats is None else len(seats)
    rules.check_size(players)
    if seats is None:
        seats = [f"Player {seat + 1}" for seat in range(players)]
    if len(seats) != players:
        raise Refusal(f"players is {players}, but seats names {len(seats)}")
    if not isinstance(deck, str | None):
        raise Refusal("deck is text, such as '6C 7C 8C ...'")
    header = Header(
        rules.name(),
        tuple(seat if isinstance(seat, Seat) else read_seat(seat) for seat in seats),
        options,
        new_seed() if seed is None else check_seed(str(seed)),
        None if deck is None else read_cards(deck),
        time.strftime(TIME, time.gmtime()),
    )
    return Match(rules, header)


def load(text: str | bytes) -> Match:
    """The match that `to_text` wrote, or a ValueError with the line and the reason."""
    return Reading(text, find).match()
