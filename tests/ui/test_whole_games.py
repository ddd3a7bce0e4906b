"""Every game from deal to result, by keys alone and by clicks alone."""

from random import Random

import pytest

from cardtable import bot, deal
from cardtable.engine.result import headline
from cardtable.games import GAMES
from tests.pilot import playing

OPTIONS = {"war": {"battles": 30}, "memory": {"ranks": 5}, "durak": {"rules": "perevodnoy"}}
TABLES = {"two people": ["Ann", "Bob"], "the computer": ["Ann", "bot:easy"]}


async def by_keys(player, move):
    """With arrows and Enter, which reach every move."""
    table = player.table
    if player.screen.hand_over.hidden:
        await player.press("space")
    for goal in dict.fromkeys([move.place or move.card or move, move]):
        for _ in range(60):
            if table.cursor != goal:
                await player.press("right")
        assert table.cursor == goal
        await player.press("enter")
        if not getattr(table, "choices", ()):
            return


async def by_clicks(player, move):
    if player.screen.hand_over.hidden:
        await player.click("Show Ann's" if "Show Ann's" in player.text else "Show Bob's")
    confirming = getattr(player.table, "confirming", False)
    for goal in dict.fromkeys([move.place or move.card or move, move]):
        await player.click_at(*player.where(goal))
        if not getattr(player.table, "choices", ()):
            break
    if confirming:
        await player.click(f"[ {player.table.verb} ]")


@pytest.mark.parametrize("make", [by_keys, by_clicks])
@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("game", GAMES)
async def test_a_whole_game_and_a_rematch(game, table, make, no_guard):
    match = deal(game, seats=TABLES[table], seed="whole", **OPTIONS.get(game, {}))
    choose, luck = bot(game, "expert" if game == "memory" else "normal"), Random(1)
    async with playing(match) as player:
        screen = player.screen
        while True:
            await player.until(
                lambda: screen.over or (screen.hand_over.to_act and not screen.behind)
            )
            if screen.over:
                break
            while getattr(screen.table, "last_turn", dict)():
                await (player.press("space") if make is by_keys else player.click_at(0, 1))
            seat, step = screen.hand_over.holder, len(match.played)
            move = choose(match.sight(seat), luck)
            await make(player, move)
            assert (seat, move) in match.played[step:], player.text

        assert headline(match.outcome, screen.table.names) in player.text
        await player.until("Tonight")
        await (player.press("enter") if make is by_keys else player.click("Rematch"))
        await player.until(lambda: not screen.over)
        assert screen.hand_over.hidden == (table == "two people" and match.game.hidden_hands)


async def test_with_the_pilots_own_keys_and_clicks():
    match = deal("war", seats=["Ann", "Bob"], seed=1, battles=2)
    async with playing(match) as player:
        await player.pilot.press("enter")
        await player.pilot.click(offset=player.where(match.moves(0)[0]))
        await player.press()
        assert match.outcome and "Rematch" in player.text
