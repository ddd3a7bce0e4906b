"""Computer players of Memory. All but the expert forget, and it knows the odds too."""

from collections import Counter
from functools import partial
from random import Random

from cardtable.bots import Bot, Hint
from cardtable.engine.cards import Card
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..rules import View, pair_key
from .odds import Table, should_explore
from .recall import census, recalled, seen


def _forgetful(sight: Sight[View], random: Random, half_life: float) -> Move:
    known = recalled(sight, half_life)
    new = [move for move in sight.moves if move.place not in known]
    return _of_a_pair(sight, known) or random.choice(new)


easy = partial(_forgetful, half_life=1.0)
normal = partial(_forgetful, half_life=6.0)
BETWEEN: dict[str, Bot] = {
    "2": partial(_forgetful, half_life=1.71),
    "3": partial(_forgetful, half_life=3.16),
    "5": partial(_forgetful, half_life=10.0),
    "6": partial(_forgetful, half_life=19.0),
    "7": partial(_forgetful, half_life=50.0),
}


def expert(sight: Sight[View], random: Random) -> Move:
    return hint(sight, random).move


def hint(sight: Sight[View], random: Random) -> Hint:
    """The reasons name no card: remembering them is the game."""
    known = seen(sight)
    up = sight.view.up
    if move := _of_a_pair(sight, known):
        why = "Its match was turned up here before" if up else "This card and its match were seen"
        return Hint(move, why)
    new = [move for move in sight.moves if move.place not in known]
    if not up:
        return Hint(random.choice(new), "No pair on the table has been seen, so try a new card")
    # A turn must show something new, or the game could stand still.
    turned_before = sum(event.place == up[0].place for event in sight.events) > 1
    if turned_before or _worth_exploring(sight, known):
        return Hint(random.choice(new), "No match on the table has been seen, so try a new card")
    old = [move for move in sight.moves if move.place in known]
    return Hint(random.choice(old), "A card that was seen before gives nothing away")


def _of_a_pair(sight: Sight[View], known: dict[str, Card]) -> Move | None:
    """The flip that begins or completes a known pair."""
    by_colour = sight.options["match"] == "colour"
    keys = {place: pair_key(card, by_colour) for place, card in known.items()}
    if sight.view.up:
        wanted = {pair_key(sight.view.up[0].card, by_colour)}
    else:
        wanted = {key for key, cards in Counter(keys.values()).items() if cards > 1}
    return next((move for move in sight.moves if keys.get(move.place) in wanted), None)


def _worth_exploring(sight: Sight[View], known: dict[str, Card]) -> bool:
    view = sight.view
    by_colour = sight.options["match"] == "colour"
    cards = census(sight, known)
    matches = cards.hidden[pair_key(view.up[0].card, by_colour)]
    table = Table(len(view.taken), bool(sight.options["again"]))
    return should_explore(table, cards.unseen, matches, cards.pairs)
