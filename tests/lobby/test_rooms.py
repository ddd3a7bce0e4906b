"""Seats and rooms, below the screens."""

import asyncio

import pytest

from cardtable.engine.catalogue import find, game_names, load
from cardtable.engine.refusal import Refusal
from cardtable.lobby.room import Terms
from tests.lobby.night import SHORT


def names(attendance):
    return [sitter.name for sitter in attendance.listing.seats]


async def test_a_seat_given_up_elsewhere_never_shows_another_hand(night):
    ann, bob = night.seat("Ann", "Bob")
    access, woken = bob.access(), []
    access.sit(lambda: woken.append(access.revoked))
    night.come("Bob").give_up(night.room.code)
    assert bob.void and woken[-1] and night.states == ["present", "given_up"]
    await night.finish(ann)
    ann.access().rematch()
    assert names(ann) == ["Ann", "Robo"]
    for call in (lambda: access.sight(0, 1), bob.access, bob.nudge, lambda: bob.talk.say("hi")):
        with pytest.raises(Refusal, match="no longer"):
            call()


async def test_a_lone_person_at_a_shared_table_has_no_undo(night):
    (ann,) = night.seat("Ann", more=["easy"])
    await night.move(ann)
    with pytest.raises(Refusal, match="Undo is for"):
        ann.access().undo()
    assert night.told == {"Ann": []}


async def test_a_spectator_only_watches(night):
    ann, bob = night.seat("Ann", "Bob")
    cy = night.come("Cy").attend(night.room.code)
    bob.close()
    await night.wait(60)
    assert ann.listing.watching == ("Cy",) and cy.access().seats == ()
    for call in (
        lambda: cy.let_computer_play(1),
        cy.nudge,
        lambda: cy.change_game("war", [""], {}, Terms()),
    ):
        with pytest.raises(Refusal, match="Only the players"):
            call()
    ann.let_computer_play(1)
    await night.finish(ann)
    assert cy.access().replay().seed is None and ann.access().replay().seed
    cy.access().rematch()
    assert night.room.over and not night.room.table.agreed


async def test_another_game_takes_everyone_along_with_one_score(night):
    ann, bob, cy = night.seat("Ann", "Bob", "Cy")
    dee = night.come("Dee").attend(night.room.code)
    with pytest.raises(Refusal, match="under way"):
        ann.change_game("war", [""], {}, Terms())
    await night.finish(ann, bob, cy)
    old = ann.access()
    with pytest.raises(Refusal, match="War is for"):
        cy.change_game("war", [""] * 20, {}, Terms())
    assert not old.revoked

    cy.change_game("duo", [""], {}, Terms(), sitting_out=[night.visitors[1].player.id])
    assert old.revoked and not dee.void and not dee.listing.started
    assert names(dee) == ["Ann", "Cy"] and dee.listing.watching == ("Bob", "Dee")
    with pytest.raises(Refusal, match="Only Ann can start"):
        cy.start()
    ann.start()
    await night.finish(ann, cy)
    assert dee.score.played() == "GOPS 1, Duo 1" and dee.score == ann.score
    assert [each.outcome.winners for each in night.room.results] == [(0,), (1,)]
    assert dee.score.score() == ["Ann 1", "Cy 1", "Bob 0"]


@pytest.mark.parametrize("game", game_names())
async def test_a_table_starts_with_those_who_are_here(night, game):
    rules = find(game)
    ann, bob = night.seat("Ann", "Bob", game=game, more=[""] * (rules.sizes[-1] - 2), options={})
    if not ann.listing.started:
        bob.sit(rules.sizes[-1] - 1)
        ann.start(only_those_here=True)
    assert len(night.match.header.seats) == rules.usual_size() and {"Ann", "Bob"} <= set(names(ann))


async def test_starting_drops_the_absent_or_keeps_them(night):
    ann, bob = night.seat("Ann", "Bob", game="duo", more=["", ""], options={"first": 4})
    bob.close()
    ann.start(only_those_here=True)
    assert names(ann) == ["Ann", "Robo"]
    ann, bob = night.seat("Ann", "Bob", more=[""])
    bob.close()
    ann.start()
    assert names(ann) == ["Ann", "Bob", "Robo"] and night.states[1] == "away"


async def test_a_silent_host_does_not_hold_up_the_start(night):
    _, bob = night.seat("Ann", "Bob", more=[""])
    await night.wait(180)
    bob.start()
    assert bob.listing.started


async def test_between_games_a_newcomer_has_a_computers_seat_and_seats_change(night):
    ann, bob = night.seat("Ann", "Bob", more=["easy"])
    cy, dee = (night.come(name).attend(night.room.code) for name in ("Cy", "Dee"))
    cy.sit()
    with pytest.raises(Refusal, match="No computer has a seat"):
        dee.sit()
    with pytest.raises(Refusal, match="between games"):
        ann.sit(1)
    await night.finish(ann, bob)
    assert cy.sits_next and cy.access().seats == () and cy.access().replay().seed is None
    for each in (ann, bob):
        each.access().rematch()
    assert names(ann) == ["Ann", "Bob", "Cy"] and cy.access().sight(0, 2).moves

    await night.finish(ann, bob, cy)
    ann.change_game("gops", ["", "", "easy"], SHORT, Terms())
    with pytest.raises(Refusal, match="just been taken"):
        dee.sit(0)
    dee.sit()
    ann.sit(2)
    ann.start()
    assert [seat.name for seat in night.match.header.seats] == ["Cy", "Bob", "Ann", "Dee"]


async def test_a_request_for_a_rematch_reaches_the_lobby(night):
    ann, bob = night.seat("Ann", "Bob")
    await night.finish(ann, bob)
    bob.close(on_purpose=True)
    ann.access().rematch()
    assert night.told["Bob"] == [("Ann asks for a rematch at GOPS. It is in the lobby", True)]
    assert night.visitors[1].listings()[0].rematch
    night.visitors[1].attend(night.room.code).access().rematch()
    assert not night.room.over and night.states == ["present", "present"]


async def test_a_listed_table_stays_while_its_host_is_offline(night):
    night.seat("Ann", more=[""])
    bob = night.come("Bob")
    assert bob.suggestion().code == night.room.code
    night.visitors[0].leave()
    assert bob.suggestion() is None and bob.listings()[0].free == 1
    assert bob.enter(night.room.code.lower()).listing.started
    assert night.states == ["away", "present"]


async def test_a_finished_table_makes_way_for_a_new_one(night):
    night.restart(tables=1)
    ann, bob = night.seat("Ann", "Bob")
    ann.close(on_purpose=True)
    with pytest.raises(Refusal, match="1 table at most"):
        night.visitors[0].open("war", [""], {}, Terms())
    ann = night.visitors[0].attend(night.room.code)
    await night.finish(ann, bob)
    ann.close(on_purpose=True)
    code = night.visitors[0].open("war", [""], {}, Terms()).listing.code
    assert [room.code for room in night.lobby.rooms_of(night.visitors[0].player.id)] == [code]


async def test_only_a_dropped_link_leads_back_to_the_table(night):
    ann, bob = night.seat("Ann", "Bob")
    ann.close(on_purpose=True)
    bob.close()
    night.restart()
    assert night.come("Ann").interrupted() is None
    assert night.come("Bob").interrupted() == night.room.code


async def test_before_the_deal_only_leaving_on_purpose_frees_a_seat(night):
    ann, bob, cy = night.seat("Ann", "Bob", "Cy", more=[""])
    bob.close(on_purpose=True)
    cy.close()
    assert names(ann) == ["Ann", "", "Cy", ""]


@pytest.mark.parametrize("killed", [False, True])
async def test_a_game_that_everyone_resigns_counts_for_them_all(night, killed):
    night.seat("Ann", "Bob", more=["easy"])
    for visitor in night.visitors:
        visitor.give_up(night.room.code)
    assert night.come("Cy").listings() == []
    if killed:
        night.restart()
        night.lobby.tidy()
    while night.lobby.rooms:
        await asyncio.sleep(0)
    assert await night.games_of() == {"Ann": 1, "Bob": 1}
    records = [load(path.read_text()) for path in night.folder.glob("players/*/finished/*")]
    assert [match.header.resigned for match in records] == [(0, 1), (0, 1)]


async def test_resigned_games_cannot_pile_up(night):
    night.restart(tables=1)
    night.seat("Ann", more=["easy"])
    night.visitors[0].give_up(night.room.code)
    with pytest.raises(Refusal, match="still finishing"):
        night.visitors[0].open("war", [""], {}, Terms())
    await night.wait()
    night.visitors[0].open("war", [""], {}, Terms())


async def test_standings_follow_the_person_and_outlast_the_records(night, set_clock):
    night.restart(finished_games=1)
    set_clock(-86400)
    await night.finish(*night.seat("Ann", "Bob"))
    set_clock(0)
    ann, bob = night.seat("Ann", "Bob")
    assert await night.games_of(tonight=True) == {}
    await night.finish(ann, bob)
    assert (await ann.rating_line()).startswith("Rating ")
    night.visitors[0].rename("Annie")
    for _ in ("counted", "recalled"):
        night.restart()
        assert await night.games_of() == {"Annie": 2, "Bob": 2}
        assert await night.games_of(tonight=True) == {"Annie": 1, "Bob": 1}
    assert len(list(night.visitors[0].folder.glob("finished/*"))) == 1
