"""Computer players. Each is a function of a Sight and a random generator, so none can peek.

A game's bots are the functions `easy`, `normal`, `expert` and `hint` in the module that its
entry names. A game with no such module is played at random.
"""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from cardtable.engine.catalogue import entry_of, find
from cardtable.engine.moves import Move
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import LEVELS, read_level
from cardtable.engine.sight import Sight

Bot = Callable[[Sight[Any], Random], Move]


class Hint(NamedTuple):
    move: Move
    why: str


def levels(game: str) -> tuple[str, ...]:
    """The levels worth offering: none where all would play alike."""
    return LEVELS if entry_of(game).bots else ()


def bot(game: str, level: str = "normal") -> Bot:
    """The computer player of this level: random, easy, normal or expert."""
    name = find(game).name()
    level = read_level(level)
    options = {option.name for option in find(name).declared}
    choose: Bot = _at_random
    if level != "random" and levels(name):
        choose = getattr(_bots_of(name), level)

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


def _bots_of(game: str) -> Any:
    entry = entry_of(game)
    return entry.load(entry.bots)


def _at_random(sight: Sight[Any], random: Random) -> Move:
    return random.choice(sight.moves)
