"""A review that is worked out elsewhere, a little at a time, so that it can be stopped."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Executor
from functools import lru_cache

from cardtable.coach.games import Assessment
from cardtable.coach.reviews import Review, assess, check, gather
from cardtable.engine.match import Match
from cardtable.games import load

_SLICE = 0.1
"""In seconds: how long a worker judges before it reports, and may be stopped."""


async def review_in(
    pool: Executor | None, match: Match, seat: int, progress: Callable[[int], object]
) -> Review:
    """As `reviewed`, in a pool or else a thread. `progress` is told how many steps are done."""
    check(match, seat)
    loop, record, done = asyncio.get_running_loop(), match.to_text(), list[Assessment]()
    while len(done) <= len(match.played):
        done += await loop.run_in_executor(pool, _assess_some, record, seat, len(done))
        progress(len(done))
    return gather(match, seat, done)


@lru_cache(maxsize=2)
def _loaded(record: str, seat: int) -> Match:
    """One for each seat, since a match is not to be shared between threads."""
    return load(record)


def _assess_some(record: str, seat: int, start: int) -> list[Assessment]:
    match, found, until = _loaded(record, seat), [], time.monotonic() + _SLICE
    for step in range(start, len(match.played) + 1):
        found.append(assess(match, seat, step))
        if time.monotonic() > until:
            break
    return found
