import gc
import os
import signal

import pytest

from tests import sample


def pytest_sessionstart():
    # Scores of tests start the program, and each would compile all of it again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Ignored in a shell's background job, and so in every program that a test would start.
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    sample.install()


def pytest_collection_finish():
    sample.remove()
    # Looking through all that has been imported, again and again, would be a sixth of the time.
    gc.freeze()
    gc.set_threshold(50_000)


def about_a_sample(item):
    given = item.callspec.params.values() if hasattr(item, "callspec") else ()
    named = any(isinstance(value, str) and value in sample.SAMPLES for value in given)
    return named or item.get_closest_marker("sample") is not None


@pytest.fixture(autouse=True)
def sample_games(request):
    if about_a_sample(request.node):
        sample.install()
        request.addfinalizer(sample.remove)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv("CARDTABLE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def hasty_coach(monkeypatch):
    """Every game that ends on a screen is reviewed, and few tests care how well."""
    monkeypatch.setattr("cardtable.games.durak.endings.NODES", 6000)
    monkeypatch.setattr("cardtable.games.duo.coach._DEALS", 25)
