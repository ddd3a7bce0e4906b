"""Playback and HandOver, with no app and a clock that stands still."""

from cardtable.ui.play.hand_over import QUIET, HandOver
from cardtable.ui.play.playback import Change, Playback
from tests.bench.hand_overs import TABLES, changes_of_person


def test_playback_shows_one_notable_move_after_each_pause_and_quiet_ones_at_once():
    time = [0.0]
    playback = Playback(0, lambda: time[0], notable=lambda step: step != 2)
    assert playback.advance(3, pause=1) is None and playback.wait(1) == 1
    time[0] = 1
    seen = [playback.advance(3, pause=1) for _ in range(3)]
    assert seen == [Change.MOVE, Change.QUIET, None] and playback.step == 2
    assert playback.advance(3, pause=0) is Change.MOVE and playback.advance(3, pause=0) is None


def test_playback_jumps_back_after_an_undo_and_ahead_when_skipping():
    playback = Playback(5, lambda: 0, notable=lambda step: True)
    assert playback.advance(2, pause=1) is Change.JUMP and playback.step == 2
    playback.skipping = True
    assert playback.advance(90, pause=1) is Change.JUMP and playback.step == 90


def test_only_another_players_move_must_stay_up():
    playback = Playback(0, lambda: 0, notable=lambda step: True)
    playback.jump(1, own_move=True)
    assert not playback.unseen(0.7)
    playback.advance(2, pause=0)
    assert playback.unseen(0.7) and not playback.unseen(0)


def test_a_hand_goes_face_down_when_the_keyboard_changes_hands():
    hand_over = HandOver([0, 2], hot_seat=True, clock=lambda: 0)
    hand_over.follow([0])
    hand_over.toggle()
    assert hand_over.viewer == 0
    hand_over.follow([2])
    assert (hand_over.holder, hand_over.viewer) == (2, None)
    hand_over.follow([])
    hand_over.toggle()
    assert hand_over.viewer is None, "while computers move, anybody may have the keyboard"


def test_the_holder_goes_first_when_several_are_asked():
    hand_over = HandOver([0, 1], hot_seat=True, clock=lambda: 0)
    hand_over.follow([1])
    hand_over.toggle()
    hand_over.cover()
    hand_over.follow([0, 1])
    assert (hand_over.holder, hand_over.viewer, hand_over.keeps_keyboard) == (1, None, True)


def test_input_that_keeps_coming_after_a_hand_over_never_counts():
    hand_over = HandOver([0, 1], hot_seat=True, clock=lambda: 0)
    hand_over.follow([1])
    for time in [n * QUIET / 2 for n in range(9)]:
        assert hand_over.too_soon(time)
        hand_over.hold_input_after(time)
    assert not hand_over.too_soon(5.1 * QUIET)


def test_one_person_is_never_held_up():
    hand_over = HandOver([1], hot_seat=False, clock=lambda: 0)
    hand_over.follow([1])
    hand_over.cover()
    assert hand_over.viewer == 1 and not hand_over.too_soon(0)


async def test_gops_and_quick_podkidnoy_spare_hand_overs():
    totals = {
        name: sum([await changes_of_person(*TABLES[name], seed) for seed in range(10)])
        for name in ("GOPS", "Podkidnoy", "with both")
    }
    assert totals["GOPS"] == 120 and totals["with both"] <= totals["Podkidnoy"] * 2 / 3
