"""Nobody holds up the table: absence, silence, nudges and clocks."""

import pytest

from cardtable.engine.refusal import Refusal


async def test_a_silent_player_can_be_played_for_and_any_key_takes_the_seat_back(night):
    ann, bob = night.seat("Ann", "Bob", options={})
    await night.move(ann)
    await night.wait(100)
    assert not bob.touch()
    await night.wait(179)
    assert [(each.seat, each.waited) for each in ann.holdups] == [(1, 279)]
    with pytest.raises(Refusal, match="after 180 s without a key"):
        ann.let_computer_play(1)
    await night.wait(180)
    assert night.states == ["present", "idle"]
    ann.let_computer_play(1)
    with pytest.raises(Refusal, match="computer is playing for you"):
        bob.access().play(1, night.match.moves(1)[0])
    await night.wait()
    assert night.states[1] == "stood_in" and night.match.header.stood_in == (1,)
    assert bob.touch() and not bob.touch() and night.states[1] == "present"
    assert bob.meanwhile == "A computer made 2 moves for you"


async def test_whoever_drops_has_a_minute_and_is_told_what_they_missed(night):
    ann, bob = night.seat("Ann", "Bob", options={})
    bob.close()
    await night.wait(59)
    with pytest.raises(Refusal, match="Bob has 2 s more"):
        ann.let_computer_play(1)
    await night.wait(1)
    ann.let_computer_play(1)
    await night.move(ann)
    night.restart()
    bob = night.come("Bob")
    assert bob.attend(bob.interrupted()).meanwhile == (
        "You missed 3 moves, and a computer made 2 moves for you"
    )


async def test_a_game_that_ends_while_you_are_offline_is_told_once_and_can_be_seen(night):
    ann, _ = night.seat("Ann", "Bob")
    night.visitors[1].leave()
    await night.wait(60)
    ann.let_computer_play(1)
    await night.finish(ann)
    ann.close(on_purpose=True)
    night.restart()
    bob, _ = night.come("Bob"), night.come("Bob")
    (notice,) = night.told["Bob"]
    assert notice.text.startswith("Your game of GOPS ended while you were away: ")
    assert notice.text.endswith(". A computer made 2 moves for you")
    assert "stood-in 2" in next(bob.folder.glob("finished/*")).read_text()
    assert bob.attend(bob.interrupted()).access().sight(6, 1).outcome


async def test_a_move_clock_has_one_move_made_and_stops_in_an_empty_room(night):
    ann, bob = night.seat("Ann", "Bob", options={}, clock=120)
    await night.move(ann)
    await night.wait(119)
    assert [each.left for each in ann.holdups] == [1] and len(night.match.played) == 1
    await night.wait(120)
    assert len(night.match.played) == 2 and night.match.header.stood_in == (1,)
    assert not night.room.table.level(1) and night.match.waiting == (0, 1)
    for each in (ann, bob):
        each.close()
    await night.wait(1000)
    ann = night.visitors[0].attend(night.room.code)
    await night.wait()
    assert len(night.match.played) == 2 and [each.left for each in ann.holdups] == [120, 120]


async def test_silence_adds_up_over_moves_that_the_clock_made(night):
    ann, _ = night.seat("Ann", "Bob", options={}, clock=60)
    for _ in range(3):
        assert night.states[1] == "present"
        await night.move(ann)
        await night.wait(60)
    assert night.states == ["present", "idle"]


async def test_at_a_slow_table_nobody_is_played_for(night, set_clock):
    with pytest.raises(Refusal, match="can't have a move clock"):
        night.seat("Ann", "Bob", slow=True, clock=30)
    (ann,) = night.seat("Ann", more=[""], slow=True)
    ann.close(on_purpose=True)
    night.now += 3 * 86400
    set_clock(3 * 86400)
    night.lobby.tidy()
    bob = night.come("Bob").enter(night.room.code)
    await night.move(bob)
    await night.wait(10**6)
    with pytest.raises(Refusal, match="slow table"):
        bob.let_computer_play(0)
    night.restart()
    assert night.come("Ann").listings()[0].my_move and not night.come("Bob").listings()[0].my_move


async def test_whoever_stops_at_a_slow_table_resigns_when_its_time_is_up(night, set_clock):
    _, ann = night.seat("Bob", "Ann", slow=True)
    await night.move(ann)
    for visitor in night.visitors:
        visitor.leave()
    night.now += 31 * 86400
    set_clock(31 * 86400)
    night.lobby.tidy()
    await night.finish(night.come("Ann").attend(night.room.code))
    assert night.match.outcome.places == (2, 1)
    assert await night.games_of() == {"Ann": 1, "Bob": 1}


async def test_a_nudge_rings_for_whoever_is_awaited_unless_they_mute(night):
    ann, bob, cy = night.seat("Ann", "Bob", "Cy")
    await night.move(cy)
    assert ann.nudge() == "Bob"
    with pytest.raises(Refusal, match=r"again in 1[56] s"):
        ann.nudge()
    await night.wait(15)
    bob.talk.mute(night.visitors[0].player.id, True)
    ann.nudge()
    assert night.told == {"Ann": [], "Bob": [("Ann is waiting for you at GOPS", True)], "Cy": []}
    await night.move(ann)
    with pytest.raises(Refusal, match="nobody else"):
        bob.nudge()


async def test_a_small_window_is_made_known(night):
    ann, bob = night.seat("Ann", "Bob")
    bob.set_cramped(True)
    assert [each.cramped for each in ann.holdups] == [False, True]


@pytest.mark.parametrize("quick", [False, True])
async def test_quick_passes_are_a_tables_choice(night, quick):
    night.seat("Ann", "Bob", game="durak", options={}, quick_passes=quick)
    night.restart()
    ann = night.come("Ann").attend(night.room.code)
    assert night.lobby.rooms[night.room.code].table.quick_passes == quick
    assert ("quick passes" in ann.listing.details) == quick


@pytest.mark.parametrize("bob_comes_back", [False, True])
async def test_after_a_restart_clocks_wait_for_everyone_or_three_minutes(night, bob_comes_back):
    night.seat("Ann", "Bob", options={}, clock=15)
    night.restart()
    night.now += 1000
    night.room = night.lobby.rooms[night.room.code]
    ann = night.come("Ann").attend(night.room.code)
    await night.wait(16)
    await night.wait(163)
    night.lobby.tick(night.room)
    assert not night.match.played
    assert "wait for everyone, for 3 minutes at most" in ann.meanwhile
    with pytest.raises(Refusal, match="Bob has 2 s more"):
        ann.let_computer_play(1)
    if bob_comes_back:
        night.come("Bob").attend(night.room.code)
    else:
        night.now += 1
        night.lobby.tick(night.room)
    assert [each.left for each in ann.holdups] == [15, 15]


async def test_arriving_leads_to_a_slow_table_only_if_it_is_your_move(night):
    ann, _ = night.seat("Ann", "Bob", slow=True)
    await night.move(ann)
    night.restart()
    assert night.come("Ann").interrupted() is None
    assert night.come("Bob").interrupted() == night.room.code
