import pytest

from cardtable.ui.play import guard, screen


@pytest.fixture
def no_guard(monkeypatch):
    """For tests that pass the keyboard faster than people can."""
    monkeypatch.setattr(guard, "QUIET", 0)
    monkeypatch.setattr(screen, "_REPEAT_DELAY", 0)
