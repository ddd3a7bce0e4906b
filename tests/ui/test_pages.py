"""The picker, names, the set-up form, saved games, history, standings and settings."""

import os
import re
import shutil
from pathlib import Path

import pytest

from cardtable import deal, manual
from cardtable.engine.catalogue import find, game_names
from cardtable.engine.seats import Seat
from cardtable.table.replay import Replay
from cardtable.ui.messages import AnotherGame
from tests.decks import play_at_random
from tests.pilot import flush, playing

PHONE = (44, 20)


async def choose(player, game):
    await player.press("escape")
    await player.press(
        *["right"]
        * ((game_names().index(game) - game_names().index(player.screen.game)) % len(game_names()))
    )


async def open_form(player, game):
    await choose(player, game)
    await player.click("Players and options")
    await player.until("How many")


async def turn(player, row):
    """Click on the right arrow in the row of these words."""
    await player.until(row)
    y = next(y for y, line in enumerate(player.lines) if row in line)
    await player.click_at(player.lines[y].rindex("▸"), y)


async def dealt(player):
    """The seats and the options of the game on the screen, which is then left."""
    await player.until(lambda: hasattr(player.screen, "access"))
    table = player.screen.access._table
    await player.press("escape")
    return " ".join(map(str, table.match.header.seats)), table.match.header.options, table


async def test_enter_twice_starts_a_game_and_the_name_is_asked_only_once():
    async with playing() as player:
        await player.press("enter", *"[b]Ann", "enter")
        assert (await dealt(player))[0] == "[b]Ann bot:normal"
    async with playing() as player:
        await player.press("right", "enter", "enter")
        assert player.screen.rules.title == "GOPS"
        assert (await dealt(player))[0] == "[b]Ann bot:normal"


async def test_those_who_share_are_asked_once_offered_old_names_and_kept_for_every_game(home):
    shutil.copytree(Path(__file__).parents[1] / "storage/home-1/finished", home / "finished")
    async with playing(size=PHONE) as player:
        await player.click("Share this keyboard")
        await player.click("Аня")
        await player.press("a", "right")
        await player.click("One more")
        await player.press(*"Cy", "enter")
        assert (await dealt(player))[0] == "Аня Ann Cy"
        await choose(player, "war")
        await player.press("enter", "enter")
        assert (await dealt(player))[0] == "Аня Ann"
        await player.click("Аня and Ann")
        await player.press(*"Di", "enter", "enter")
        assert (await dealt(player))[0] == "Di Ann"

        await player.click("For a small child")
        await player.press("enter")
        player.screen.post_message(AnotherGame((Seat("Ed"), Seat("Flo"))))
        await player.until("Choose a game")
        await player.press("left", "enter", "enter")
        assert player.screen.rules.title == "Memory" and (await dealt(player))[0] == "Ed Flo"


async def test_the_picker_and_its_form_stay_with_whoever_played_last():
    async with playing() as player:
        await player.press("enter", *"Cy", "enter")
        await dealt(player)
        await player.click("Share this keyboard")
        await player.press(*"Ann", "enter", *"Bob", "enter")
        await dealt(player)
    async with playing() as player:
        assert "[ Share this keyboard ]" in player.text
        await open_form(player, "durak")
        await player.press("enter")
        assert (await dealt(player))[0] == "Ann Bob"
        player.screen.another_game((Seat("You"), Seat(level="easy")))  # After a child's game.
        await player.press("enter", "enter")
        assert (await dealt(player))[0] == "Cy bot:normal"


async def test_a_quick_start_shows_and_uses_the_whole_last_set_up():
    async with playing() as player:
        await open_form(player, "memory")
        await player.click("Ranks")
        await player.press("3", "enter")
        await dealt(player)
        await player.press("escape", "down", "left", "left", "left")
    async with playing(size=PHONE) as player:
        await choose(player, "memory")
        assert "easy" in player.text and "3 ranks" in player.text
        await player.press("enter", "enter")
        seats, options, _ = await dealt(player)
        assert (seats, options["ranks"]) == ("You bot:easy", 3)
        await player.press("left", "left")
        await player.click("Play alone")
        assert (await dealt(player))[0] == "You"

        await choose(player, "durak")
        for _ in range(3):
            await turn(player, "Variant")
        assert "Two against two" in player.text and "3 computers" in player.text
        await player.click("Share this keyboard")
        await player.press("enter", "enter")
        seats, options, _ = await dealt(player)
        assert seats == "Player 1 Player 2 bot:normal bot:normal" and options["teams"]


async def test_a_lesson_is_suggested_until_the_game_has_been_tried(home):
    shutil.copytree(Path(__file__).parents[1] / "storage/home-1/games", home / "games")
    async with playing() as player:
        await choose(player, "war")
        await player.until("Start here")
        await choose(player, "durak")
        assert "Learn Durak" in player.text and "Start here" not in player.text
        await choose(player, "war")
        await player.click("Learn War")
        await dealt(player)
        await player.until(lambda: "Learn War" in player.text and "Start here" not in player.text)


async def test_one_click_sets_a_game_up_for_a_child():
    async with playing() as player:
        for game, wanted in (("memory", {"ranks": 3, "match": "rank"}), ("duo", {})):
            await choose(player, game)
            await player.click("For a small child")
            await player.click("The computer")
            seats, options, table = await dealt(player)
            assert seats == "You bot:easy" and wanted.items() <= options.items()
        assert table.open_hands


@pytest.mark.sample
@pytest.mark.parametrize("size", [PHONE, (80, 24), (140, 45)])
@pytest.mark.sample
async def test_all_on_the_picker_is_in_view_and_can_be_tapped_with_a_sixth_game(size):
    async with playing(size=size) as player:
        for _ in game_names():
            await player.press("right")
            board = player.screen.menu.board
            areas = {target: area for area, target in board.targets}
            assert areas.keys() >= {target for row in player.screen.menu.rows() for target in row}
            assert all(area.width >= 3 and area in board.area for area in areas.values())
            assert all(find(game).title in player.text for game in game_names())


@pytest.mark.sample
async def test_a_game_for_exactly_four_can_be_shared_and_set_up():
    async with playing() as player:
        await choose(player, "parcel")
        await player.click("Share this keyboard")
        await player.press(*"Ann", "enter", *"Bob", "enter")
        assert (await dealt(player))[0] == "Ann Bob bot:normal bot:normal"
        await open_form(player, "parcel")
        await player.click(" Start ")
        assert (await dealt(player))[0] == "Ann Bob bot:normal bot:normal"


async def test_the_rules_show_every_word_of_the_page_in_order():
    async with playing(size=(80, 200)) as player:
        for game in game_names():
            await player.press("question_mark")
            await player.until("Options")
            shown, page = "\n".join(player.lines[1:-1]), manual.page(game).partition("\n")[2]
            page = re.sub(r"\]\(.*?\)|```\w+", "", page)
            assert re.findall(r"\w+", shown) == re.findall(r"\w+", page)
            await player.press("escape", "right")


@pytest.mark.sample
async def test_the_form_fits_at_the_largest_table_and_starts_it():
    async with playing() as player:
        for game in ("durak", "gops"):  # The most options, and the most seats.
            rules = find(game)
            await open_form(player, game)
            await player.press(*["right"] * (rules.sizes[-1] - rules.usual_size()))
            assert all(option.title in player.text for option in rules.declared)
            assert f"│ {rules.sizes[-1]} ◂" in player.text
            await player.click(" Start ")
            assert len((await dealt(player))[0].split()) == rules.sizes[-1]


async def test_the_form_keeps_a_long_name_in_view_and_through_a_resize_and_says_who_starts():
    async with playing() as player:
        await open_form(player, "durak")
        await player.press("down", "down", *"Alexandra Petrovna")
        assert "Petrovna" in player.text
        await turn(player, "Who starts")
        assert "◂Alexandra Pet…▸" in player.text
        await player.pilot.resize_terminal(*PHONE)
        await player.press("up", "right", *["down"] * 3, "right")
        await player.until("◂ normal computer ▸")
        await player.press(*["down"] * 4, "right")
        await player.until("tells the others")
        await player.press("enter")
        seats, options, table = await dealt(player)
        assert seats == "Alexandra Petrovna" + " bot:normal" * 3
        assert options["teams"] and options["first"] == 1 and table._quick_passes


async def test_the_form_explains_refuses_and_keeps_still_under_the_mouse():
    async with playing() as player:
        await open_form(player, "gops")
        await turn(player, "SWOPS")
        await player.until("exchange hands")
        y = next(y for y, line in enumerate(player.lines) if "How many" in line)
        for count in (3, 4):
            await player.click_at(player.lines[y].index("▸"), y)
            await player.until(f"│ {count} ◂")
        await player.press("enter")
        assert "SWOPS is for 2 players only" in player.text and "Rebid" in player.text

        await player.press("escape")
        await open_form(player, "duo")
        await player.press("right", *["down"] * 5, "3", *["up"] * 5, "left", "enter")
        assert (await dealt(player))[1]["first"] == 1


async def test_saves_are_continued_and_discarded_and_damaged_ones_kept(home):
    (home / "games").mkdir(parents=True)
    (home / "games/good.txt").write_text(deal("war", seats=["Ann", "Bob"], seed=1).to_text())
    os.utime(home / "games/good.txt", (0, 0))
    (home / "games/bad.txt").write_text("cardtable 1\ngame [/chess]\n")
    (home / "settings.json").write_text("{")
    async with playing() as player:
        await player.until("defaults")
        await player.until("War: Ann and Bob")
        await player.click("Continue")
        assert (await dealt(player))[0] == "Ann Bob"
        await player.click("Damaged save")
        await player.until("line 2")
        await player.click("to move")
        await player.click("Discard", twice=True)
        assert len(list(home.glob("games/*"))) == 2
        await player.press("enter")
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


async def test_the_history_and_the_standings_work_by_tapping_on_a_phone(home):
    shutil.copytree(Path(__file__).parents[1] / "storage/home-1/finished", home / "finished")
    (home / "finished/20200101-000000-bad.txt").write_text("hello")
    async with playing(size=PHONE) as player:
        await player.click("History")
        await player.click("GOPS · Ann wins")
        await player.click("Share")
        assert player.app.clipboard == "cardtable gops Ann Аня --cards 5 --seed 'kept gops'"
        assert "cardtable gops Ann Аня --cards 5 --seed \\" in player.text
        await player.click("Esc Back")
        await player.click("Replay")
        await player.until("Move 1 of")
        await player.press("escape")
        await player.click("Review")
        await player.until("Review ·")
        await player.press("escape")
        await player.click("Same deal again")
        header = (await dealt(player))[2].match.header
        assert (header.seed, header.used) == ("kept gops", ("same-deal",))
        await player.press("end", "enter")
        await player.until("can't be read")
        await player.press("escape")
        await player.click("Standings")
        await player.until("Ann 2 – 1 Аня")
        assert re.search(r"Durak +2 +0 +0% +1 ▁▃", player.text)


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


@pytest.mark.sample
async def test_every_game_can_be_shared_at_one_keyboard():
    async with playing() as player:
        for game in game_names():
            await choose(player, game)
            assert "Share this keyboard" in player.text
        await player.click("Share this keyboard")
        await player.press(*"Ann", "enter", *"Bob", "enter")
        seats = (await dealt(player))[0].split()
        assert seats[:2] == ["Ann", "Bob"] and len(seats) == find(game).usual_size()
