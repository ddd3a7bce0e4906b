"""Sharing the thread among connections."""

import asyncio
from types import SimpleNamespace

import pytest

from cardtable.server import fairness, load
from cardtable.server.fairness import Share, Turns
from cardtable.server.load import Load


@pytest.fixture
async def clock(monkeypatch):
    """Time passes only as the work says."""
    clock = SimpleNamespace(now=10.0)
    monkeypatch.setattr(load, "monotonic", lambda: clock.now)
    monkeypatch.setattr(fairness, "monotonic", lambda: clock.now)
    monkeypatch.setattr(fairness, "thread_time", lambda: clock.now)
    fairness.install()
    return clock


@pytest.fixture
async def pair(clock):
    turns = Turns(Load())
    return Share(25, turns), Share(25, turns)


def start(share, work):
    return asyncio.create_task(work, context=share.context())


async def steps(done, name, count, each=lambda: None):
    for _ in range(count):
        done.append(name)
        each()
        await asyncio.sleep(0)


@pytest.mark.parametrize(("own", "others", "price"), [(0.9, 0.0, 1), (0.1, 0.8, 5)])
async def test_work_costs_more_only_while_others_keep_the_server_busy(
    monkeypatch, clock, own, others, price
):
    spent = []
    share = Share(25, Turns(Load(lambda: clock.now * (own + others))))
    monkeypatch.setattr(share.time, "spend", spent.append)
    for _ in range(10):
        clock.now += 0.1
        share.worked = own * 0.1
        share.end_turn()
    assert spent[-1] == pytest.approx(own * 0.1 * price)


async def test_each_keys_work_runs_to_its_end_in_the_order_pressed(clock, pair):
    done = []
    for share in pair:
        clock.now += 0.001
        share.key_pressed()
    first, second = pair
    await asyncio.wait([start(second, steps(done, 2, 5)), start(first, steps(done, 1, 5))])
    assert done == [2] + [1] * 5 + [2] * 4


@pytest.mark.parametrize(("waited", "order"), [(0.1, "nkkknn"), (0.3, "nnnkkk")])
async def test_a_key_goes_before_other_work_which_waits_only_so_long(clock, pair, waited, order):
    done, (typist, other) = [], pair

    def later_a_key():
        if len(done) == 1:
            other.turns.ask(other)
            clock.now += waited
            other.worked -= waited
            typist.key_pressed()

    tasks = [start(other, steps(done, "n", 3, later_a_key)), start(typist, steps(done, "k", 3))]
    await asyncio.wait(tasks)
    assert "".join(done) == order


async def test_long_work_lets_a_later_key_in(clock, pair):
    done, (slow, quick) = [], pair

    def work():
        clock.now += 0.01

    for share in pair:
        clock.now += 0.001
        share.key_pressed()
    await asyncio.wait([start(slow, steps(done, "s", 6, work)), start(quick, steps(done, "q", 2))])
    assert "".join(done) == "ssqqssss"


async def test_a_task_that_is_cancelled_in_the_queue_holds_nobody_up(pair):
    done, (first, second) = [], pair
    first.key_pressed()
    running, waiting = start(first, steps(done, 1, 5)), start(second, steps(done, 2, 5))
    await asyncio.sleep(0)
    waiting.cancel()
    await running
    start(first, steps(done, 3, 2))
    await steps([], "", 10)
    assert waiting.cancelled() and done == [1] * 5 + [3] * 2


async def test_what_is_put_off_comes_after_the_whole_turn(pair):
    done, (share, _) = [], pair
    await start(
        share, steps(done, "work", 3, lambda: share.after_turn(lambda: done.append("send")))
    )
    await steps([], "", 3)
    assert done == ["work"] * 3 + ["send"] * 3


async def test_input_waits_only_while_its_owner_is_over_their_share(monkeypatch, pair):
    share, waits = pair[0], []

    async def sleep(seconds):
        waits.append(seconds)

    with monkeypatch.context() as patch:
        patch.setattr(fairness.asyncio, "sleep", sleep)
        await share.rest()
        share.time.spend(100)
        await share.rest()
    assert len(waits) == 1
