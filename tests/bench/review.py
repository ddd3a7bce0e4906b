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


def finish(match, levels, random):
    while match.waiting:
        seat = match.waiting[0]
        match.play(seat, bot(match.header.game, levels[seat])(match.sight(seat), random))
    return match


def finished_after(record, remark, move, luck):
    """The outcome when experts play on from this move. Bids that were sealed are made afresh."""
    match = load(record)
    step = remark.number - 1
    while step and remark.seat in match.sight_at(step - 1, None).waiting:
        if match.played[step - 1].seat == remark.seat:
            break
        step -= 1
    match.rewind(step)
    match.play(remark.seat, move)
    return finish(match, ["expert"] * match.game.players, Random(luck)).outcome


def score(record, mistake, move, luck):
    outcome = finished_after(record, mistake, move, luck)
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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"time (the default), {', '.join(PARTS)}")
    parser.add_argument("--flags", type=int, default=200, help="how many moves to check in each")
    given = parser.parse_args()
    for part in given.parts or ["time"]:
        timings() if part == "time" else check(part, given.flags)
