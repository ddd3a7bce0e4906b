"""Measure the Durak, Duo and Memory bots: `python -m tests.bench.strength [PART...]`.

Prints Markdown, and uses one core. Scores and intervals are the arena's.
"""

import argparse
from random import Random

from cardtable import bot, deal
from cardtable.bots.arena.referee import MOST_MOVES
from tests.bots.playing import measure

RULES = [{"rules": rules} for rules in ("simple", "podkidnoy", "perevodnoy")]
LADDER = [("easy", "random"), ("normal", "easy"), ("expert", "normal")]
SIMPLE = ("cheapest", "spender", "hoarder", "pairs")
MEMORY = [{}, {"again": True}, {"match": "rank"}, {"match": "rank", "again": True}, {"ranks": 4}]

# A row: the game, the level measured, the level in the other seats, seats, games, options.
PARTS = {
    "durak": [
        ("durak", level, others, 2, games, options)
        for options in RULES
        for level, others, games in [
            ("easy", "random", 2000),
            ("normal", "easy", 2000),
            ("normal", "cheapest", 2000),
            ("expert", "random", 500),
            ("expert", "cheapest", 500),
            *(("expert", others, 120) for others in ("spender", "hoarder", "pairs")),
            ("expert", "normal", 200),
        ]
    ],
    "durak-tables": [
        ("durak", level, others, seats, games if level == "expert" else 600, options)
        for options in RULES
        for seats, games in {3: 150, 4: 240, 5: 600, 6: 1800}.items()
        for level, others in LADDER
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
        rival = f"tests.bots.opponents:{others}" if others in SIMPLE else others
        result = measure(game, [level, *[rival] * (seats - 1)], games, seed, **options)
        shown = "{:.2f}".format if seats == 1 else "{:.1%}".format
        name = " ".join([game, *(f"{name}={value}" for name, value in options.items())])
        yield (
            f"{name} | {seats} | {level} | {others} | {games} | {shown(result.score)}"
            f" | {' to '.join(map(shown, result.interval))}"
            f" | {result.mean_seconds * 1e3:.2f} | {result.longest_seconds * 1e3:.0f}"
        )


def endings(seed):
    """Do all games of Durak end? Tables of 2 to 6 take turns."""
    yield "Rules | At the table | Games | Unfinished | Most moves"
    tables = {
        "all normal": (6100, ["normal"]),
        "all easy": (1000, ["easy"]),
        "each seat random, easy or normal": (2800, ["random", "easy", "normal"]),
        "each seat normal or expert": (50, ["normal", "expert"]),
        "all expert": (50, ["expert"]),
    }
    for options in RULES:
        for name, (games, levels) in tables.items():
            lengths = [
                _length(f"{seed}/{name}/{n}", 2 + n % 5, levels, options) for n in range(games)
            ]
            unfinished = lengths.count(MOST_MOVES)
            yield f"{options['rules']} | {name} | {games} | {unfinished} | {max(lengths)}"


def _length(seed, seats, levels, options):
    match, random = deal("durak", seats, seed=seed, **options), Random(seed)
    players = [bot("durak", random.choice(levels)) for _ in range(seats)]
    while match.waiting and len(match.played) < MOST_MOVES:
        seat = match.waiting[0]
        moves = match.moves(seat)
        match.play(seat, players[seat](match.sight(seat), random) if moves[1:] else moves[0])
    return len(match.played)


def main():
    parts = [*PARTS, "endings"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="*", help=f"any of {', '.join(parts)}; by default, all")
    parser.add_argument("--seed", default="final")
    asked = parser.parse_args()
    if unknown := set(asked.part) - set(parts):
        parser.error(f"there is no part {min(unknown)}")
    for part in asked.part or parts:
        lines = scores(PARTS[part], asked.seed) if part in PARTS else endings(asked.seed)
        head = next(lines)
        print(f"\n### {part}\n\n| {head} |\n{'|---' * (head.count('|') + 1)}|")
        for line in lines:
            print(f"| {line} |", flush=True)


if __name__ == "__main__":
    main()
