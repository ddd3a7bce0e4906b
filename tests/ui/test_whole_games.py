"""Every game from deal to result, by keys alone and by clicks alone."""

from random import Random

import pytest

from cardtable import bot, deal
from cardtable.games import GAMES
from tests.pilot import playing

OPTIONS = {"war": {"battles": 30}, "memory": {"ranks": 5}, "durak": {"rules": "perevodnoy"}}
TABLES = {"two people": ["Ann", "Bob"], "the computer": ["Ann", "bot:easy"]}


async def by_keys(player, move):
    """With arrows and Enter, which reach every move."""
    scene = player.screen.scene
    if player.screen.hidden:
        await player.press("space")
    for goal in dict.fromkeys([move.place or move.card or move, move]):
        for _ in range(60):
            if scene.cursor != goal:
                await player.press("right")
        assert scene.cursor == goal
        await player.press("enter")
        if not getattr(scene, "choices", ()):
            return


async def by_clicks(player, move):
    if player.screen.hidden:
        await player.click("Show Ann's" if "Show Ann's" in player.text else "Show Bob's")
    for goal in dict.fromkeys([move.place or move.card or move, move]):
        area = next(area for area, target in player.screen.canvas.targets if target == goal)
        await player.click_at(area.x + 1, area.y + area.height // 2)
        if not getattr(player.screen.scene, "choices", ()):
            return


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
                lambda: (
                    screen.over
                    or (screen.veil.to_act and not screen.behind and not screen.scene.automatic())
                    or (screen.veil.to_act and not screen.access.alone)
                )
            )
            if screen.over:
                break
            while screen.scene.lingering():
                await (player.press("space") if make is by_keys else player.click_at(0, 1))
            seat, step = screen.veil.holder, len(match.played)
            move = choose(match.sight(seat), luck)
            await make(player, move)
            assert (seat, move) in match.played[step:], player.text

        assert match.outcome.reason in player.text
        assert "Tally: Ann" in player.text
        await (player.press("enter") if make is by_keys else player.click("Rematch"))
        await player.until(lambda: not screen.over)
        assert screen.hidden == (table == "two people" and match.game.hidden_hands)


async def test_with_the_pilots_own_keys_and_clicks():
    match = deal("war", seats=["Ann", "Bob"], seed=1, battles=2)
    async with playing(match) as player:
        await player.pilot.press("enter")
        await player.pilot.click(offset=(10, 8))
        assert match.outcome and "Rematch" in player.text
