"""Every game from deal to result, by keys alone and by clicks alone.

A game's own test module may give the options of a short but varied one, as SHORT.
"""

from itertools import product
from random import Random

import pytest

from cardtable import bot, deal
from cardtable.engine.catalogue import find, game_names
from cardtable.engine.result import headline
from cardtable.ui.widgets.hand_table import CONFIRM, _Box
from tests.decks import supplied
from tests.pilot import playing
from tests.sample import SAMPLES

TABLES = {"two people": ["Ann", "Bob"], "the computer": ["Ann"]}


def goals(player, move):
    """The cards to mark, and then what to choose in turn until the move is made."""
    cards = player.screen.rules.from_hand(move)
    if move.rank:
        screen = player.screen
        hand = screen.access.sight(screen.step, screen.hand_over.holder).view.hand
        cards = [card for card in hand if card.rank == move.rank][:1]
    *marked, last = cards or [move.place or move]
    return marked, dict.fromkeys([last, move])


async def by_keys(player, move):
    """With arrows, Enter and m, which reach every move."""
    table, (marked, chosen) = player.table, goals(player, move)

    async def go_to(goal):
        for _ in range(60):
            if table.cursor != goal:
                await player.press("right")
        assert table.cursor == goal

    if player.screen.hand_over.hidden:
        await player.press("space")
    for card in marked:
        await go_to(card)
        await player.press("m")
    for goal in chosen:
        await go_to(goal)
        await player.press("enter")
        if not getattr(table, "choices", ()):
            return


async def by_clicks(player, move):
    table, (marked, chosen) = player.table, goals(player, move)
    if player.screen.hand_over.hidden:
        await player.click("Show Ann's" if "Show Ann's" in player.text else "Show Bob's")
    confirming = getattr(table, "confirming", False)
    if marked:
        for card in move.cards:
            await player.click_at(*player.where(_Box(card)))
    for goal in () if marked else chosen:
        await player.click_at(*player.where(goal))
        if not getattr(table, "choices", ()):
            break
    if confirming or marked:
        await player.click_at(*player.where(CONFIRM))


WAYS = list(product(TABLES, [by_keys, by_clicks]))


@pytest.mark.parametrize(
    ("game", "table", "make"),
    # A sample meets each table and each way of playing once.
    [(game, *way) for game in game_names() for way in (WAYS[::3] if game in SAMPLES else WAYS)],
)
async def test_a_whole_game_and_a_rematch(game, table, make, no_guard):
    seats = TABLES[table] + ["bot:easy"] * (find(game).usual_size() - len(TABLES[table]))
    match = deal(game, seats=seats, seed="whole", **supplied(game, "SHORT", {}))
    choose, luck = bot(game, "normal"), Random(1)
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

        await player.until(headline(match.outcome, screen.table.names))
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
