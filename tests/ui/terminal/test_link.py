"""A slow link gets fewer frames, and a quick one gets them all."""

import pytest

from cardtable.ui.terminal import link


@pytest.mark.parametrize(
    ("answer", "animation_waits", "moves_wait"),
    [(0.01, False, False), (0.15, True, True), (None, True, False)],
)
def test_frames_give_way_only_where_they_would_queue(
    answer, animation_waits, moves_wait, monkeypatch
):
    time = [0.0]
    monkeypatch.setattr(link, "monotonic", lambda: time[0])
    line = link.Link()
    line.ping()
    if answer:
        time[0] += answer
        line.pong()
    line.sent(link.SLOW_RATE // 2)
    assert (not line.has_room(), line.hold() > 0) == (animation_waits, moves_wait)
    time[0] += 0.5
    assert line.has_room() and not line.hold()
