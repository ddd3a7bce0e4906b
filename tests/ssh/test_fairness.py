"""Sharing the thread among connections."""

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
