import itertools

import pytest

from cardtable.engine import catalogue
from cardtable.storage import settings
from cardtable.ui.play import hand_over
from tests.server.hosts import Host


@pytest.fixture(autouse=True)
def quick_and_seeded(monkeypatch):
    seeds = (f"secret-seed-{number}" for number in itertools.count())
    monkeypatch.setattr(catalogue, "new_seed", lambda: next(seeds))
    monkeypatch.setitem(settings.SPEEDS, "normal", 0.0)
    monkeypatch.setattr(hand_over, "QUIET", 0)


@pytest.fixture
async def hosting(tmp_path):
    """Starts servers. A test fails if one logs a crash that the test has not taken out."""
    hosts = []

    async def start(**settings):
        hosts.append(await Host(tmp_path / "server", **settings).start())
        return hosts[-1]

    yield start
    for host in hosts:
        await host.stop()
    assert not [line for host in hosts for line in host.log if "crashed" in line or "Error" in line]


@pytest.fixture
async def host(hosting):
    return await hosting()
