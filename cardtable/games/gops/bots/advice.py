"""The expert's bid, and a true sentence about it."""

from random import Random

from cardtable.bots import Hint
from cardtable.engine.cards import RANKS
from cardtable.engine.sight import Sight
from cardtable.engine.text import listed

from ..rules import View
from . import crowd, duel
from .certain import winning_bids
from .simple import cheapest_sure_bid
from .situation import Situation, bids, rank_of, situation
from .styles import styles

LONGEST = 60


def advise(sight: Sight[View], random: Random) -> Hint:
    now = situation(sight)
    outlook = duel.look_ahead(now) if len(now.hands) == 2 else None
    if outlook:
        chances = duel.mix(outlook, now.lead, now.swing)
    else:
        chances = crowd.mix(now, styles(sight), random)
    at = random.choices(range(len(chances)), chances)[0]
    winning = winning_bids(sight)
    if 0 < len(winning) < len(chances):
        surest = at if at in winning else winning[0]
        return Hint(bids(sight)[surest], "Wins by force")
    good = [place for place, chance in enumerate(chances) if chance]
    return Hint(bids(sight)[at], _certainty(now, outlook, at) or _judgement(now, good))


def _certainty(now: Situation, outlook: duel.Outlook | None, at: int) -> str:
    """What can be proved about the result, if anything."""
    if now.swing:
        return ""
    if now.lead > now.stake:
        return "Nobody can catch you now: any bid wins"
    if now.lead < -now.stake:
        return "First place is out of reach, so play for points"
    if outlook and outlook.forced_wins(now.lead)[at]:
        return "Wins by force"
    return ""


def _judgement(now: Situation, good: list[int]) -> str:
    if len(good) > 1:
        return _mixture(now, good)
    if good[0] == cheapest_sure_bid(now):
        return "Your cheapest card that is sure to take the prize"
    if good[0] == 0:
        return "Spends your lowest card and keeps the higher ones"
    if len(now.hands) > 2:
        return "Did best in trial games against bidding like theirs"
    return "Looks best, weighing every bid they could make"


def _mixture(now: Situation, good: list[int]) -> str:
    ranks = [RANKS[rank_of(now.hands[0][at])] for at in good]
    in_a_row = len(good) > 2 and good[-1] - good[0] == len(good) - 1
    named = f"{ranks[0]} to {ranks[-1]}" if in_a_row else listed(ranks, "and")
    sentence = f"Bids {named} are about equally good: mix them"
    if len(sentence) > LONGEST:
        return f"{len(good)} bids from {ranks[0]} to {ranks[-1]} are about equally good: mix them"
    return sentence
