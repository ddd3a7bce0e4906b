"""Seats, computers, undo and rematches."""

import asyncio
import threading

import pytest

from cardtable import deal
from cardtable.engine.result import headline
from cardtable.engine.seats import SeatState
from cardtable.storage import files
from cardtable.table import table as table_module
from cardtable.table.access import SeatAccess
from cardtable.table.table import Table
from tests.decks import play_at_random


async def computers_done(table):
    table.wake()
    while any(table.level(seat) for seat in table.match.waiting):
        await asyncio.sleep(0.001)


async def test_an_access_reaches_only_its_own_seats():
    table = Table(deal("gops", seed=1))
    for access, seat in ((SeatAccess(table, [0]), 1), (SeatAccess(table, []), 0)):
        with pytest.raises(ValueError, match="not your seat"):
            access.sight(0, seat)
        with pytest.raises(ValueError, match="not your seat"):
            access.play(seat, table.match.moves(seat)[0])
        assert access.replay().seed is None and not access.replay().sight(0, seat).view.hand


@pytest.mark.parametrize("game", ["gops", "duo", "durak", "war", "memory"])
async def test_undo_never_re_rolls_cards_or_computers(game):
    table = Table(deal(game, seats=["Ann", "bot:random"], seed=2))
    access, seen = SeatAccess(table), []
    await computers_done(table)
    for _ in range(3):
        access.play(0, table.match.moves(0)[0])
        await computers_done(table)
        seen.append(table.match.sight(0))
        access.undo()
    assert seen[0] == seen[1] == seen[2]
    with pytest.raises(ValueError, match="nothing to undo"):
        access.undo()


async def test_a_rematch_waits_for_everyone_and_the_winner_starts():
    table = Table(play_at_random(deal("durak", seed=1), 1))
    first, ann, bob = table.match, SeatAccess(table, [0]), SeatAccess(table, [1])
    SeatAccess(table, []).rematch()
    ann.rematch()
    assert table.match is first and ann.undecided == (1,)
    bob.rematch()
    assert (
        table.match.waiting == first.outcome.winners
        and len(table.match.moves(table.match.waiting[0])) == 6
    )
    assert table.match.header.seed != first.header.seed
    assert ann.results == (first.outcome,)
    assert headline(first.outcome, ["You", "You"]) == "You are the durak"


async def test_a_broken_computer_is_reported_and_the_game_goes_on(monkeypatch):
    monkeypatch.setattr(table_module, "decide", lambda *_: 1 / 0)
    table = Table(deal("gops", seats=["bot", "bot"], seed=1))
    await computers_done(table)
    assert table.match.outcome and "ZeroDivisionError" in table.trouble


async def settled(table):
    table.wake()
    while table._computers:
        await asyncio.sleep(0.001)


@pytest.mark.parametrize(
    ("seats", "quick", "asked"),
    [
        (["Ann", "Bob"], False, True),
        (["Ann", "Bob"], True, False),
        (["Ann", "bot:easy"], False, False),
    ],
)
async def test_a_lone_pass_is_made_by_the_table_only_with_quick_passes(seats, quick, asked):
    table = Table(deal("durak", seats=seats, seed=3, rules="podkidnoy"), quick_passes=quick)
    access, match, lone = SeatAccess(table), table.match, []
    await settled(table)
    while match.waiting:
        assert access.asked(access.step) == match.waiting
        moves = match.moves(match.waiting[0])
        lone.append([move.verb for move in moves] == ["pass"])
        access.play(match.waiting[0], moves[0])
        await settled(table)
    assert any(lone) == asked and not match.header.stood_in
    assert sum(map(len, map(access.asked, range(access.step)))) == len(lone)


async def test_undo_steps_over_a_move_that_the_table_made():
    table = Table(deal("durak", seats=["Ann", "bot:easy"], seed=3, rules="podkidnoy"))
    access, match, chosen = SeatAccess(table), table.match, []
    await settled(table)
    while sum(each.seat == 0 for each in match.played) == len(chosen):
        chosen.append(access.step)
        access.play(0, match.moves(0)[0])
        await settled(table)
    access.undo()
    assert access.step == chosen[-1]


async def test_a_seat_that_was_given_up_gives_nothing_more():
    table = Table(deal("gops", seed=1), hints=True)
    ann, bob, calls = SeatAccess(table, [0]), SeatAccess(table, [1]), []
    move = table.match.moves(1)[0]
    table.replace(1, SeatState.GIVEN_UP)
    assert bob.revoked and not ann.revoked and bob.asked(0) == ()
    assert ann.sitters[1] == ("Player 2", "normal", SeatState.GIVEN_UP)
    for call in (
        bob.hurry,
        bob.rematch,
        bob.replay,
        lambda: bob.sight(0, 1),
        lambda: bob.play(1, move),
    ):
        with pytest.raises(ValueError, match="no longer yours"):
            call()
    with pytest.raises(ValueError, match="no longer yours"):
        await bob.hint(1)
    ann.sit(lambda: calls.append(ann.revoked))
    table.close()
    assert calls == [False, True]


async def test_quick_passes_can_be_started_in_mid_game_but_not_for_people_elsewhere():
    table = Table(deal("durak", seed=3, rules="podkidnoy"))
    with pytest.raises(ValueError, match="give something away"):
        SeatAccess(table, [0], on_server=True).start_quick_passes()
    assert not table.quick_passes
    SeatAccess(table).start_quick_passes()
    assert table.quick_passes


async def test_among_people_a_table_with_hints_is_marked_from_each_deal():
    assert not Table(deal("gops", seats=["Ann", "bot"]), hints=True).match.header.used
    table = Table(deal("gops", seed=1), hints=True)
    assert table.match.header.used == ("hints",)
    play_at_random(table.match, 1)
    SeatAccess(table).rematch()
    assert not table.match.played and table.match.header.used == ("hints",)


async def test_a_hint_waits_until_its_mark_is_on_the_disk(monkeypatch):
    disk_is_free, written = threading.Event(), []

    def keep(match):
        files.DISK.submit(lambda: disk_is_free.wait(20) and written.append(match.header.used))

    # Were the hint worked out first, it would find nothing written.
    monkeypatch.setattr("cardtable.table.access.hint", lambda *_: list(written))
    table = Table(deal("duo", seats=["Ann", "bot"], seed=1), keep)
    asyncio.get_running_loop().call_later(0.05, disk_is_free.set)
    assert await SeatAccess(table).hint(0) == [("hints",)]
