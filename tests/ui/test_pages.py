"""The picker, names, the set-up form, saved games, history, standings and settings."""

import os
import re
import shutil
import time
from datetime import date
from pathlib import Path

import pytest

from cardtable import deal, games, manual
from cardtable.engine.catalogue import entries, entry_of, find, game_names
from cardtable.engine.seats import Seat, read_seat
from cardtable.storage.home import Home
from cardtable.storage.saves import Saves
from cardtable.storage.setup import Setup, recall
from cardtable.table.replay import Replay
from cardtable.ui.app import CardTable
from cardtable.ui.messages import AnotherGame
from cardtable.ui.screens.picker import Picker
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


async def test_enter_starts_a_game_and_the_name_is_asked_only_once():
    async with playing() as player:
        await player.press("enter", *"[b]Ann", "enter")
        assert (await dealt(player))[0] == "[b]Ann bot:normal"
    async with playing() as player:
        await player.press("right", "enter")
        assert player.screen.rules.title == "GOPS"
        assert (await dealt(player))[0] == "[b]Ann bot:normal"
        await player.click("Play the computer")
        await dealt(player)
        await player.press("right")
        assert player.screen.game == "duo"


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
        await player.press("enter")
        assert (await dealt(player))[0] == "Аня Ann"
        await player.click("Аня and Ann")
        await player.press(*"Di", "enter", "enter")
        assert (await dealt(player))[0] == "Di Ann"

        await player.click("For a small child")
        await player.press("enter")
        player.screen.post_message(AnotherGame((Seat("Ed"), Seat("Flo"))))
        await player.until("Choose a game")
        await player.press("left", "enter")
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
        await player.press("enter")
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
        await player.press("enter")
        seats, options, _ = await dealt(player)
        assert (seats, options["ranks"]) == ("You bot:easy", 3)
        await player.press("down", "left")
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


async def test_a_child_plays_the_computer_or_a_parent_and_the_arrows_then_choose_a_game():
    async with playing() as player:
        await choose(player, "memory")
        await player.press("up", "up", "up", "enter", "enter")
        seats, options, _ = await dealt(player)
        assert seats == "You bot:easy" and options["ranks"] == 3
        await player.press("left")
        assert player.screen.game == "duo"
        await player.click("For a small child")
        await player.click("A parent")
        seats, _, table = await dealt(player)
        assert seats == "Child Parent" and table.open_hands
        player.screen.another_game(table.match.header.seats)
        assert "Child" not in player.text


async def test_the_cursor_starts_on_continue_and_the_arrows_still_choose_a_game(monkeypatch):
    async with playing() as player:
        await player.press("left", "enter", "enter", "enter", "escape")  # One flip at War.
        await player.until("▸ Continue ◂")
    read = Saves.latest
    monkeypatch.setattr(Saves, "latest", lambda saves: time.sleep(0.1) or read(saves))
    async with playing() as player:
        await player.press("enter")  # Before the saves have been read.
        assert (await dealt(player))[2].match.played
        await player.press("left")
        assert "▸ Memory ◂" in player.text and "▸ Continue ◂" not in player.text


async def test_a_level_is_suggested_and_never_chosen_and_a_solved_puzzle_is_ticked(home):
    (home / "finished").mkdir(parents=True)
    lost = next(
        match
        for seed in range(99)
        if (match := play_at_random(deal("gops", seats=["Ann", "bot"], seed=seed), seed))
        and match.outcome.places == (2, 1)
    )
    for day in range(10, 16):
        (home / f"finished/202001{day}-000000-gops-0.txt").write_text(lost.to_text())
    (home / "settings.json").write_text('{"name": "Ann", "last game": "gops"}')
    (home / "puzzles.txt").write_text(f"{date.today()}\n")
    async with playing() as player:
        await player.until("even match: ")
        assert re.search(r"4 normal +▸ even match: [123]", player.text)
        assert "Daily puzzle ✓" in player.text
        await player.press("down", "right", "right", "enter")
        assert (await dealt(player))[0] == "Ann bot:6"
        await open_form(player, "gops")
        await player.press("down", "down", "down")
        assert "level 6 computer" in player.text and "An even match for you is" in player.text


def test_a_set_up_is_stored_in_terms_that_the_last_release_knows(home):
    settings = Home(home).settings
    seats = tuple(map(read_seat, ["Ann", "bot:5", "bot:2", "bot:7"]))
    setup = Setup("durak", seats, {"rules": "podkidnoy", "pack": 52, "neighbours": True}, level="5")
    setup.remember(settings)
    stored = settings.get("setup durak")
    assert [seat.get("level") for seat in stored["seats"]] == [None, "normal", "easy", "expert"]
    assert stored["level"] == "normal"
    assert stored["options"] | stored["later options"] == {"rules": "podkidnoy", "pack": 52}
    assert recall(settings, find("durak"), "You") == setup
    stored["seats"][1]["level"] = "easy"  # By hand, or by that release.
    assert recall(settings, find("durak"), "You").seats[1].level == "easy"


async def test_play_with_friends_is_offered_only_by_an_app_that_can_host(monkeypatch):
    asked = []
    monkeypatch.setattr(
        CardTable, "on_play_with_friends", lambda app, wish: asked.append(wish.game), raising=False
    )
    async with playing() as player:
        assert "friends" not in player.text
        await player.app.push_screen(Picker(can_host=True))
        await player.press("right")
        await player.click("Play with friends")
        assert asked == ["gops"]


@pytest.fixture
def games_folder(tmp_path, monkeypatch):
    """Gives a function that lays the catalogue out with these games, and these copies of Duo."""

    def lay_out(kept, copies=()):
        for game in kept:
            (tmp_path / game).symlink_to(entry_of(game).folder)
        for place, title in enumerate(copies, 10):
            copy = shutil.copytree(entry_of("duo").folder, tmp_path / title.lower())
            entry = (copy / "__init__.py").read_text().replace('"Duo"', repr(title))
            (copy / "__init__.py").write_text(re.sub(r"place=\d+", f"place={place}", entry))
        monkeypatch.setattr(games, "__path__", [str(tmp_path)])
        entries.cache_clear()

    yield lay_out
    entries.cache_clear()


async def test_all_on_the_picker_is_in_view_and_can_be_tapped_with_eight_games(games_folder):
    games_folder(game_names(), ["Patience", "Snap", "Cribbage"])
    async with playing(opening=lambda app: Picker(can_host=True)) as player:
        menu = player.screen.menu
        for size in (PHONE, (46, 32), (46, 48), (80, 24), (140, 45)):
            await player.pilot.resize_terminal(*size)
            in_reach = set()
            for _ in game_names():
                await player.press("right")
                areas = {target: area for area, target in menu.board.targets}
                assert areas.keys() >= {target for row in menu.rows() for target in row}
                assert all(area.width >= 3 and area in menu.board.area for area in areas.values())
                assert re.search(f"▸ ?{find(menu.game).title} ?◂", player.text)
                if size == (46, 48):
                    assert all(area.height >= 3 for area in areas.values())
                in_reach |= areas.keys() - {menu.game}
            assert in_reach >= set(game_names())


async def test_the_picker_does_without_a_game_whose_folder_is_gone(games_folder, home):
    shutil.copytree(Path(__file__).parents[1] / "storage/home-1", home)
    Home(home).settings.put("last game", "durak")
    flush()
    games_folder(["gops", "war"])
    async with playing() as player:
        await player.until("GOPS: Ann")
        assert "uzzle" not in player.text and "Durak" not in player.text
        for key, words in (("g", "A damaged save"), ("h", "A damaged record")):
            await player.press(key)
            await player.until(words)
            await player.press("escape")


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
        assert "◂Alexandra Petro…▸" in player.text
        await player.pilot.resize_terminal(*PHONE)
        await player.press("up", "right", *["down"] * 3, "right")
        await player.until("◂normal computer ▸")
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
        assert "cardtable gops Ann Аня --cards 5 --seed    \\" in player.lines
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
        await player.until(lambda: re.search(r"Ann .* games", player.text))


async def test_a_replay_shows_hands_only_of_a_finished_game():
    for moves, shown in ((3, False), (1000, True)):
        match = play_at_random(deal("durak", seed="told"), 1, moves)
        async with playing(opening=lambda app, match=match: app.replay(Replay(match))) as player:
            hands = [card for seat in (0, 1) for card in match.sight_at(0, seat).view.hand]
            assert {card.face in player.text for card in hands} == {shown}
            assert "told" not in player.text


async def test_settings_show_at_once_and_are_remembered():
    async with playing() as player:
        felt = player.cells[-2][0][1].bgcolor
        await player.press("o")
        await player.until("two-colour")
        await player.press("right", "down", "right")
        await player.until(lambda: player.cells[-2][0][1].bgcolor != felt)
        midnight = player.cells[-2][0][1].bgcolor
        await player.press("escape")
        assert player.cells[-2][0][1].bgcolor == midnight
    async with playing() as player:
        assert player.cells[-2][0][1].bgcolor == midnight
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
