"""A person's rating at one game, on the scale of the computers, whose own ratings are fixed.

The scale is Elo's: 400 points are odds of ten to one. The arithmetic is openskill's.
"""

from collections.abc import Sequence
from functools import cache
from math import log, sqrt
from typing import TYPE_CHECKING, NamedTuple

from cardtable import bots
from cardtable.storage.standings import Counted

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull

FEW = 5
"""With fewer rated games than this, a person is new."""
_FLOOR = 100.0
"""Where skill decides nearly every game, the scale is so wide that a child would go below zero."""
_LUCK = 400 / log(10) / sqrt(2)
"""The spread of one player's form from game to game that makes the scale Elo's."""
_DRIFT = 10.0
"""Added to the doubt at every game, so that a rating follows someone who is getting better."""


class Rating(NamedTuple):
    """Everyone starts as strong as the normal computer, with much doubt."""

    points: float = 1200.0
    doubt: float = 250.0


@cache
def of_computer(game: str, level: str) -> Rating:
    return Rating(bots.rating(game, level), 0.0)


def even_match(game: str, rating: Rating) -> str:
    """The level that is nearest to this rating."""
    return min(bots.levels(game), key=lambda level: abs(bots.rating(game, level) - rating.points))


def after(game: Counted, before: Sequence[Rating]) -> list[Rating]:
    """Every seat's rating after this game. The caller keeps those of the seats that count."""
    places = game.outcome.places
    teams = game.outcome.teams
    if not teams:
        return _rated([(seat,) for seat in range(len(places))], places, before)
    ratings = _rated(teams, [places[team[0]] for team in teams], before)
    # Whoever resigned has lost, however their partners fared without them.
    for seat in game.resigned:
        ratings[seat] = _rated(teams, [2 if seat in team else 1 for team in teams], before)[seat]
    return ratings


def _rated(
    sides: Sequence[Sequence[int]], places: Sequence[int], before: Sequence[Rating]
) -> list[Rating]:
    model = _model()
    players = [[model.rating(*before[seat]) for seat in side] for side in sides]
    ratings = list(before)
    for side, results in zip(sides, model.rate(players, ranks=list(places)), strict=True):
        for seat, result in zip(side, results, strict=True):
            ratings[seat] = Rating(max(result.mu, _FLOOR), result.sigma)
    return ratings


@cache
def _model() -> "BradleyTerryFull":
    from openskill.models import BradleyTerryFull  # Not needed while the tally is up to date.

    # The usual gamma keeps the doubt high for longer, and the suggested level then jumps about.
    return BradleyTerryFull(beta=_LUCK, tau=_DRIFT, gamma=lambda *_: 1.0)
