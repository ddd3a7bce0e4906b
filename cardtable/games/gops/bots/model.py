"""The fitted chance to win: a small network for each size of hand.

`python -m tests.training.gops_fit` remakes weights.npz.
"""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from .boards import ADD, REBID, Boards, Ints
from .matrix import Floats

SIZES = range(4, 13)
REACH = 48
"""A network has an output for each lead up to this. The usual game is over at a lead of 46."""

Network = Sequence[Floats]
"""A matrix a layer, whose last row is the bias."""
Product = Callable[[Floats, Floats], Floats]


def estimate(boards: Boards, leads: Ints) -> Floats:
    """A Valuer. Asking from both sides cancels some of the error, and all of the bias."""
    network = _networks()[boards.cards]
    mine = predict(network, _product, boards, leads)
    return (mine - predict(network, _product, boards.mirrored(), -leads)) / 2


def predict(network: Network, product: Product, boards: Boards, leads: Ints) -> Floats:
    outputs = activations(network, product, features(boards))[-1]
    rows = np.arange(len(outputs))[:, None] * outputs.shape[1]
    worth = np.tanh(outputs.take(rows + (leads.clip(-REACH, REACH) + REACH)))
    # Past the last output, draw a straight line to the lead that has certainly won.
    size = np.abs(leads)
    certain = boards.stake().astype(np.float32)[:, None] + 1
    along = (size - REACH).clip(0) / (certain - REACH).clip(1)
    share = np.where(size >= certain, 1, along)
    blended: Floats = worth * (1 - share) + np.sign(leads) * share
    return blended


def activations(network: Network, product: Product, inputs: Floats) -> list[Floats]:
    """The inputs, then what each layer gives."""
    found = [inputs]
    for layer in network:
        sums = product(found[-1], layer[:-1])
        sums += layer[-1]
        found.append(sums if layer is network[-1] else np.maximum(sums, 0, out=sums))
    return found


def features(boards: Boards) -> Floats:
    """Scaled to about -1..1, and as many for every size, so each fit can start from the last."""
    cards = boards.cards
    beats = boards.beats
    spaced = (np.arange(SIZES[-1]) + 0.5) / SIZES[-1]
    each_card = (spaced * cards).astype(int)
    tied = (beats == 0).view(np.int8)
    even = np.linspace(1 - cards, cards - 1, cards, dtype=np.float32)
    left = np.count_nonzero(boards.unturned, axis=1)
    each_prize = boards.unturned.shape[1] - 1 - (spaced * left[:, None]).astype(int)
    columns = [
        (np.einsum("nij->ni", beats) - even)[:, each_card] / 3,
        (np.einsum("nij->nj", beats) + even)[:, each_card] / 3,
        np.einsum("nij->ni", tied)[:, each_card] - np.float32(0.5),
        np.einsum("nij->nj", tied)[:, each_card] - np.float32(0.5),
        (np.take_along_axis(boards.unturned, each_prize, axis=1) - np.float32(6)) / 4,
        boards.offer / 5,
        boards.offer > 0,
        (boards.stake() / cards - 6) / 2,
        np.log(left / cards),
        boards.ties == ADD,
        boards.ties == REBID,
        (boards.ties == REBID) * boards.offer / 5,
        boards.swops,
    ]
    return np.hstack([column.reshape(len(beats), -1) for column in columns], dtype=np.float32)


def _product(left: Floats, right: Floats) -> Floats:
    # Not `@`: BLAS would spread over every core, and round differently with their number.
    product: Floats = np.einsum("ni,io->no", left, right, optimize=False)
    return product


@cache
def _networks() -> dict[int, Network]:
    source = files(__package__) / "weights.npz"
    with source.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        layers = [stored[name].astype(np.float32) for name in sorted(stored)]
    return {size: [layer[at] for layer in layers] for at, size in enumerate(SIZES)}
