"""Sharing the thread among connections, as their clients would notice it.

Time passes only as the work says, so every delay here is exact.
"""

import asyncio
from functools import partial
from types import SimpleNamespace

import pytest

from cardtable.lobby.limits import TokenBucket
from cardtable.server import fairness, load
from cardtable.server.fairness import Share, Turns
from cardtable.server.load import Load

STEP = 0.001
"""Seconds. A key sets off about ten such steps."""


@pytest.fixture
async def server(monkeypatch):
    """Gives new clients."""
    clock = SimpleNamespace(now=10.0, busy=0.0)
    monkeypatch.setattr(load, "monotonic", lambda: clock.now)
    monkeypatch.setattr(fairness, "monotonic", lambda: clock.now)
    monkeypatch.setattr(fairness, "thread_time", lambda: clock.busy)
    monkeypatch.setattr(fairness, "TokenBucket", partial(TokenBucket, clock=lambda: clock.now))
    fairness.install()
    turns = Turns(Load(lambda: clock.busy))
    return lambda: Client(Share(25, turns), clock)


class Client:
    def __init__(self, share, clock):
        self.share = share
        self._clock = clock

    def hear_news(self, steps):
        """Work that no key of theirs asked for. The task gives how long it took to finish."""
        return asyncio.create_task(self._work(steps, self._clock.now), context=self.share.context())

    def press(self, steps=10):
        self.share.key_pressed()
        return self.hear_news(steps)

    async def _work(self, steps, since):
        for _ in range(steps):
            self._clock.now += STEP
            self._clock.busy += STEP
            await asyncio.sleep(0)
        return self._clock.now - since


async def test_keys_pressed_together_do_not_all_finish_last(server):
    delays = sorted(await asyncio.gather(*[server().press() for _ in range(10)]))
    # Step by step in turn, each would take a tenth of a second.
    assert delays[0] < 0.015 and delays[4] < 0.06


async def test_a_key_is_answered_before_news_for_others(server):
    news = [server().hear_news(10) for _ in range(10)]
    assert await server().press() < 0.015
    await asyncio.gather(*news)


async def test_news_arrives_however_fast_others_type(server):
    news = []

    async def type_on(client):
        while not (news and news[0].done()):
            await client.press()

    typists = asyncio.gather(*[type_on(server()) for _ in range(3)])
    await asyncio.sleep(0)
    news.append(server().hear_news(10))
    assert await asyncio.wait_for(news[0], 10) < 0.3
    await typists


async def test_one_clients_long_work_holds_up_nobodys_key(server):
    slow = server().press(steps=500)
    await asyncio.sleep(0)
    assert await server().press() < 0.04
    await slow


async def test_a_client_that_leaves_in_the_queue_holds_nobody_up(server):
    first, leaving, last = [server().press() for _ in range(3)]
    await asyncio.sleep(0)
    leaving.cancel()
    assert max(await asyncio.wait_for(asyncio.gather(first, last), 10)) < 0.025


async def test_all_that_a_key_draws_is_sent_together(server):
    client, drawn, packets = server(), [], []

    async def draw():
        client.share.after_turn(lambda: packets.append(drawn.copy()))
        for part in ("table", "bar", "title"):
            drawn.append(part)
            await asyncio.sleep(0)

    await asyncio.create_task(draw(), context=client.share.context())
    await server().press()
    assert packets == [["table", "bar", "title"]]


async def waits_before_next_key(client, monkeypatch):
    waits = [0]

    async def sleep(seconds):
        waits.append(seconds)

    with monkeypatch.context() as patch:
        patch.setattr(fairness.asyncio, "sleep", sleep)
        await client.share.rest()
    return waits[-1]


async def test_only_a_client_that_goes_on_hogging_is_slowed(server, monkeypatch):
    hog, other = server(), server()
    await hog.press(steps=1000)
    assert await waits_before_next_key(hog, monkeypatch) == 0
    await hog.press(steps=2000)
    await other.press()
    assert await waits_before_next_key(hog, monkeypatch) > 1
    assert await waits_before_next_key(other, monkeypatch) == 0


async def test_a_few_hogs_together_cannot_keep_the_server_busy(server, monkeypatch):
    # Each uses only its quarter, and no more than the lone client above was allowed.
    hogs = [server() for _ in range(4)]
    await asyncio.gather(*[hog.press(steps=1000) for hog in hogs])
    assert await waits_before_next_key(hogs[0], monkeypatch) > 1
