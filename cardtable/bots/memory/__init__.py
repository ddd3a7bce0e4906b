"""Computer players of Memory."""

from random import Random

from cardtable.bots import Hint
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight
from cardtable.games.memory import View, pair_key


def easy(sight: Sight[View], random: Random) -> Move:
    return random.choice(sight.moves) if random.random() < 0.5 else normal(sight, random)


def normal(sight: Sight[View], random: Random) -> Move:
    by_colour = sight.options["match"] == "colour"
    seen = {e.place: pair_key(e.cards[0], by_colour) for e in sight.events if e.kind == "flip"}
    keys = [seen.get(move.place) for move in sight.moves]
    up = [seen[turned.place] for turned in sight.view.up]
    for move, key in zip(sight.moves, keys, strict=True):
        if key and (key in up if up else keys.count(key) > 1):
            return move
    return random.choice([move for move in sight.moves if move.place not in seen])


def expert(sight: Sight[View], random: Random) -> Move:
    return normal(sight, random)


def hint(sight: Sight[View], random: Random) -> Hint:
    return Hint(expert(sight, random), "A pair if one has been seen, or else a new card")
