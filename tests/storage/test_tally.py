"""Counting games: the lines, the rivals, the ratings, and the stored tally."""

import json

import pytest
from click.testing import CliRunner

from cardtable import bots, deal, load
from cardtable.cli.commands import cardtable
from cardtable.engine.catalogue import find
from cardtable.engine.record import Header
from cardtable.engine.seats import read_seat
from cardtable.engine.sight import Outcome
from cardtable.storage import history
from cardtable.storage.home import Home
from cardtable.storage.progress import rating_change, rating_line, suggested_levels, tally_of
from cardtable.storage.standings import Who, count_game, evening
from cardtable.storage.tally import Tally
from cardtable.table.table import Table
from tests.storage.test_history import filed

TEAMS = ((0, 2), (1, 3))


def game(seats, places, name="durak", teams=None, **header):
    outcome = Outcome(tuple(map(int, places)), None, "", teams, find(name).loser)
    seated = tuple(map(read_seat, seats.split()))
    return count_game(Header(name, seated, {}, "", **header), outcome)


def moved(*games):
    """Which way each person's rating went: 1, -1, or 0 if it was left alone."""
    players = Tally(games).players[games[0].game]
    points = {key: player.rating.points for key, player in players.items()}
    return [(each > 1200) - (each < 1200) for each in points.values()]


def test_second_is_not_the_durak_and_a_draw_is_not_a_win_with_a_partner():
    games = [
        game("Ann Bob bot bot", "2413"),
        game("bob ann", "11"),
        game("Ann Cy Bob bot", "1313", teams=TEAMS),
        game("Ann Bob", "12", used=("undo",)),
        game("Ann Bob", "12", stood_in=(1,)),
    ]
    tally = Tally(games)
    lines = sorted((tally.name(h.key), h.title, n.plot(), n.loser) for h, n in tally.lines.items())
    assert lines == [
        ("Ann", "Durak", "▃▅▇", 0),
        ("Ann", "Durak, aided", "▇▇", 0),
        ("Bob", "Durak", "▁▅▇", 1),
        ("Bob", "Durak, aided", "▁▁", 2),
        ("Cy", "Durak", "▁", 1),
    ]
    assert [(tally.name(key), *duels) for key, duels in tally.rivals("durak", "bob")] == [
        ("Ann", 0, 1, 1),
        ("Cy", 1, 0, 0),
        ("Computer (normal)", 1, 0, 1),
    ]
    assert evening(games).score() == ["Ann 3", "Bob 1", "Computer 1", "drawn 1"]
    assert evening([game("Ann bot bot bot", "1313", teams=TEAMS)]).score() == [
        "Ann 1",
        "Computer 0",
    ]


def test_a_person_is_their_key_and_a_game_against_oneself_counts_for_neither():
    eve, ann = Who("e", "Eve"), Who("a", "Ann")
    games = [
        game("A B", "12")._replace(seats=(eve, ann)),
        game("A B C", "123")._replace(seats=(ann, Who("e", "Evie"), ann)),
    ]
    tally = Tally(games)
    assert [(tally.name(key), p.games) for key, p in tally.ranking("durak")] == [
        ("Evie", 2),
        ("Ann", 1),
    ]
    assert tally.rivals("durak", "e") == [("a", (1, 0, 0))]


@pytest.mark.parametrize(
    ("played", "ways"),
    [
        (game("Ann Bob", "12"), [1, -1]),
        (game("Ann bot:expert", "11"), [1]),
        (game("Ann bot:easy", "11"), [-1]),
        (game("Ann Bob Cy Dee", "1313", teams=TEAMS), [1, -1, 1, -1]),
        (game("Ann Bob", "12", "war"), [0, 0]),
        (game("Ann", "1", "memory"), [0]),
        (game("Ann Bob", "12", used=("hints",)), [0, 0]),
        (game("Ann Bob", "12", used=("open-hands",)), [0, 0]),
        (game("Ann Bob", "12", deck=()), [0, 0]),
        (game("Ann Bob", "12", stood_in=(1,)), [1, 0]),
        (game("Ann Bob", "21", stood_in=(1,), resigned=(1,)), [1, -1]),
        (game("Ann Bob", "21", stood_in=(0, 1), resigned=(1, 0)), [1, -1]),
        (game("Ann Bob Cy Dee", "1313", teams=TEAMS, resigned=(2,)), [1, -1, -1, -1]),
    ],
)
def test_whose_rating_a_game_moves(played, ways):
    assert moved(played) == ways


def test_whoever_resigns_is_last_in_the_record_and_in_every_count():
    table = Table(deal("gops", seats=["Ann", "Bob"], seed=1))
    table.resign(1)
    assert table.match.to_text().startswith("cardtable 3\n")
    header = load(table.match.to_text()).header._replace(stood_in=(1,))
    counted = count_game(header, Outcome((2, 1), None, ""))
    assert Tally([counted]).rivals("gops", "ann") == [("bob", (1, 0, 0))]
    assert evening([counted]).score() == ["Ann 1", "Bob 0"]


def test_even_results_against_a_level_settle_on_its_rating_and_suggest_it(home):
    saves = Home(home).saves
    assert suggested_levels(saves, "Ann") == {}
    for number in range(60):
        places = "1 2" if number % 2 else "2 1"
        filed(home, f"20260101-1200{number:02}-durak", "Ann bot:6", places, "durak")
    assert suggested_levels(saves, "ANN") == {"durak": "6"}
    assert abs(tally_of(saves).players["durak"]["ann"].points - bots.rating("durak", "6")) < 25


def test_someone_with_few_games_is_new_and_is_ranked_after_the_others(home):
    for number in range(5):
        filed(home, f"20260101-12000{number}-duo", "Ann bot", "2 1")
    filed(home, "20260101-130000-duo", "Bob bot", "1 2")
    filed(home, "20260101-140000-duo", "Ann bot", "1 2", more="used undo\n")
    people = json.loads(CliRunner().invoke(cardtable, "stats --json").output)["people"]
    (ann, ann_aided, bob) = (line["rating"] for line in people)
    assert ann < 1200 and ann_aided is None and bob is None
    assert [key for key, _ in tally_of(Home(home).saves).ranking("duo")] == ["ann", "bob"]


async def test_the_results_line_is_about_the_game_just_played(home, monkeypatch):
    played = game("Ann Bob", "12")
    points = round(Tally([played]).players["durak"]["ann"].rating.points)
    gain = points - 1200
    assert rating_line(Tally([played]), played, [0]) == f"Rating {points:,} (+{gain})"
    assert rating_line(Tally([played]), played, [0, 1]).endswith(f"Bob {1200 - gain:,} (-{gain})")
    filed(home, "20260101-120000-durak", game="durak")
    header = deal("durak", seats=["Ann", "Bob"]).header
    saves = Home(home).saves
    assert await rating_change(saves, header, played.outcome, [0])
    assert not await rating_change(saves, header._replace(used=("undo",)), played.outcome, [0])
    monkeypatch.setattr(type(saves.writer), "trouble", "no space left on device")
    assert not await rating_change(saves, header, played.outcome, [0])


def test_the_stored_tally_saves_reading_and_is_rebuilt_whenever_it_differs(home, monkeypatch):
    opened = []
    contents = history._contents
    monkeypatch.setattr(history, "_contents", lambda file: opened.append(1) or contents(file))
    stored = home / "standings.json"

    def records_read():
        opened.clear()
        tally = tally_of(Home(home).saves)
        read = len(opened)
        kept = stored.read_bytes()
        stored.unlink()
        assert tally.to_json() == tally_of(Home(home).saves).to_json()
        stored.write_bytes(kept)
        return read

    for number in range(3):
        filed(home, f"20260101-12000{number}-duo", "Ann Bob bot", "1 2 3")
    assert [records_read(), records_read()] == [3, 0]
    filed(home, "20260102-120000-duo")
    assert records_read() == 1
    filed(home, "20260101-120001-duo", "Ann Robert", "2 1")
    assert records_read() == 4
    (home / "finished/20260101-120000-duo.txt").unlink()
    assert records_read() == 3
    stored.write_text(stored.read_text().replace("Robert", "Rupert"))
    assert records_read() == 3
    stored.write_text("[")
    assert records_read() == 3
    monkeypatch.setattr("cardtable.storage.tally._FORMAT", 0)
    assert records_read() == 3


def test_no_rating_falls_below_the_floor():
    tally = Tally([game("Ann bot:easy", "21", "memory")] * 30)
    assert tally.players["memory"]["ann"].points == 100
