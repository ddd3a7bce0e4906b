import itertools
import time

import pytest

from cardtable.engine import catalogue
from tests.lobby.night import Night


@pytest.fixture
async def dusk(tmp_path, monkeypatch):
    """A night whose server has yet to start for the first time."""
    seeds = (f"seed-{number}" for number in itertools.count())
    monkeypatch.setattr(catalogue, "new_seed", lambda: next(seeds))
    # Nothing here cuts the power, and waiting for the disk would be most of the time taken.
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    night = Night(tmp_path / "server")
    yield night
    assert not night.stop()


@pytest.fixture
async def night(dusk):
    dusk.restart()
    return dusk


@pytest.fixture
def set_clock(monkeypatch):
    """Puts the machine's clock so many seconds ahead of the right time."""
    right = time.time
    return lambda ahead: monkeypatch.setattr(time, "time", lambda: right() + ahead)
