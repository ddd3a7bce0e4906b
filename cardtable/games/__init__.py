"""The games, and the two ways to get a match of one."""

import time
from collections.abc import Sequence
from functools import cache
from importlib import import_module

from cardtable.engine.cards import read_cards
from cardtable.engine.chance import new_seed
from cardtable.engine.match import Match
from cardtable.engine.reading import Reading, Rules, check_seed
from cardtable.engine.record import TIME, Header
from cardtable.engine.refusal import Refusal, unknown
from cardtable.engine.seats import Seat, read_seat

# In the picker's order. The rules of "durak" are the class Durak in games/durak.
GAMES = [
    "durak",
    "gops",
    "duo",
    "memory",
    "war",
]


def find(game: str) -> Rules:
    name = str(game).strip().lower()
    if name not in GAMES:
        raise unknown("game", game, GAMES)
    return _rules(name)


@cache
def _rules(name: str) -> Rules:
    rules: Rules = getattr(import_module(f"{__name__}.{name}"), name.capitalize())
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
