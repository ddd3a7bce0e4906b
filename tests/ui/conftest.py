import pytest

from cardtable.games.durak import screen as durak
from cardtable.ui.play import hand_over


@pytest.fixture
def no_guard(monkeypatch):
    """For tests that pass the keyboard faster than people can."""
    monkeypatch.setattr(hand_over, "QUIET", 0)
    monkeypatch.setattr(durak, "REPEAT_DELAY", 0)
