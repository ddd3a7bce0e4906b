"""Measure each level against the one below: `python -m tests.bench.levels [GAME...]`.

Prints Markdown, and uses one core. The games are for two, with the usual options. The ratings add
up the steps from normal, and are what each game's ratings.py holds.
"""

import argparse
from itertools import accumulate, pairwise
from math import log10

from cardtable.bots import levels, rating
from tests.bots.playing import measure

GAMES = {"durak": 1600, "gops": 2000, "memory": 600, "duo": 2000}
"""How many to play for each step."""
NORMAL = 1200


def step(result):
    """In Elo points. Half a win and half a loss are added, so that a clean sweep has a size."""
    score = (result.score * result.games + 0.5) / (result.games + 1)
    return 400 * log10(score / (1 - score))


def ladder(game, games, seed):
    rungs = ["random", *levels(game)]
    results = [measure(game, [upper, lower], games, seed) for lower, upper in pairwise(rungs)]
    heights = list(accumulate(map(step, results), initial=0))
    ratings = [NORMAL + height - heights[rungs.index("normal")] for height in heights]

    print(f"\n### {game}, {games} games a step\n")
    print("| Level | Score against the one below | Rating | In ratings.py | Longest move |")
    print("|---|---|---|---|---|")
    print(f"| random | | {ratings[0]:.0f} | {rating(game, 'random'):.0f} | |")
    for result, measured in zip(results, ratings[1:], strict=True):
        low, high = result.interval
        print(
            f"| {result.level} | {result.score * 100:.1f} ({low * 100:.1f}–{high * 100:.1f})"
            f" | {measured:.0f} | {rating(game, result.level):.0f}"
            f" | {result.longest_seconds * 1e3:.0f} ms |",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="*", help=f"any of {', '.join(GAMES)}; by default, all")
    parser.add_argument("--games", type=int, help="for each step")
    parser.add_argument("--seed", default="final")
    asked = parser.parse_args()
    if unknown := set(asked.game) - set(GAMES):
        parser.error(f"there is no game {min(unknown)}")
    for game in asked.game or GAMES:
        ladder(game, asked.games or GAMES[game], asked.seed)


if __name__ == "__main__":
    main()
