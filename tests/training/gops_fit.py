"""Remake the GOPS expert's weights: `python -m tests.training.gops_fit`.

Hand sizes are fitted from the end of the game backwards. A position's target is the value of the
matrix game whose cells are valued by the size below; hands of two cards are solved exactly.
"""

import os

# Set before numpy loads. On one thread, sums are always taken in the same order.
for library in ("OPENBLAS_NUM", "MKL_NUM", "OMP_NUM", "VECLIB_MAXIMUM"):
    os.environ[f"{library}_THREADS"] = "1"

import argparse  # noqa: E402
import time  # noqa: E402
from functools import partial  # noqa: E402
from itertools import pairwise  # noqa: E402
from pathlib import Path  # noqa: E402

import numpy as np  # noqa: E402

from cardtable.games.gops.bots import model  # noqa: E402
from cardtable.games.gops.bots.endgame import exact  # noqa: E402
from tests.training.gops_examples import positions, solved  # noqa: E402

HIDDEN = (120, 120, 120)
BATCH = 1024
PLAN = {
    # size: positions, next prizes tried for each, steps of descent
    3: (100_000, 3, 8000),
    4: (120_000, 4, 10000),
    5: (80_000, 5, 8000),
    6: (50_000, 6, 6000),
    7: (50_000, 4, 4000),
    8: (40_000, 3, 3000),
    9: (30_000, 3, 3000),
    10: (24_000, 3, 2000),
    11: (16_000, 3, 1500),
    12: (8_000, 4, 1000),
}


def fit(seed, effort):
    """Yield each size with its network, rounded as it will be stored."""
    rng, valuer, network = np.random.default_rng(seed), exact, None
    for size, (count, prizes, steps) in PLAN.items():
        started = time.process_time()
        boards = positions(size, int(count * effort), rng)
        step = 8000 // (prizes * size * size)
        parts = (boards.pick(slice(at, at + step)) for at in range(0, len(boards.offer), step))
        targets = np.vstack([solved(part, valuer, prizes, rng) for part in parts])
        inputs, mirrored = model.features(boards), model.features(boards.mirrored())

        held_out = len(inputs) // 50
        network = descend(
            network or _fresh(inputs.shape[1], targets.shape[1], rng),
            np.vstack([inputs[held_out:], mirrored[held_out:]]),
            np.vstack([targets[held_out:], -targets[held_out:, ::-1]]),
            int(steps * effort),
            rng,
        )
        network = [layer.astype(np.float16).astype(np.float32) for layer in network]
        guesses = np.tanh(model.activations(network, np.matmul, inputs[:held_out])[-1])
        error = np.sqrt(np.nanmean((guesses - targets[:held_out]) ** 2))
        seconds = time.process_time() - started
        print(f"{size:2} cards: held-out error {error:.4f}, {seconds:.0f} s", flush=True)
        valuer = partial(model.predict, network, np.matmul)
        yield size, network


def descend(network, inputs, targets, steps, rng):
    """Least squares by momentum, with each layer's step made orthogonal (the Muon method)."""
    network = [layer.copy() for layer in network]
    momenta = [np.zeros_like(layer) for layer in network]
    known, targets = ~np.isnan(targets), np.nan_to_num(targets)
    for step in range(steps):
        batch = rng.integers(len(inputs), size=BATCH)
        *below, outputs = model.activations(network, np.matmul, inputs[batch])
        guesses = np.tanh(outputs)
        # The 0.05 keeps a slope where a guess is both certain and wrong.
        slope = (guesses - targets[batch]) * known[batch] * (1.05 - guesses * guesses)
        rate = 0.02 * min((step + 1) / 50, 1 - step / steps)
        for layer, momentum, given in reversed(list(zip(network, momenta, below, strict=True))):
            gradient = np.vstack([given.T @ slope, slope.sum(axis=0)])
            if layer is not network[0]:
                slope = (slope @ layer[:-1].T) * (given > 0)
            momentum *= 0.9
            momentum += gradient
            layer -= rate * (_orthogonal(gradient + 0.9 * momentum) + 0.02 * layer)
    return network


def _orthogonal(matrix):
    """Bring every singular value near 1, by Newton-Schulz iteration."""
    matrix = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix


def _fresh(inputs, outputs, rng):
    shapes = pairwise((inputs, *HIDDEN, outputs))
    return [rng.normal(0, rows**-0.5, (rows + 1, wide)).astype(np.float32) for rows, wide in shapes]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1, help="scales positions and steps")
    parser.add_argument("--out", default=Path(model.__file__).with_name("weights.npz"))
    args = parser.parse_args()
    networks = [network for size, network in fit(args.seed, args.effort) if size in model.SIZES]
    layers = enumerate(zip(*networks, strict=True))
    np.savez_compressed(args.out, **{f"layer{at}": np.float16(each) for at, each in layers})


if __name__ == "__main__":
    main()
