import itertools

import pytest

from cardtable.engine import catalogue
from cardtable.storage import writer
from tests.lobby.night import Night


@pytest.fixture
async def night(tmp_path, monkeypatch):
    seeds = (f"seed-{number}" for number in itertools.count())
    monkeypatch.setattr(catalogue, "new_seed", lambda: next(seeds))
    # Nothing here cuts the power, and waiting for the disk would be most of the time taken.
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    night = Night(tmp_path / "server")
    yield night
    night.stop()
    assert not writer.finish()
