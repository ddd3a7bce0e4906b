"""Computer players. Each is a function of a Sight and a random generator, so none can peek.

A game's bots are the functions `easy`, `normal`, `expert` and `hint` in the module that its
entry names. A game with no such module is played at random.

A game that has been measured also has ratings.py in its folder, whose `RATINGS` lists the levels
on offer. Those that have only a number are in the dictionary `BETWEEN`, beside its other bots.
"""

from collections.abc import Callable, Mapping
from functools import cache
from random import Random
from typing import Any, NamedTuple

from cardtable.engine.catalogue import entry_of, find
from cardtable.engine.moves import Move
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import level_number, read_level
from cardtable.engine.sight import Sight

Bot = Callable[[Sight[Any], Random], Move]


_UNMEASURED = {"random": 800, "easy": 1000, "normal": 1200, "expert": 1400}


class Hint(NamedTuple):
    move: Move
    why: str


def levels(game: str) -> tuple[str, ...]:
    """The levels worth offering, weakest first: none where all would play alike."""
    if not entry_of(game).bots:
        return ()
    return tuple(level for level in _ratings(game) if level != "random")


def rating(game: str, level: str) -> float:
    """On the Elo scale, where 400 points are odds of ten to one, and normal has 1200."""
    return float(_ratings(game)[_played_as(game, level)])


def _played_as(game: str, level: str) -> str:
    """A level that the game does not offer is played by the nearest, or the weaker of two."""
    wanted = level_number(read_level(level))
    if not wanted or not levels(game):
        return "random"
    return min(levels(game), key=lambda offered: abs(level_number(offered) - wanted))


@cache
def _ratings(game: str) -> Mapping[str, int]:
    """They are kept apart from the bots, which the first screen need not import."""
    entry = entry_of(game)
    if not (entry.folder / "ratings.py").is_file():
        return _UNMEASURED
    measured: Mapping[str, int] = entry.load("ratings:RATINGS")
    return measured


def bot(game: str, level: str = "normal") -> Bot:
    """The computer player of this level: random, easy, normal, expert, or "1" to "8"."""
    name = find(game).name()
    choose = _chooser(name, _played_as(name, level))
    options = {option.name for option in find(name).declared}

    def move(sight: Sight[Any], random: Random) -> Move:
        if not isinstance(sight, Sight) or not isinstance(random, Random):
            raise Refusal("A bot takes a Sight and a random.Random")
        if sight.options.keys() != options:
            raise Refusal(f"This bot plays {name}, and the Sight is of another game")
        if not sight.moves:
            raise Refusal("This seat has no move to make now")
        return sight.moves[0] if len(sight.moves) == 1 else choose(sight, random)

    return move


def hint(game: str, sight: Sight[Any], random: Random) -> Hint:
    """The expert's move, and one true sentence on why. Only for games that have levels."""
    if len(sight.moves) == 1:
        return Hint(sight.moves[0], "This is your only move")
    advice: Hint = _bots_of(game).hint(sight, random)
    return advice


def _chooser(game: str, level: str) -> Bot:
    if level == "random":
        return _at_random
    bots = _bots_of(game)
    choose: Bot = bots.BETWEEN[level] if level.isdigit() else getattr(bots, level)
    return choose


def _bots_of(game: str) -> Any:
    entry = entry_of(game)
    return entry.load(entry.bots)


def _at_random(sight: Sight[Any], random: Random) -> Move:
    return random.choice(sight.moves)
