"""Where the expert would have bid otherwise, and why. No bid that it often makes is faulted."""

from collections.abc import Sequence

import numpy as np

from cardtable.coach.judge import Advice
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from .bots import crowd, duel
from .bots.certain import winning_bids
from .bots.matrix import Floats
from .bots.simple import beats, cheapest_sure_bid
from .bots.situation import Situation, bids, situation
from .bots.styles import styles
from .rules import View

OFTEN = 0.1
"""Of the expert's mix."""
_NOTICEABLE = 0.01
"""The least gain in the chance to win for which another bid is suggested, in a game for two."""
_GLANCE = 0.1
"""Of the expert's effort."""


def duel_doubt(chances: list[float], experts_mix: list[float], at: int) -> float:
    """Of the bid at this place in the hand, given the chance to win after each."""
    gain = chances[_commonest(experts_mix)] - chances[at]
    return gain if gain >= _NOTICEABLE else 0


def crowd_doubt(sight: Sight[View], move: Move) -> float:
    at = bids(sight).index(move)
    if at in winning_bids(sight):
        return 0
    _, gain = _tried(sight, move, _GLANCE)
    if gain:
        return gain
    # A glance can miss a gain. Any closer looks that are left go to the bids that did worst.
    results = _results(sight, _GLANCE)
    return _NOTICEABLE * float(results.max() - results[at])


def suggest(sight: Sight[View], move: Move) -> Advice | None:
    now = situation(sight)
    if len(now.hands) == 2:
        best = _commonest(duel.mix(duel.look_ahead(now), now.lead, now.swing))
    else:
        best, gain = _tried(sight, move, effort=1)
        if not gain:
            return None
    mine = bids(sight)
    why = _contrast(now, mine, best, mine.index(move))
    return Advice(mine[best], why) if why else None


def _commonest(mix: list[float]) -> int:
    return mix.index(max(mix))


def _tried(sight: Sight[View], move: Move, effort: float) -> tuple[int, float]:
    """The best bid in imagined rounds, and its gain over this one, if that is noticeable.

    It must gain both if the others bid as they have so far, and if they bid as the expert would.
    Good players often choose alike, and then the bid that looked best is only cancelled.
    """
    now = situation(sight)
    at = bids(sight).index(move)
    results = _results(sight, effort)
    best = int(results.argmax())
    # The expert's trials differ each time, so stay well clear of the bids that it mixes.
    if results[at] > (1 - 2 * crowd.TOLERANCE) * results[best]:
        return best, 0

    players = len(now.hands)
    others = [((sight.seat or 0) + step) % players for step in range(1, players)]
    # Every hand and every bid shown is public, so the table can be seen from any seat.
    their_mixes = [
        crowd.mix_for(_results(sight._replace(seat=seat), effort / 2)) for seat in others
    ]
    among_experts = _results(sight, effort, their_mixes)
    gains = np.minimum(results - results[at], among_experts - among_experts[at])
    best = int(gains.argmax())
    # At a larger table every chance is smaller, and so is every difference.
    gain = float(gains[best]) * players / 2
    return best, gain if gain >= _NOTICEABLE else 0


def _results(sight: Sight[View], effort: float, their_mixes: Sequence[list[float]] = ()) -> Floats:
    rng = np.random.default_rng(0)
    return crowd.trial_results(situation(sight), styles(sight), rng, effort, their_mixes)


def _contrast(now: Situation, mine: list[Move], best: int, at: int) -> str:
    """What is true of the bid at `best` in the hand, and not of the one `at`."""
    better = mine[best].cards[0].face
    made = mine[at].cards[0].face
    if best == cheapest_sure_bid(now):
        if best < at:
            return f"Bidding {better} is enough to be sure of the prize, and keeps your {made}."
        return f"Bidding {better} is sure to take the prize, and {made} is not."
    if len(now.hands) > 2 and (reason := _cancelling(now, best, at, better, made)):
        return reason
    if best < at and any(prize > now.offer for prize in now.unturned):
        return f"Bidding {better} keeps your {made} for the bigger prizes that may follow."
    if best < at:
        return f"Bidding {better} stakes less on this prize, and keeps your {made} for a later one."
    if len(_beaten_by(now, best)) > len(_beaten_by(now, at)):
        if now.standing > 0.5:
            return f"This prize is bigger than most that are left, so it is worth your {better}."
        return f"Bidding {better} beats more of their cards than {made}, so may take the prize."
    if set(_beaten_by(now, best)) - set(_beaten_by(now, at)):
        return f"Bidding {better} beats cards of theirs that {made} does not."
    if _holders(now, best) and not now.psych:
        return f"Bidding {better} ties with a card of theirs that would beat {made}."
    if _holders(now, best) < _holders(now, at):
        return f"Bidding {better} is less likely than {made} to meet an equal bid."
    return ""


def _cancelling(now: Situation, best: int, at: int, better: str, made: str) -> str:
    """In a crowd, equal bids put each other out, and a lower one can then take the prize."""
    if not _holders(now, at):
        return ""
    if not _holders(now, best) and _beaten_by(now, best):
        return f"Nobody else holds a card equal to {better}, while {made} can be cancelled."
    if best > at or now.standing <= 0.5:
        return ""
    if best < len(now.hands[0]) / 3:
        return f"A big prize draws big bids, so let it go with {better}, and keep {made}."
    if any(_holders(now, higher) > 1 for higher in range(best + 1, len(now.hands[0]))):
        return f"Big bids often cancel each other, so {better} may be enough, and keeps {made}."
    return ""


def _beaten_by(now: Situation, at: int) -> list[int]:
    """The others' cards that would lose to this one."""
    theirs = [card for hand in now.hands[1:] for card in hand]
    return [card for card in theirs if beats(now, now.hands[0][at], card)]


def _holders(now: Situation, at: int) -> int:
    """How many of the others hold a card equal to this one."""
    return len([hand for hand in now.hands[1:] if now.hands[0][at] in hand])
