"""Games between bots, in this process."""

from random import Random

from cardtable import bot, deal
from cardtable.bots.arena.referee import Contest, Referee
from cardtable.bots.arena.scores import standing


def measure(game, levels, games, seed="test", **options):
    """The Standing of the first of these levels, as the arena would give it."""
    contest = Contest(game, tuple(levels), games, seed, options)
    referee = Referee(contest)
    records = [referee.play_deal(number)[0] for number in range(contest.deals)]
    return standing(levels[0], records, alone=len(levels) == 1)


def turns(game, players, seed, level="normal", **options):
    """(match, the waiting seat's Sight) before each move of a game between bots of one level."""
    match, player = deal(game, players, seed=seed, **options), bot(game, level)
    while match.waiting:
        sight = match.sight(match.waiting[0])
        yield match, sight
        match.play(sight.seat, player(sight, Random(f"{seed}/{len(match.played)}")))


def truth(match):
    """The position, which no bot ever gets."""
    return match._steps[-1].position
