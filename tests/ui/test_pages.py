"""The picker, the set-up form, saved games, stats, settings and replay."""

import os
import re

import pytest

from cardtable import deal, manual
from cardtable.games import GAMES, find
from cardtable.table.replay import Replay
from tests.decks import play_at_random
from tests.pilot import flush, playing


async def open_form(player, game):
    await player.click(find(game).tagline)
    await player.click("Players and options")
    await player.until("How many")


async def test_enter_twice_starts_a_game_even_typed_ahead():
    async with playing() as player:
        await player.press("enter", "enter")
        assert "Durak · simple" in player.text and "Computer" in player.text


@pytest.mark.parametrize("game", GAMES)
async def test_the_rules_show_every_word_of_the_page_in_order(game):
    async with playing(size=(80, 120)) as player:
        await player.click(find(game).tagline)
        await player.press("question_mark")
        await player.until("Options")
        shown, page = "\n".join(player.lines[1:-1]), manual.page(game).partition("\n")[2]
        assert re.findall(r"\w+", shown) == re.findall(r"\w+", page)


async def test_durak_rules_are_chosen_on_the_picker_and_remembered():
    async with playing() as player:
        await player.click("Rules: simple")
        await player.click("Share this keyboard")
        assert "Durak · podkidnoy" in player.text and "Pass the keyboard to Player" in player.text
    async with playing() as player:
        assert "Rules: podkidnoy" in player.text


@pytest.mark.parametrize("game", GAMES)
async def test_the_form_fits_at_the_largest_table_and_starts_it(game):
    rules = find(game)
    async with playing() as player:
        await open_form(player, game)
        await player.press(*["right"] * (rules.sizes[-1] - rules.usual_size()))
        assert all(option.title in player.text for option in rules.declared)
        assert f"│ {rules.sizes[-1]} ◂" in player.text
        await player.click("[ Start ]")
        await player.until(lambda: hasattr(player.screen, "access"))
        assert len(player.screen.access.names) == rules.sizes[-1]


async def test_names_and_options_are_typed_explained_and_remembered():
    async with playing() as player:
        await open_form(player, "gops")
        await player.press("down", "down", *"[b]Ann", "down", "left", "left", "left", "down")
        await player.press(*"Bob", "down", "down", "down", "right")
        await player.until("exchange hands")
        await player.press("enter")
        await player.until("Pass the keyboard to [b]Ann")
        assert "SWOPS" in player.lines[0] and "Bob" in player.text
    async with playing() as player:
        await open_form(player, "gops")
        assert "[b]Ann" in player.text
        await player.press("right", "enter")
        await player.until("SWOPS is for 2 players only")
        assert "Rebid" in player.text


async def test_the_form_keeps_still_under_the_mouse_and_names_its_people():
    async with playing() as player:
        await open_form(player, "durak")
        y = next(y for y, line in enumerate(player.lines) if "How many" in line)
        for count in range(3, 7):
            await player.click_at(player.lines[y].index("▸"), y)
            await player.until(f"│ {count} ◂")
        assert "You" in player.text
        await player.press("down", "down", "down", "left", "left", "left", "enter")
        await player.until(lambda: hasattr(player.screen, "access"))
        assert player.screen.access.names[:2] == ("Player 1", "Player 2")


async def test_continue_passes_over_a_damaged_save(home):
    (home / "games").mkdir(parents=True)
    (home / "games/good.txt").write_text(deal("war", seats=["Ann", "Bob"], seed=1).to_text())
    os.utime(home / "games/good.txt", (0, 0))
    (home / "games/bad.txt").write_text("hello")
    async with playing() as player:
        await player.until("Damaged save (g)")
        await player.click("Continue")
        await player.until("Flip the next card")


async def test_a_first_seat_that_has_left_the_table_is_dropped():
    async with playing() as player:
        await open_form(player, "duo")
        await player.press("right", *["down"] * 5, "3", *["up"] * 5, "left", "enter")
        await player.until(lambda: hasattr(player.screen, "access"))
        assert player.table.sight.options["first"] == 1


async def test_saved_games_are_listed_discarded_and_damaged_ones_kept(home):
    (home / "games").mkdir(parents=True)
    (home / "games/bad.txt").write_text("cardtable 1\ngame [/chess]\n")
    (home / "settings.json").write_text("{")
    async with playing(deal("gops", seats=["Ann", "Bob"], seed=1), open_hands=True) as player:
        await player.until("can't be read")
        player.app.clear_notifications()
        await player.press("enter", "escape")
        await player.until("GOPS: Ann and Bob")
        await player.click("All saves")
        await player.until("Bob to move")
        assert "line 2" in player.text
        await player.press("d")
        assert len(list(home.glob("games/*"))) == 2
        await player.press("d")
        assert [path.name for path in home.glob("games/*")] == ["bad.txt"]


async def test_a_disk_that_takes_no_writes_is_mentioned_once(home):
    home.mkdir()
    (home / "games").write_text("in the way")
    match = deal("war", seats=["Ann", "Bob"], seed=1)
    async with playing(match) as player:
        for _ in range(3):
            await player.press("enter")
            flush()
        await player.until("not being saved")
        assert len(match.played) == 6 and player.text.count("not being saved") == 1


async def test_a_finished_game_is_in_the_stats_and_can_be_replayed(no_guard):
    async with playing(deal("war", seats=["Ann", "bot"], seed="told", battles=1)) as player:
        await player.until(lambda: player.table.sight.waiting == (0,))
        await player.press("enter")
        await player.click("[ Replay ]")
        assert "Move 1 of 2" in player.text and "told" not in player.text
        await player.press("right")
        assert player.screen.over
        await player.press("escape", "escape", "s")
        await player.until("Form")


async def test_a_replay_shows_hands_only_of_a_finished_game():
    for moves, shown in ((3, False), (1000, True)):
        match = play_at_random(deal("durak", seed="told"), 1, moves)
        async with playing(opening=lambda app, match=match: app.replay(Replay(match))) as player:
            hands = [card for seat in (0, 1) for card in match.sight_at(0, seat).view.hand]
            assert {card.face in player.text for card in hands} == {shown}
            assert "told" not in player.text


async def test_settings_show_at_once_and_are_remembered():
    async with playing() as player:
        felt = player.cells[1][0][1].bgcolor
        await player.press("o")
        await player.until("two-colour")
        await player.press("right", "down", "right")
        await player.until(lambda: player.cells[1][0][1].bgcolor != felt)
        midnight = player.cells[1][0][1].bgcolor
        await player.press("escape")
        assert player.cells[1][0][1].bgcolor == midnight
    async with playing() as player:
        assert player.cells[1][0][1].bgcolor == midnight
        assert len({player.app.palette.colours[suit] for suit in "SHCD"}) == 4
