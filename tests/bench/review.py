"""Check the review's estimates, and time it: `python -m tests.bench.review [PART...] [--flags N]`.

Easy and normal play seeded games. Wherever the review would estimate a loss, experts finish the
real deal after the move that was played and after the suggested one. An estimate may be shown if
the realised loss is clearly above zero, and at least half of the claimed one.
"""

import argparse
import time
from itertools import count
from random import Random
from statistics import fmean, stdev

from cardtable import bot, deal, load
from cardtable.coach import puzzles
from cardtable.coach.reviews import reviewed
from cardtable.engine.catalogue import game_names
from cardtable.engine.result import Finish, result_of

# The options that each game's deals take in turn. Only tables of two get estimates.
PARTS = {
    "durak": [{}, {"rules": "podkidnoy"}, {"rules": "perevodnoy", "together": True}],
    "gops": [{}, {"ties": "rebid", "psych": True}, {"swops": True, "aces-high": True}],
    "duo": [{}, {"faces": "suit"}],
    "memory": [{"ranks": 6}, {"ranks": 5, "match": "rank", "again": True}],
}

# The longest games that the options allow: each game, its seats, who plays, and its options.
LONG = [
    ("gops", 2, "normal", {"rounds": 20}),
    ("gops", 2, "normal", {"rounds": 20, "bid-gops": True, "swops": True, "aces-high": True}),
    ("gops", 2, "normal", {"target": 1000, "ties": "rebid", "psych": True}),
    ("gops", 2, "normal", {"target": 1000, "cards": 5}),
    ("gops", 2, "tying", {"target": 1000, "aces-high": True}),
    ("gops", 3, "normal", {"target": 1000}),
    ("gops", 7, "tying", {"target": 1}),
    ("gops", 7, "normal", {"rounds": 20}),
    ("gops", 7, "normal", {"target": 1000}),
    *[
        ("durak", seats, level, {"pack": 52, "rules": "perevodnoy", "together": True})
        for seats in range(2, 7)
        for level in ("easy", "random")
    ],
    *[("memory", seats, "random", {}) for seats in (1, 2, 4)],
    ("memory", 2, "random", {"match": "rank", "again": True}),
    ("memory", 2, "easy", {"match": "rank"}),
    ("duo", 2, "random", {}),
    ("war", 2, "random", {}),
]


def player_of(game, level):
    """Besides the computers: one who moves at random, and one whose bids always tie."""
    if level == "random":
        return lambda sight, random: random.choice(sight.moves)
    if level == "tying":
        return lambda sight, random: sight.moves[-1]
    return bot(game, level)


def places(match):
    """In Durak they are known one by one, and are 0 until then."""
    if match.outcome:
        return match.outcome.places
    if match.header.game == "durak":
        return match.sight(None).view.places
    return [0] * match.game.players


def finish(match, levels, random, for_seat=None):
    """To the end, or until that seat's place is known."""
    while match.waiting and (for_seat is None or not places(match)[for_seat]):
        seat = match.waiting[0]
        player = player_of(match.header.game, levels[seat])
        match.play(seat, player(match.sight(seat), random))
    return match


def finished_after(record, remark, move, luck):
    """The match once experts have played on from this move. Sealed bids are made afresh."""
    match = load(record)
    step = remark.number - 1
    while step and remark.seat in match.sight_at(step - 1, None).waiting:
        if match.played[step - 1].seat == remark.seat:
            break
        step -= 1
    match.rewind(step)
    match.play(remark.seat, move)
    return finish(match, ["expert"] * match.game.players, Random(luck), remark.seat)


def score(record, mistake, move, luck):
    outcome = finished_after(record, mistake, move, luck).outcome
    return {Finish.WON: 1, Finish.DREW: 0.5}.get(result_of(outcome, mistake.seat).finish, 0)


def check(game, flags):
    players, mixes = 2, PARTS[game]
    claimed, realised = [], []
    for number in count():
        levels = [("easy", "normal")[(number + seat) % 2] for seat in range(players)]
        options = mixes[number // 2 % len(mixes)]
        match = finish(
            deal(game, players, seed=f"check {number}", **options), levels, Random(number)
        )
        for seat in range(players):
            mistakes = reviewed(match, seat).mistakes
            # One a player, since those of one deal don't stand or fall independently.
            estimates = [each for each in mistakes if not each.proved or game == "memory"]
            for mistake in Random(number).sample(estimates, min(1, len(estimates))):
                after = [
                    score(match.to_text(), mistake, move, f"{number} {seat}")
                    for move in (mistake.better, mistake.move)
                ]
                claimed.append(mistake.loss)
                realised.append(after[0] - after[1])
        if len(claimed) >= flags:
            break
    mean, error = fmean(realised), 1.96 * stdev(realised) / len(realised) ** 0.5
    passes = mean > error and mean >= fmean(claimed) / 2
    print(
        f"| {game} | {len(claimed)} | {fmean(claimed):.0%} | {mean:.0%} ±{100 * error:.0f} "
        f"| {'yes' if passes else 'NO'} |",
        flush=True,
    )


def timings():
    print("| Game | Mean | Longest |\n|---|---|---|")
    for game in game_names():
        spent = []
        for seed in range(20):
            match = finish(deal(game, seed=seed), ["normal", "easy"], Random(seed))
            began = time.process_time()
            reviewed(match, seed % 2)
            spent.append(time.process_time() - began)
        print(f"| {game} | {fmean(spent):.2f} s | {max(spent):.2f} s |", flush=True)
    spent = []
    for seed in range(100):
        began = time.process_time()
        puzzles.from_seed(str(seed))
        spent.append(time.process_time() - began)
    print(f"| a puzzle | {fmean(spent):.2f} s | {max(spent):.2f} s |")


def long_timings(names, deals):
    """Of each table's deals, the two longest games are reviewed for whoever came last."""
    print("| Game | Seats | Played by | Options | Moves | Longest |\n|---|---|---|---|---|---|")
    for game, seats, level, options in LONG:
        if game not in names:
            continue
        # The options fix the length of GOPS.
        seeds = range(2 if game == "gops" else deals)
        matches = [
            finish(deal(game, seats, seed=seed, **options), [level] * seats, Random(seed))
            for seed in seeds
        ]
        matches.sort(key=lambda match: len(match.played), reverse=True)
        spent = []
        for match in matches[:2]:
            last = max(range(seats), key=lambda seat: match.outcome.places[seat])
            began = time.process_time()
            reviewed(match, last)
            spent.append(time.process_time() - began)
        named = ", ".join(f"{name} {value}" for name, value in options.items())
        moves = len(matches[0].played)
        print(
            f"| {game} | {seats} | {level} | {named} | {moves} | {max(spent):.2f} s |", flush=True
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"time (the default), long, {', '.join(PARTS)}")
    parser.add_argument("--flags", type=int, default=200, help="how many moves to check in each")
    parser.add_argument("--games", nargs="+", default=game_names(), help="which, for long")
    parser.add_argument("--deals", type=int, default=20, help="how many at each table, for long")
    given = parser.parse_args()
    for part in given.parts or ["time"]:
        if part == "time":
            timings()
        elif part == "long":
            long_timings(given.games, given.deals)
        else:
            check(part, given.flags)
