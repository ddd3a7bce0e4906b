"""Computer players against each other, on every core.

Each deal depends only on the seed and its number, so the scores don't depend on how many cores
share the work. The workers are plain processes, not a pool: a pool can neither be stopped in
mid-game nor say that somebody's bot has killed its process.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from typing import NamedTuple, cast

from cardtable.bots.arena.players import find_player
from cardtable.bots.arena.referee import Contest, Foul, Record, Referee
from cardtable.bots.arena.scores import Standing, standing
from cardtable.engine.catalogue import deal
from cardtable.engine.refusal import Refusal

__all__ = ["Contest", "Foul", "Result", "checked", "run"]

PATIENCE = 60.0
"""Seconds over one move, after which a bot is taken to be stuck."""
_NAPS = 20
_MOST_ON_WINDOWS = 60
"""Workers. Windows waits on 64 handles at most, and Python takes some of those."""


class Result(NamedTuple):
    games: int
    """Fewer than were asked for, after Ctrl+C."""
    standings: tuple[Standing, ...]


def checked(contest: Contest) -> Contest:
    """The contest with every option settled, or a Refusal that says what is wrong with it."""
    game, levels, games, seed, options = contest
    match = deal(game, len(levels), seed=f"{seed}/{games}", seats=None, deck=None, **options)
    for level in levels:
        find_player(game, level)
    return contest._replace(options=match.header.options)


def run(
    contest: Contest, progress: Callable[[int], object] = int, cores: int | None = None
) -> Result:
    """Play the contest, telling `progress` how many more games are done. Ctrl+C ends it early."""
    done: dict[int, list[Record]] = {}
    with suppress(KeyboardInterrupt), _workers(contest, cores or _cores()) as pipes:
        for number, records in _reports(pipes):
            done[number] = records
            progress(records[0].games)
    if not done:
        return Result(0, ())
    # In order of deal, so that even the rounding is the same every time.
    by_level = zip(*(done[number] for number in sorted(done)), strict=True)
    standings = tuple(
        standing(level, each, alone=len(contest.levels) == 1)
        for level, each in zip(contest.levels, by_level, strict=True)
    )
    return Result(standings[0].games, standings)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def _workers(contest: Contest, cores: int) -> Iterator[list[Connection]]:
    context = get_context("spawn")
    count = min(cores, contest.deals)
    if sys.platform == "win32":
        count = min(count, _MOST_ON_WINDOWS)
    pipes = []
    workers = []
    try:
        for first in range(count):
            reading, writing = context.Pipe(duplex=False)
            numbers = range(first, contest.deals, count)
            worker = context.Process(target=_work, args=(contest, numbers, writing, PATIENCE))
            with _ignoring_ctrl_c(), writing:
                worker.start()
                workers.append(worker)
            pipes.append(reading)
        yield pipes
    finally:
        with _ignoring_ctrl_c():
            for worker in workers:
                worker.kill()
                worker.join()


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A process started meanwhile ignores it too, and so never prints a traceback."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _reports(pipes: list[Connection]) -> Iterator[tuple[int, list[Record]]]:
    """Each deal as it is finished, by whichever worker."""
    busy = list(pipes)
    while busy:
        for pipe in cast(list[Connection], wait(busy)):
            try:
                report = pipe.recv()
            except EOFError:
                raise Foul("A bot's process ended in the middle of a game") from None
            if isinstance(report, str):
                raise Foul(report)
            if report:
                yield report
            else:
                busy.remove(pipe)


def _work(contest: Contest, numbers: range, pipe: Connection, patience: float) -> None:
    """Send (number, records) for each deal and then None, or else the text of a foul."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # A bot's own prints must not get into the result.
    with suppress(BrokenPipeError):
        try:
            referee = Referee(contest)
            threading.Thread(target=_watch, args=(referee, pipe, patience), daemon=True).start()
            for number in numbers:
                pipe.send((number, referee.play_deal(number)))
            pipe.send(None)
        except Refusal as foul:
            pipe.send(str(foul))


def _watch(referee: Referee, pipe: Connection, patience: float) -> None:
    # Counted in naps, not by the clock, so that Ctrl+Z or a closed lid is no foul.
    naps = 0
    stuck = None
    while naps < _NAPS:
        time.sleep(patience / _NAPS)
        if referee.thinking and referee.thinking == stuck:
            naps += 1
        else:
            naps = 0
            stuck = referee.thinking
    assert stuck
    with suppress(BrokenPipeError):
        pipe.send(f"{stuck.level} thought for over {patience:g} seconds about one move")
    os._exit(1)
