"""A room's host: keeping the room, sending someone out, and choosing who sits out."""

import pytest

from cardtable.engine.refusal import Refusal
from cardtable.lobby.room import Terms
from tests.lobby.night import SHORT


def names(attendance):
    return [sitter.name for sitter in attendance.listing.seats]


async def test_the_opener_keeps_the_room_through_a_dropped_link_and_gets_it_back(night):
    ann, bob = night.seat("Ann", "Bob", more=[""])
    ann.close()
    await night.wait(59)
    for deed in (bob.start, lambda: bob.change_game("war", [""], {}, Terms())):
        with pytest.raises(Refusal, match="Only Ann can"):
            deed()
    assert bob.until_may_start == 1
    await night.wait(1)
    bob.change_game("duo", ["", ""], {}, Terms())
    ann = night.visitors[0].attend(night.room.code)
    with pytest.raises(Refusal, match="Only Ann can"):
        bob.start()
    assert ann.is_host and not bob.is_host


async def test_nobody_takes_the_room_at_the_result_or_by_being_first_after_a_restart(night):
    ann, bob = night.seat("Ann", "Bob")
    await night.finish(ann, bob)
    night.restart()
    night.now += 1000
    bob = night.come("Bob").attend(night.room.code)
    with pytest.raises(Refusal, match="Only Ann can change the game"):
        bob.change_game("war", [""], {}, Terms())
    ann = night.come("Ann").attend(night.room.code)
    bob.change_game("war", [""], {}, Terms())
    assert ann.is_host


async def test_an_opener_who_gives_up_the_seat_gives_up_the_room(night):
    ann, bob = night.seat("Ann", "Bob", more=[""])
    ann.close(on_purpose=True)
    assert bob.is_host and night.visitors[0].listings()[0].is_mine is False
    assert not night.visitors[0].enter(night.room.code).is_host


async def test_someone_who_is_sent_out_stays_out_and_a_computer_plays_on(night):
    ann, bob, cy = night.seat("Ann", "Bob", "Cy")
    old_code = night.room.code
    with pytest.raises(Refusal, match="Only Ann can send"):
        cy.send_out(night.visitors[1].player.id)
    ann.send_out(night.visitors[1].player.id)
    assert bob.void and bob.was_sent_out and night.room.code != old_code
    await night.finish(ann, cy)
    assert night.match.header.stood_in == (1,) and not night.match.header.resigned
    night.restart()
    assert list(night.lobby.rooms) == [night.room.code]
    night.come("Cy").attend(night.room.code)
    night.lobby.rooms[night.room.code].terms = Terms(listed=True)
    bob = night.come("Bob")
    assert bob.listings() == []
    for way_in in (bob.enter, bob.attend):
        with pytest.raises(Refusal, match="sent you out"):
            way_in(night.room.code)
    with pytest.raises(Refusal, match="No table has that code"):
        night.come("Dee").enter(old_code)


async def test_a_spectator_can_be_sent_out_and_the_opener_cannot(night):
    ann, bob = night.seat("Ann", "Bob", more=["easy"])
    cy = night.come("Cy").attend(night.room.code)
    cy.sit()
    ann.close()
    await night.wait(60)
    with pytest.raises(Refusal, match="opened this table"):
        bob.send_out(night.visitors[0].player.id)
    bob.send_out(cy.talk.player.id)
    assert cy.void and not night.room.seating.newcomers


async def test_another_game_takes_no_seat_away_unasked(night):
    ann, bob, cy = night.seat("Ann", "Bob", "Cy")
    await night.finish(ann, bob, cy)
    with pytest.raises(Refusal, match="2 seats for 3 people"):
        cy.change_game("war", [""], {}, Terms())
    assert night.room.over
    cy.change_game("war", [""], {}, Terms(), sitting_out=[night.visitors[0].player.id])
    assert names(bob) == ["Bob", "Cy"] and bob.listing.watching == ("Ann",)
    ann.start()
    assert ann.access().seats == ()


async def test_a_table_is_opened_and_started_by_someone_who_does_not_sit_at_it(night):
    visitor = night.come("Ann")
    ann = visitor.open("gops", ["", ""], SHORT, Terms(listed=False), sit=False)
    code = ann.listing.code
    with pytest.raises(Refusal, match="Nobody has sat down"):
        ann.start()
    ann.close()
    night.restart(tables=1)
    visitor = night.come("Ann")
    with pytest.raises(Refusal, match="1 table at most"):
        visitor.open("war", [""], {}, Terms(), sit=False)
    ann = visitor.enter(visitor.interrupted())
    night.come("Bob").enter(code)
    ann.start()
    assert names(ann) == ["Bob", "Robo", "Beep"] and ann.access().seats == ()
    visitor.give_up(code)
    assert visitor.listings() == [] and code in night.lobby.rooms


async def test_someone_who_is_sent_out_finds_no_way_back_as_someone_else(night):
    ann, _ = night.seat("Ann", "Eve", more=[""])
    eve = night.visitors[1]
    ann.send_out(eve.player.id)
    other = night.come("Other")
    assert other.listings() == []
    seated = other.enter(night.room.code)
    eve.accept_link(eve.enter(str(other.new_link())))
    assert seated.void and list(ann.seat_holders.values()) == ["Ann"]
