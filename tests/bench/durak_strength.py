"""Measure Durak's expert: `python -m tests.bench.durak_strength [PART...] [--games N]`.

Uses one core. Each deal is played with the measured player, or its team, in every place.
"""

import argparse
import time
from random import Random

from cardtable import bot, deal
from cardtable.bots.arena.referee import MOST_MOVES, Record
from cardtable.bots.arena.scores import standing
from cardtable.games.durak.bots import race
from cardtable.games.durak.bots.search import chance
from tests.bench.durak_rivals import cheapest, hoarder, old_expert
from tests.decks import tables

EASY, NORMAL, EXPERT = (bot("durak", level) for level in ("easy", "normal", "expert"))
RULES = [{"rules": rules} for rules in ("simple", "podkidnoy", "perevodnoy")]
DUELS = RULES + [{**options, "together": True} for options in RULES[1:]]
NEIGHBOURS = [{**options, "neighbours": True} for options in DUELS[1:]]
NEIGHBOURS_TABLES = {f"neighbours-{seats}": (seats, NEIGHBOURS) for seats in (4, 5)}
TEAMS = [{"rules": "podkidnoy", "teams": True, "together": each} for each in (False, True)]
TABLES = {
    **{str(seats): (seats, DUELS) for seats in range(3, 7)},
    **NEIGHBOURS_TABLES,
    **{f"teams-{seats}": (seats, TEAMS) for seats in (4, 6)},
    **{
        f"{pack}-for-{seats}": (seats, [{**options, "pack": pack} for options in DUELS])
        for pack in (24, 52)
        for seats in (2, 4)
    },
}
WITH_A_STOCK = ("3", "4", "teams-4", "24-for-2", "52-for-2")
STOPS = (0, 3, 6, 9, 12, 16, 20)


def play(match, players, watch=lambda sight: None, whole=False):
    """Gives the sides that won, and the longest that each seat thought.

    Unless `whole`, it stops once the winners are known, and only the lower places are left.
    """
    random, longest = Random(match.header.seed), [0.0] * len(players)
    while match.waiting:
        assert len(match.played) < MOST_MOVES, f"the game with seed {match.header.seed} never ends"
        seat = match.waiting[0]
        move, *others = match.moves(seat)
        if others:
            sight, start = match.sight(seat), time.process_time()
            if any(sight.view.places) and not (whole or match.game.teams):
                return {at for at, place in enumerate(sight.view.places) if place == 1}, longest
            move = players[seat](sight, random)
            longest[seat] = max(longest[seat], time.process_time() - start)
            watch(sight)
        match.play(seat, move)
    return {seat % 2 if match.game.teams else seat for seat in match.outcome.winners}, longest


def contest(player, rivals, seats, mixes, games, seed):
    """A record for each deal. The deals take the rivals and the mixes of options in turn."""
    sides = 2 if mixes[0].get("teams") else seats
    for number in range(-(-games // sides)):
        options, rival = mixes[number % len(mixes)], rivals[number % len(rivals)]
        record = Record(games=sides)
        for side in range(sides):
            match = deal("durak", seats, seed=f"{seed}/{number}", **options)
            seated = [player if seat % sides == side else rival for seat in range(seats)]
            winners, longest = play(match, seated)
            record.score += 1 / len(winners) if side in winners else 0
            record.longest = max(record.longest, longest[side])
        yield record


def report(name, records):
    result = standing("", list(records), alone=False)
    low, high = result.interval
    return (
        f"{name}: {result.score * 100:.1f} ({low * 100:.1f}–{high * 100:.1f}) in {result.games}"
        f" games; longest move {result.longest_seconds * 1e3:.0f} ms"
    )


def named(options):
    return " ".join(f"{name}={value}" for name, value in options.items())


def duels(rival, mixes):
    def part(games, seed):
        for options in mixes:
            yield report(named(options), contest(EXPERT, [rival], 2, [options], games, seed))

    return part


def hoarders(games, seed):
    rivals, everything = [hoarder(stop) for stop in STOPS], []
    for options in DUELS:
        everything.append(list(contest(EXPERT, rivals, 2, [options], games, seed)))
        yield report(named(options), everything[-1])
    for at, stop in enumerate(STOPS):
        if records := [record for each in everything for record in each[at :: len(STOPS)]]:
            yield report(f"stopping at {stop}", records)


def at_tables(player, rival, names, rules=None):
    def part(games, seed):
        for name in names:
            seats, mixes = TABLES[name]
            yield report(name, contest(player, [rival], seats, rules or mixes, games, seed))

    return part


def calibration(games, seed):
    """The estimate at each choice with cards still hidden, against how experts' games ended."""
    for seats, mixes in ((2, DUELS), (4, TEAMS), (3, DUELS)):
        bands = [[] for _ in range(5)]
        for number in range(games):
            match = deal("durak", seats, seed=f"{seed}/{number}", **mixes[number % len(mixes)])
            sights, sides = [], 2 if match.game.teams else seats
            winners, _ = play(match, [EXPERT] * seats, sights.append)
            for sight in [each for each in sights if each.view.stock > 1]:
                said, won = chance(sight), 1 / len(winners) if sight.seat % sides in winners else 0
                bands[min(4, int(said * 5))].append((said, won))
        for band in filter(None, bands):
            said, won = (sum(column) / len(band) for column in zip(*band, strict=True))
            yield f"{seats} seats: said {said:.1%}, won {won:.1%}, in {len(band)} positions"


def endings(games, seed):
    """Do all games end? They go round every mix of options, at tables of every size."""
    mixes = list(tables("durak"))
    seatings = {"easy": [EASY], "normal": [NORMAL], "expert": [EXPERT]}
    for name, levels in (seatings | {"mixed": [EASY, NORMAL, EXPERT]}).items():
        lengths = []
        for number in range(games):
            seats, options = mixes[number % len(mixes)]
            match = deal("durak", seats, seed=f"{seed}/{number}", **options)
            play(match, Random(number).choices(levels, k=seats), whole=True)
            lengths.append(len(match.played))
        yield f"{name}: all {games} ended, the longest after {max(lengths)} moves"


PARTS = {
    "old": duels(old_expert, RULES),
    "hoarders": hoarders,
    "normal": duels(NORMAL, DUELS),
    "cheapest": duels(cheapest, DUELS),
    "tables": at_tables(EXPERT, NORMAL, [name for name in TABLES if name not in NEIGHBOURS_TABLES]),
    "neighbours": at_tables(EXPERT, NORMAL, NEIGHBOURS_TABLES),
    "hoarding-tables": at_tables(hoarder(6, EXPERT), EXPERT, WITH_A_STOCK),
    "old-tables": at_tables(old_expert, EXPERT, "3456", RULES),
    "calibration": calibration,
    "endings": endings,
}


def compile_the_race():
    """The same play-outs through numba, or tables full of experts would take hours."""
    import numpy as np
    from numba import njit
    from numba.extending import register_jitable

    import tests.training.durak.compiled  # noqa: F401

    register_jitable(race._thrifty)
    compiled = njit(race._play_out)
    race._play_out = lambda state, move: compiled(np.array(state), move)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--games", type=int, default=400, help="for each figure")
    parser.add_argument("--seed", default="final")
    parser.add_argument("--numba", action="store_true", help="same moves, but not the real times")
    asked = parser.parse_args()
    if asked.numba:
        compile_the_race()
    if unknown := set(asked.part) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    for part in asked.part or PARTS:
        print(f"\n{part}")
        for line in PARTS[part](asked.games, asked.seed):
            print(f"  {line}", flush=True)


if __name__ == "__main__":
    main()
