"""Remake the Durak expert's weights: `python -m tests.training.durak.selfplay`.

One network plays every seat at every kind of table, and learns from how the games end. Some seats
begin as hoarders or as thrifty players, so that it meets more than its own style.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from tests.training.durak.compiled import model
from tests.training.durak.games import HOARDER, LEARNER, THRIFTY, Notes, play
from tests.training.durak.learner import Learner

STEPS, GAMES, BATCH = 3600, 512, 2048
RATE = 3e-3
ENTROPY = 0.04, 0.005
EXPLORE = 0.02
"""The share of moves made at random, from which it learns what a blunder costs."""
SEATS = [2] * 36 + [3] * 4 + [4] * 6 + [5] * 1 + [6] * 3


def table(random):
    seats, rules, together, teams, pack, five, rivals, *luck = random.random(19).tolist()
    players, rules = SEATS[int(seats * len(SEATS))], int(rules * 3)
    teams = players in (4, 6) and teams < 0.45
    rules = model.PODKIDNOY if teams else rules
    rare = 0.06 if players == 2 else 0.15
    pack = 52 if pack < rare else 24 if pack < 2 * rare and players <= 4 else 36
    together = rules != model.SIMPLE and together < 0.4
    seated = [(LEARNER, 0)] * players
    for seat in range(players):
        if rivals < 0.45 and (seat + int(rivals * 1000)) % (2 if teams else players):
            style, stop = luck[2 * seat : 2 * seat + 2]
            if style < 0.2:
                seated[seat] = HOARDER, int(stop * 16)
            else:
                seated[seat] = THRIFTY, max(-1, int(stop * 10) - 3)
    return (players, rules, int(together), int(teams), pack, int(five < 0.1)), seated


def train(learner, steps, tables, random, rivals=()):
    """Yields after each step of GAMES games."""
    notes = Notes.for_games(GAMES)
    for step in range(steps):
        left = 1 - step / steps
        seated = [tables(random) for _ in range(GAMES)]
        count, results = play(seated, [learner, *rivals], notes, random, explore=EXPLORE)
        entropy = ENTROPY[1] + (ENTROPY[0] - ENTROPY[1]) * left
        learner.improve(notes, count, results, RATE * left, entropy, BATCH, random)
        yield step + 1


def score(networks, rival, games=600):
    """The first network's mean share of the win against one rival, under each set of rules."""
    random, notes, found = np.random.default_rng(0), Notes.for_games(games), []
    for rules in range(3):
        tables = [((2, rules, 0, 0, 36, 0), [(LEARNER, 0), rival])] * games
        found.append(play(tables, networks, notes, random, greedy=True)[1][:, 0, 1].mean())
    return " ".join(f"{each:.1%}" for each in found)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(model.__file__).with_name("weights.npz"))
    asked = parser.parse_args()
    random = np.random.default_rng(asked.seed)
    learner = Learner(random)
    for step in train(learner, asked.steps, table, random):
        if step % 200 == 0 or step == asked.steps:
            np.savez_compressed(asked.out, **learner.shipped())
            thrifty = score([learner], (THRIFTY, -1))
            print(f"step {step}, {time.process_time():.0f} s: {thrifty} against thrift", flush=True)


if __name__ == "__main__":
    main()
