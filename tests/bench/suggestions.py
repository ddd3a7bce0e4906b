"""Check the review's suggestions: `python -m tests.bench.suggestions [TABLE...] [--losses N]`.

Normal plays one seat of seeded games against normals and experts, and each game that it loses is
reviewed. Experts then finish the real deal after each move that was doubted, and after the one
suggested. The gain is in the share of rivals that the seat finishes ahead of: for two, in wins.
The two finishes of a deal share their random numbers, so that most of the luck cancels.
"""

import argparse
import time
from contextlib import contextmanager, nullcontext
from itertools import count
from math import hypot
from random import Random
from statistics import fmean, stdev
from unittest.mock import patch

from cardtable import deal
from cardtable.coach.reviews import reviewed
from cardtable.engine.result import Finish, result_of
from tests.bench.durak_strength import compile_the_race
from tests.bench.review import PARTS, finish, finished_after, places

# The game, its seats, and how many losses to review.
TABLES = {
    "durak-2": ("durak", 2, 100),
    "durak-3": ("durak", 3, 150),
    "durak-4": ("durak", 4, 150),
    "gops-2": ("gops", 2, 200),
    "gops-3": ("gops", 3, 300),
    "gops-4": ("gops", 4, 300),
    "duo-2": ("duo", 2, 100),
}


@contextmanager
def hurried():
    """At tables of over two, the experts that play try far fewer rounds and races."""
    with (
        patch("cardtable.games.gops.bots.crowd.MOST_ROUNDS", 100),
        patch("cardtable.games.durak.bots.race.NODES", 5_400),
    ):
        yield


def losses(game, players, level, rivals, seed):
    """Matches in which the first seat, played by `level`, came last."""
    mixes = [each for each in PARTS[game] if players == 2 or "swops" not in each]
    for number in count():
        match = deal(game, players, seed=f"{seed} {number}", **mixes[number % len(mixes)])
        random = Random(number)
        levels = [level, *random.choices(rivals, k=players - 1)]
        with nullcontext() if level == "expert" else hurried():
            finish(match, levels, random, for_seat=0)
        if match.outcome and result_of(match.outcome, 0).finish is Finish.LOST:
            yield match


def rivals_beaten(match):
    """The share of them, with a half for each that is level. One who is still playing is beaten."""
    mine, *theirs = places(match)
    beaten = len([place for place in theirs if place > mine or not place])
    return (beaten + theirs.count(mine) / 2) / len(theirs)


def gain(match, suggestion):
    record = match.to_text()
    luck = f"{match.header.seed} {suggestion.number}"
    better, made = (
        rivals_beaten(finished_after(record, suggestion, move, luck))
        for move in (suggestion.better, suggestion.move)
    )
    return better - made


def check(name, wanted, seed, finishing):
    """Gives the mean gain and its error, in points, if there are enough gains for that."""
    game, players, usual = TABLES[name]
    games = losses(game, players, "normal", ["normal", "normal", "expert"], seed)
    told = []
    gains = []
    seconds = []
    for _ in range(wanted or usual):
        match = next(games)
        began = time.process_time()
        review = reviewed(match, 0)
        seconds.append(time.process_time() - began)
        told.append(bool(review.remarks))
        # One figure a game, since the moves of one deal don't stand or fall independently.
        if finishing and review.suggestions:
            with hurried():
                gains.append(fmean(gain(match, each) for each in review.suggestions))
    found = None
    gained = "-"
    if len(gains) > 1:
        found = (100 * fmean(gains), 196 * stdev(gains) / len(gains) ** 0.5)
        gained = "{:.1f} ±{:.1f} in {} games".format(*found, len(gains))
    print(
        f"| {name} | {sum(told)} of {len(told)} | {gained}"
        f" | {fmean(seconds):.2f} s | {max(seconds):.2f} s |",
        flush=True,
    )
    return found


def pooled(found):
    """Every table counts alike."""
    means, errors = zip(*found, strict=True)
    print(f"| these {len(found)} | | {fmean(means):.1f} ±{hypot(*errors) / len(found):.1f} | | |")


def experts_own(wanted, seed):
    for players in (2, 3, 4):
        games = losses("durak", players, "expert", ["normal", "expert"], seed)
        told = [bool(reviewed(next(games), 0).suggestions) for _ in range(wanted or 10)]
        print(
            f"| the expert's own, durak-{players} | {sum(told)} of {len(told)} | | | |", flush=True
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", nargs="*", help=f"any of {', '.join(TABLES)}, or expert")
    parser.add_argument("--losses", type=int, help="how many to review at each table")
    parser.add_argument("--seed", default="final")
    parser.add_argument("--no-gains", action="store_true", help="only count and time the reviews")
    parser.add_argument("--numba", action="store_true", help="same moves, but not the real times")
    asked = parser.parse_args()
    if unknown := set(asked.table) - {*TABLES, "expert"}:
        parser.error(f"there is no table {min(unknown)}")
    if asked.numba:
        compile_the_race()
    print("| Table | Losses with something to say | Gain | Mean | Longest |\n|---|---|---|---|---|")
    found = []
    for name in asked.table or [*TABLES, "expert"]:
        if name == "expert":
            experts_own(asked.losses, asked.seed)
        elif gained := check(name, asked.losses, asked.seed, finishing=not asked.no_gains):
            found.append(gained)
    if len(found) > 1:
        pooled(found)


if __name__ == "__main__":
    main()
