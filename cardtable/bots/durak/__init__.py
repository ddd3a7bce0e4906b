"""Computer players of Durak."""

from random import Random

from cardtable.bots import Hint
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight
from cardtable.games.durak import View


def easy(sight: Sight[View], random: Random) -> Move:
    return random.choice(sight.moves) if random.random() < 0.5 else normal(sight, random)


def normal(sight: Sight[View], random: Random) -> Move:
    trumps = sight.view.trump.suit
    plays = [(m.card.suit == trumps, m.card.high, m) for m in sight.moves if m.card]
    return min(plays)[-1] if plays else sight.moves[-1]


def expert(sight: Sight[View], random: Random) -> Move:
    return normal(sight, random)


def hint(sight: Sight[View], random: Random) -> Hint:
    return Hint(expert(sight, random), "Your cheapest card that can be played")
