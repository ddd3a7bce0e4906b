"""The coach's work, done in a pool or else a thread, where a failure costs only that work."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from functools import lru_cache
from typing import TypeVar

from cardtable.coach.judge import Assessment
from cardtable.coach.reviews import Review, assessments, check, gather
from cardtable.engine.catalogue import load
from cardtable.engine.match import Match

T = TypeVar("T")
_SLICE = 0.1
"""In seconds: how long a worker judges before it reports, and may be stopped."""


class CoachFailed(BrokenExecutor):
    """The work raised, or its process was killed. The cause may name cards, so don't show it."""


async def review_in(
    pool: Executor | None, match: Match, seat: int, progress: Callable[[int], None] | None = None
) -> Review:
    """As `reviewed`, in slices so that it can be stopped. `progress` is told how far back it is."""
    check(match, seat)
    record = match.to_text()
    done: dict[int, Assessment] = {}
    effort = 0.0
    while more := await in_spare_time(pool, _assess_some, record, seat, len(done), effort):
        done |= more
        for assessment in more.values():
            effort += assessment.effort
        if progress:
            progress(len(match.played) - min(done))
    # There too, since a judge may load numpy, which would hold up the keys here.
    return await in_spare_time(pool, _gather, record, seat, done)


async def in_spare_time(pool: Executor | None, work: Callable[..., T], *given: object) -> T:
    """In the pool's `spare` worker, if it has one, where no computer's move waits behind it."""
    return await in_pool(getattr(pool, "spare", pool), work, *given)


async def in_pool(pool: Executor | None, work: Callable[..., T], *given: object) -> T:
    try:
        return await asyncio.get_running_loop().run_in_executor(pool, work, *given)
    except Exception as error:
        raise CoachFailed(type(error).__name__) from error


_loaded = lru_cache(maxsize=4)(load)


def _assess_some(record: str, seat: int, done: int, effort: float) -> dict[int, Assessment]:
    found = {}
    until = time.monotonic() + _SLICE
    for step, assessment in assessments(_loaded(record), seat, done, effort):
        found[step] = assessment
        if time.monotonic() > until:
            break
    return found


def _gather(record: str, seat: int, done: dict[int, Assessment]) -> Review:
    return gather(_loaded(record), seat, done)
