"""Measure the Durak, Duo and Memory bots: `python -m tests.bench.strength [PART...]`.

Prints Markdown, and uses one core. Scores and intervals are the arena's. Durak's expert is
measured by durak_strength.
"""

import argparse

from tests.bots.playing import measure

LADDER = [("easy", "random"), ("normal", "easy"), ("expert", "normal")]
MEMORY = [{}, {"again": True}, {"match": "rank"}, {"match": "rank", "again": True}, {"ranks": 4}]

# A row: the game, the level measured, the level in the other seats, seats, games, options.
PARTS = {
    "durak": [
        ("durak", *pair, seats, 2000 if seats == 2 else 600, {"rules": rules})
        for rules in ("simple", "podkidnoy", "perevodnoy")
        for seats in range(2, 7)
        for pair in LADDER[:2]
    ],
    "duo": [
        *(
            (
                "duo",
                level,
                others,
                2,
                (1000 if others == "normal" else 400) if level == "expert" else 10_000,
                options,
            )
            for options in ({}, {"faces": "suit"})
            for level, others in [*LADDER, ("expert", "random")]
        ),
        *(
            ("duo", level, others, seats, 600 * seats - 600 if level == "expert" else 6000, {})
            for seats in (3, 4)
            for level, others in LADDER
        ),
    ],
    "memory": [
        ("memory", "expert", "", 1, 5000, {}),
        *(("memory", level, "", 1, 300, {}) for level in ("normal", "easy")),
        *(("memory", *pair, 2, 200, options) for options in MEMORY for pair in LADDER),
        *(("memory", *pair, seats, 240, {}) for seats in (3, 4) for pair in LADDER),
        ("memory", "expert", "normal", 4, 240, {"match": "rank", "again": True}),
    ],
}


def scores(rows, seed):
    yield "Game | Seats | Level | Against | Games | Score | 95% interval | Mean ms | Longest ms"
    for game, level, others, seats, games, options in rows:
        result = measure(game, [level, *[others] * (seats - 1)], games, seed, **options)
        shown = "{:.2f}".format if seats == 1 else "{:.1%}".format
        name = " ".join([game, *(f"{name}={value}" for name, value in options.items())])
        yield (
            f"{name} | {seats} | {level} | {others} | {games} | {shown(result.score)}"
            f" | {' to '.join(map(shown, result.interval))}"
            f" | {result.mean_seconds * 1e3:.2f} | {result.longest_seconds * 1e3:.0f}"
        )


def main():
    parts = list(PARTS)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="*", help=f"any of {', '.join(parts)}; by default, all")
    parser.add_argument("--seed", default="final")
    asked = parser.parse_args()
    if unknown := set(asked.part) - set(parts):
        parser.error(f"there is no part {min(unknown)}")
    for part in asked.part or parts:
        lines = scores(PARTS[part], asked.seed)
        head = next(lines)
        print(f"\n### {part}\n\n| {head} |\n{'|---' * (head.count('|') + 1)}|")
        for line in lines:
            print(f"| {line} |", flush=True)


if __name__ == "__main__":
    main()
