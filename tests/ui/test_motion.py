"""Cards in motion."""

from random import Random

import pytest

from cardtable import deal
from cardtable.engine.catalogue import find, game_names
from cardtable.ui.terminal.link import FRAME
from cardtable.ui.widgets import game_table
from tests.pilot import playing


@pytest.mark.parametrize("game", game_names())
async def test_a_frame_over_the_kept_table_is_the_same_as_one_drawn_afresh(game, monkeypatch):
    time = [0.0]
    monkeypatch.setattr(game_table, "monotonic", lambda: time[0])
    match = deal(game, players=find(game).usual_size(), seed=3)
    random = Random(1)
    async with playing(match, speed="normal", open_hands=True) as player:
        table, frames = player.table, 0
        for _ in range(6):
            seat = match.waiting[0]
            player.screen.play(random.choice(match.moves(seat)), seat)
            while table._motion:
                time[0] += FRAME
                table._next_frame()
                kept = table.picture()
                table.redraw()
                fresh = table.picture()
                assert (kept.chars, kept.inks) == (fresh.chars, fresh.inks)
                frames += 1
        assert frames > 6
