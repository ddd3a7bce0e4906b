"""Does a newcomer find their level in an evening? python -m tests.bench.rating [RUNS]

A computer of a known level plays Durak as a new person, each time against the suggested level.
"""

import sys
from collections import Counter
from random import Random

from cardtable import bot, deal
from cardtable.engine.seats import level_number
from cardtable.storage.rating import even_match
from cardtable.storage.standings import count_game
from cardtable.storage.tally import Tally

GAMES = 40


def last_suggestion(truth, run):
    tally, level = Tally(), "normal"
    for number in range(GAMES):
        seed = f"rating {truth} {run} {number}"
        match = deal("durak", seats=["Ann", f"bot:{level}"], seed=seed)
        players, random = [bot("durak", truth), bot("durak", level)], Random(seed)
        while match.waiting:
            seat = match.waiting[0]
            match.play(seat, players[seat](match.sight(seat), random))
        tally.add(count_game(match.header, match.outcome))
        level = even_match("durak", tally.players["durak"]["ann"].rating)
    return level_number(level)


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 20
    for truth in (2, 5, 8):
        suggested = Counter(last_suggestion(str(truth), run) for run in range(runs))
        near = sum(count for level, count in suggested.items() if abs(level - truth) <= 1)
        print(f"Level {truth}: {near} of {runs} within one", dict(sorted(suggested.items())))
