"""Seats, computers, undo and rematches."""

import asyncio

import pytest

from cardtable import deal
from cardtable.engine.result import headline, tally
from cardtable.table import table as table_module
from cardtable.table.access import SeatAccess
from cardtable.table.table import Table
from tests.decks import play_at_random


async def computers_done(table):
    table.wake()
    while any(table.level(seat) for seat in table.match.waiting):
        await asyncio.sleep(0.001)


async def test_a_chair_reaches_only_its_own_seats():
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
    won = first.outcome.winners[0]
    assert tally(ann.results, "AB") == [f"A ({1 - won})", f"B ({won})"]
    assert headline(first.outcome, ["You", "You"]) == "You are the durak"


async def test_a_broken_computer_is_reported_and_the_game_goes_on(monkeypatch):
    monkeypatch.setattr(table_module, "decide", lambda *_: 1 / 0)
    table = Table(deal("gops", seats=["bot", "bot"], seed=1))
    await computers_done(table)
    assert table.match.outcome and "ZeroDivisionError" in table.trouble
