"""All luck, as a function of the seed and a label.

Python does not promise that `random.shuffle` stays the same between versions, and a saved game
must deal the same cards for ever. Labels make each shuffle independent of those before it, so
taking a move back never re-rolls one.
"""

import os
from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")


def new_seed() -> str:
    """128 bits from the system, which is what `secrets` gives after a slower import."""
    return os.urandom(16).hex()


class Chance:
    def __init__(self, seed: str) -> None:
        self._key = sha256(seed.encode("utf-8", "surrogatepass")).digest()

    def number(self, label: str, blocks: int = 1) -> int:
        """A number of 256 bits for each block, which tells nothing about the seed."""
        number = 0
        for block in range(blocks):
            digest = sha256(self._key + f"{label}/{block}".encode()).digest()
            number = number << 256 | int.from_bytes(digest, "big")
        return number

    def shuffled(self, items: Sequence[T], label: str) -> tuple[T, ...]:
        """A Fisher-Yates shuffle, whose picks are the digits of one large number."""
        order = list(items)
        number = self.number(label, blocks=1 + len(order) // 25)
        for last in range(len(order) - 1, 0, -1):
            number, pick = divmod(number, last + 1)
            order[last], order[pick] = order[pick], order[last]
        return tuple(order)
