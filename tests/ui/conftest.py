import pytest

from cardtable.ui.games import durak
from cardtable.ui.play import hand_over


@pytest.fixture
def no_guard(monkeypatch):
    """For tests that pass the keyboard faster than people can."""
    monkeypatch.setattr(hand_over, "QUIET", 0)
    monkeypatch.setattr(durak, "REPEAT_DELAY", 0)
