"""The one mistake in Memory: passing over a pair whose cards have both been seen.

For two players its cost is exact, if from then on both forget nothing and play as the expert does.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.coach.judge import CHANCE, Assessment, Fault, Scope
from cardtable.engine.cards import Card
from cardtable.engine.moves import Move
from cardtable.engine.options import Options
from cardtable.engine.sight import Sight

from .bots.odds import Table, Unseen, one_seen, should_explore
from .bots.recall import census, seen
from .rules import View, pair_key

Margins = NDArray[np.float64]
"""The chance that the player to move gains each number of pairs on the other, with 0 central."""
_MOST = 26


class _Odds(NamedTuple):
    """All that the rest of the game depends on."""

    table: Table
    unseen: Unseen
    pairs: int
    """Known, and still on the table."""


def scope(players: int, options: Options) -> Scope:
    if players == 2:
        return Scope(CHANCE)
    return Scope("Pairs won", "Missed pairs are shown, but weighed only for two players")


def assess(sight: Sight[View], move: Move | None) -> Assessment:
    view = sight.view
    seat = sight.seat or 0
    known = seen(sight) if move else {}
    pair = _missed_pair(sight, known, move) if move else None
    if len(view.taken) != 2:
        height = len(view.taken[seat]) / (4 * view.columns)
        loss = 0.0
    elif move is None or (view.up and not pair):
        return Assessment()
    else:
        lead = (len(view.taken[seat]) - len(view.taken[1 - seat])) // 2
        best, played = _outlooks(sight, known, move if pair else None)
        height = _chance(best, lead)
        loss = height - _chance(played, lead)
    # Now and then it pays to leave a pair for later.
    if not pair or loss < 0:
        return Assessment(height)
    first, second = pair
    one, other = (f"{known[place].face} at {place}" for place in pair)
    why = f"The {one} and the {other} had both been seen."
    better = first
    if view.up:
        why = f"The {one} was up, and the {other} had been seen."
        better = second
    return Assessment(height, Fault(Move("flip", place=better), loss, True, why))


def _missed_pair(sight: Sight[View], known: dict[str, Card], move: Move) -> list[str] | None:
    """The places of a known pair that this flip neither begins nor completes."""
    by_colour = sight.options["match"] == "colour"
    sets = dict[object, list[str]]()
    up = [turned.place for turned in sight.view.up]
    for place in dict.fromkeys([*up, *known]):
        sets.setdefault(pair_key(known[place], by_colour), []).append(place)
    pairs = [places for places in sets.values() if len(places) > 1 and set(up) <= set(places)]
    if not pairs or any(move.place in places for places in pairs):
        return None
    return pairs[0][:2]


def _outlooks(
    sight: Sight[View], known: dict[str, Card], miss: Move | None
) -> tuple[Margins, Margins]:
    """With the best flip, and with this one that missed a pair."""
    view = sight.view
    by_colour = sight.options["match"] == "colour"
    cards = census(sight, known)
    hidden = cards.hidden
    odds = _Odds(Table(2, bool(sight.options["again"])), cards.unseen, cards.pairs)
    best = _turn(odds)
    if miss is None:
        return best, best
    if view.up:
        matches = hidden[pair_key(view.up[0].card, by_colour)]
        return best, _theirs(best) if miss.place in known else _new_second(odds, matches)
    if miss.place in known:
        return best, _new_second(odds, hidden[pair_key(known[miss.place], by_colour)])
    cases = [(size, _new_first(odds, size, key in cards.known)) for key, size in hidden.items()]
    return best, _mean(cases)


@lru_cache(maxsize=1 << 13)
def _turn(odds: _Odds) -> Margins:
    if odds.pairs:
        return _scored(odds)
    if not any(odds.unseen):
        return np.eye(1, 2 * _MOST + 1, _MOST).ravel()
    sizes = [(size, sets) for size, sets in enumerate(odds.unseen, 1) if sets]
    return _mean([(size * sets, _new_first(odds, size, size % 2 == 1)) for size, sets in sizes])


def _new_first(odds: _Odds, size: int, match_seen: bool) -> Margins:
    """The turn begins with a new card, of a set that had this many unseen."""
    after = _after_seeing(odds, size)
    if match_seen:
        return _scored(after)
    if should_explore(after.table, after.unseen, size - 1, after.pairs):
        return _new_second(after, size - 1)
    return _theirs(_turn(after))


def _new_second(odds: _Odds, matches: int) -> Margins:
    cases = [(matches, _scored(_after_seeing(odds, matches)))] if matches else []
    for size, sets in enumerate(odds.unseen, 1):
        others = sets - 1 if size == matches else sets
        if others:
            cases.append((size * others, _theirs(_turn(_after_seeing(odds, size)))))
    return _mean(cases)


def _after_seeing(odds: _Odds, size: int) -> _Odds:
    """One card of a set that had this many unseen. An odd set had a card waiting for it."""
    return _Odds(odds.table, one_seen(odds.unseen, size), odds.pairs + size % 2)


def _scored(odds: _Odds) -> Margins:
    """One of the known pairs is taken."""
    later = _turn(odds._replace(pairs=odds.pairs - 1))
    if not odds.table.again:
        later = _theirs(later)
    return np.concatenate([[0.0], later[:-1]])  # Every margin is one more.


def _theirs(margins: Margins) -> Margins:
    """As the other player sees them, once the turn has passed."""
    return margins[::-1]


def _mean(cases: list[tuple[int, Margins]]) -> Margins:
    mean: Margins = np.add.reduce([cards * margins for cards, margins in cases])
    return mean / sum(cards for cards, _ in cases)


def _chance(margins: Margins, lead: int) -> float:
    scores = (np.sign(np.arange(-_MOST, _MOST + 1) + lead) + 1) / 2
    return round(float((margins * scores).sum()), 3)
