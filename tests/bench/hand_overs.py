"""How often two people at one keyboard must pass it: `python -m tests.bench.hand_overs`."""

import asyncio
from random import Random
from statistics import mean

from cardtable import bot, deal
from cardtable.table.access import SeatAccess
from cardtable.table.table import Table
from cardtable.ui.play.hand_over import HandOver

TABLES = {
    "GOPS": ("gops", False, {}),
    "Podkidnoy": ("durak", False, {"rules": "podkidnoy"}),
    "with together": ("durak", False, {"rules": "podkidnoy", "together": True}),
    "with quick passes": ("durak", True, {"rules": "podkidnoy"}),
    "with both": ("durak", True, {"rules": "podkidnoy", "together": True}),
}


async def changes_of_person(game, quick_passes, options, seed, level="normal"):
    """With the screen's own HandOver at a real Table, and a computer's choices for both people."""
    match = deal(game, seats=["Ann", "Bob"], seed=f"hand-over {seed}", **options)
    access = SeatAccess(Table(match, quick_passes=quick_passes))
    hand_over, choose, luck = HandOver((0, 1), True, lambda: 0), bot(game, level), Random(seed)
    holders = []
    while not match.outcome:
        hand_over.follow(access.asked(access.step))
        if hand_over.to_act:
            holders += [] if holders[-1:] == [hand_over.holder] else [hand_over.holder]
            access.play(hand_over.holder, choose(match.sight(hand_over.holder), luck))
        else:
            await asyncio.sleep(0)
    return len(holders) - 1


async def main():
    for name, table in TABLES.items():
        counts = [await changes_of_person(*table, seed) for seed in range(400)]
        print(f"{name}: {mean(counts):.1f} on average, {max(counts)} at most")


if __name__ == "__main__":
    asyncio.run(main())
