"""When the canvases send their changes."""

import asyncio
from types import SimpleNamespace

from cardtable.ui import painter
from cardtable.ui.painter import Painter

QUICK = SimpleNamespace(hold=lambda: 0.0)


async def test_many_requests_make_one_frame_and_a_later_one_another():
    done, easel = [], Painter(print)
    table, bar = (lambda: done.append("table")), (lambda: done.append("bar"))
    for flush in (table, bar, table):
        easel.request(flush, QUICK)
    await asyncio.sleep(0)
    easel.request(table, QUICK)
    await asyncio.sleep(0)
    assert done == ["table", "bar", "table"]


async def test_a_frame_waits_for_a_slow_link(monkeypatch):
    done, really_sleep = [], asyncio.sleep

    async def sleep(seconds):
        done.append(seconds)

    monkeypatch.setattr(painter.asyncio, "sleep", sleep)
    easel = Painter(print)
    for link in (SimpleNamespace(hold=lambda: 0.4), QUICK):
        easel.request(lambda: done.append("frame"), link)
    await really_sleep(0)
    assert done == [0.4, "frame", "frame"]


async def test_a_fault_in_drawing_is_not_lost():
    faults = []
    Painter(faults.append).request(lambda: 1 / 0, QUICK)
    await asyncio.sleep(0)
    assert [type(fault) for fault in faults] == [ZeroDivisionError]
