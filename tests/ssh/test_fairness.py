"""Sharing the thread among connections."""

import asyncio

import pytest

from cardtable.ssh import fairness


@pytest.mark.parametrize(("own", "others", "price"), [(0.9, 0.0, 1), (0.1, 0.8, 5)])
async def test_work_costs_more_only_while_others_keep_the_server_busy(
    monkeypatch, own, others, price
):
    now, spent = 0.0, []
    monkeypatch.setattr(fairness, "monotonic", lambda: now)
    share = fairness.Share(25, fairness.Load(lambda: now * (own + others)))
    monkeypatch.setattr(share.time, "spend", spent.append)
    for _ in range(10):
        now += 0.1
        share.charge(own * 0.1)
    assert spent[-1] == pytest.approx(own * 0.1 * price)


@pytest.mark.parametrize(("tick", "waits"), [(0.0, True), (0.05, False)])
async def test_a_key_goes_before_other_work_which_waits_only_so_long(monkeypatch, tick, waits):
    now, done = 0.0, []
    monkeypatch.setattr(fairness, "monotonic", lambda: now)
    monkeypatch.setattr(fairness, "thread_time", lambda: 0.0)
    fairness.install()
    typist, other = (fairness.Share(25, fairness.Load()) for _ in range(2))

    async def work(name, share, steps):
        nonlocal now
        for _ in range(steps):
            done.append(name)
            if share is typist:
                now += tick
                share.go_first()
            await asyncio.sleep(0)

    typist.go_first()
    jobs = (("key", typist, 20), ("news", other, 1))
    await asyncio.wait([asyncio.create_task(work(*job), context=job[1].context()) for job in jobs])
    assert (done[-1] == "news") == waits and done.index("news") > 3
