"""The end of a game at a shared keyboard, which everyone leans in to see."""

import pytest

from cardtable.ui.play.hand_over import HandOver


@pytest.mark.parametrize(("hot_seat", "viewer"), [(True, None), (False, 0)])
def test_the_last_movers_hand_is_put_away_only_at_a_shared_keyboard(hot_seat, viewer):
    hand_over = HandOver([0, 1], hot_seat, clock=lambda: 0)
    hand_over.follow([0])
    if hot_seat:
        hand_over.toggle()
    assert hand_over.viewer == 0
    hand_over.follow([], over=True)
    assert hand_over.viewer == viewer
