"""The ranking, and one person's detail."""

import re
import time

from textual.widgets import Digits

from cardtable.engine.refusal import Refusal
from cardtable.storage import files
from cardtable.ui.screens.standings import StandingsPage
from tests.pilot import playing
from tests.storage.test_history import filed


def as_bob(app):
    return StandingsPage.of(app.home.saves, "Bob")


async def test_each_game_has_a_ranking_and_each_person_a_detail(home):
    for number in range(6):
        filed(
            home, f"20260101-12000{number}-durak", places="1 2" if number else "2 1", game="durak"
        )
    filed(home, "20260101-130000-durak", "Cy bot", game="durak")
    filed(home, time.strftime("%Y%m%d-%H%M%S-war", time.gmtime()), "Bob Cy", game="war")
    files.replace(home / "finished/20250101-120000-bad.txt", b"hello")
    async with playing(opening=as_bob) as player:
        await player.until("bad.txt: line 1")
        assert re.search(r"▸ 1  Bob +1 won +1 game", player.text)
        await player.press("right")
        assert re.search(r"1  Ann +1,[34]\d\d +[▁-█]{7} +6 games +83% won", player.text)
        assert "▸ 2  Bob" in player.text and re.search(r"3  Cy +new", player.text)
        assert player.screen.query_one(Digits).value == "1-5"
        await player.click("Ann  ")
        await player.until(lambda: player.screen.query_one(Digits).value == "5-1")
        await player.press("enter")
        await player.until("5 – 1")
        assert "Won  5 of 6" in player.text and "The durak  1 time" in player.text
        await player.press("escape", "tab")
        await player.until(lambda: "Ann" not in player.text)
        assert "Tonight" in player.text and "War" in player.text


async def test_standings_that_cannot_be_read_say_why():
    async def refusing():
        raise Refusal("The standings can't be read")

    async with playing(opening=lambda app: StandingsPage({"All time": refusing})) as player:
        await player.until("The standings can't be read")
        await player.press("enter", "right", "down")
        assert isinstance(player.screen, StandingsPage)


async def test_leaving_just_after_a_move_of_the_cursor_is_no_crash(home):
    filed(home, "20260101-120000-duo")
    async with playing(opening=as_bob) as player:
        await player.until("Ann")
        page = player.screen
        await player.press("up", "escape")
        await player.until(lambda: not page.children)
        page._show_duel()
        assert not player.app.crash
