"""Measure the GOPS bots: `python -m tests.bench.gops_strength [PART...]`. Prints Markdown.

Each deal is played once with the measured player in each seat. A shared win is split, and the
95% interval is taken over deals.
"""

import argparse
import time
from random import Random
from statistics import mean, stdev

from tests.bench.gops_response import best_response, expert_mix, random_mix
from tests.bench.gops_tables import SIMPLE, player, scores

VARIANTS = [
    {"ties": "rebid"},
    {"ties": "bye-bye"},
    {"aces_high": True},
    {"swops": True},
    {"bid_gops": True},
    {"psych": True},
    {"cards": 7},
    {"rounds": 3},
    {"target": 100},
    {"psych": True, "aces_high": True, "swops": True, "bid_gops": True, "ties": "rebid"},
]
LADDER = [("easy", "random"), ("normal", "easy")]

PARTS = {
    # A row: the player, those in the other seats, seats, deals, options.
    "duel": [
        *((one, others, 2, 2000, {}) for one, others in [*LADDER, ("normal", "random")]),
        *(("expert", others, 2, 400, {}) for others in ("easy", "normal")),
        ("expert", "random", 2, 3000, {}),
        *(("expert", others, 2, 600, {}) for others in SIMPLE),
    ],
    "variants": [
        (one, others, 2, 150 if one == "expert" else 500, options)
        for options in VARIANTS
        for one, others in [*LADDER, ("expert", "normal")]
    ],
    "crowd": [
        *((*pair, seats, 500, {}) for pair in LADDER for seats in (3, 5, 7)),
        *(("expert", "normal", seats, 200 // seats, {}) for seats in range(3, 8)),
        *(("expert", others, 4, 50, {}) for others in ("random", "easy")),
        ("expert", "normal", 4, 50, {"psych": True, "aces_high": True}),
        ("expert", "normal", 4, 50, {"bid_gops": True, "ties": "add"}),
        ("expert", "normal", 4, 30, {"rounds": 2, "ties": "bye-bye"}),
    ],
}


def contests(rows, seed, effort):
    print("| Player | Against | Seats | Options | Games | Score | ms a move | Longest |")
    print("|---|---|---|---|---|---|---|---|")
    for one, others, seats, deals, options in rows:
        times, deals = [], max(2, int(deals * effort))
        found = scores(timed(player(one), times), player(others), deals, seed, seats, **options)
        named = " ".join(f"{name}={value}" for name, value in options.items())
        cells = [one, others, seats, named, deals * seats, interval(found)]
        cells += [f"{mean(times):.2f}", f"{max(times):.0f}"]
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def responses(seed):
    """Exact figures, so without intervals. Each of the expert's takes some minutes."""
    print("| Player | Prizes | Score of the exact best response |\n|---|---|---|")
    # Prizes like those left late in a full game show whether the model knows more than 1 to 7.
    seven, others = range(1, 8), sorted(Random(seed).sample(range(1, 14), 7))
    print(f"| random | 1 2 3 4 5 6 7 | {best_response(random_mix, seven):.2%} |")
    for exact_for, prizes in [(4, seven), (4, others)]:
        score, named = best_response(expert_mix(exact_for), prizes), " ".join(map(str, prizes))
        print(f"| expert, exact for the last {exact_for} | {named} | {score:.2%} |", flush=True)


def timed(choose, times):
    """Notes each move's processor time in milliseconds, over all threads."""

    def move(sight, random):
        started = time.process_time()
        chosen = choose(sight, random)
        times.append((time.process_time() - started) * 1000)
        return chosen

    return move


def interval(found):
    return f"{mean(found):.1%} ±{196 * stdev(found) / len(found) ** 0.5:.1f}"


def main():
    known = [*PARTS, "response"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(known)}; all by default")
    parser.add_argument("--seed", default="final")
    parser.add_argument("--effort", type=float, default=1, help="scales the number of deals")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(known):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for part in args.parts or known:
        if part == "response":
            responses(args.seed)
        else:
            contests(PARTS[part], args.seed, args.effort)
        print()


if __name__ == "__main__":
    main()
