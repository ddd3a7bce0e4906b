"""Saves, settings and stats on disk."""

import errno
import os
import stat

import pytest

from cardtable import deal, load
from cardtable.games import find
from cardtable.storage import files
from cardtable.storage.home import Home
from cardtable.storage.saves import Save, read
from cardtable.storage.setup import recall
from cardtable.storage.standings import gather
from cardtable.table.replay import Replay
from tests.decks import play, play_at_random
from tests.pilot import flush


def moved(match, save, moves=1, seed=1):
    play_at_random(match, seed, moves)
    save(match)
    flush()
    return match


def texts(folder):
    return sorted(path.read_text() for path in folder.glob("*.txt"))


def test_a_save_is_the_record_and_private(home):
    save, match = Save(Home(home).saves), deal("durak", seed=1)
    save(match)
    flush()
    assert not home.exists()
    moved(match, save, 3)
    assert texts(home / "games") == [match.to_text()]
    assert {stat.S_IMODE(p.stat().st_mode) for p in (home, *home.rglob("*"))} == {0o700, 0o600}
    moved(match, save, 10_000)
    assert texts(home / "finished") == [match.to_text()] and not os.listdir(home / "games")


def test_two_copies_of_one_game_part_ways(home):
    moved(deal("gops", seed=1), Save(Home(home).saves))
    (path,) = (home / "games").iterdir()
    copies = [Home(home).saves.resume(path) for _ in range(2)]
    for _ in range(3):
        for seed, (match, save) in enumerate(copies):
            moved(match, save, 2, seed)
    assert texts(home / "games") == sorted(match.to_text() for match, _ in copies)


def test_a_kill_in_the_middle_of_a_write_costs_only_that_move(home):
    match = moved(deal("duo", seed=1), Save(Home(home).saves), 4)
    (path,) = (home / "games").iterdir()
    draft = path.with_name(path.name + ".new")
    draft.write_text(match.to_text()[:30])
    again, save = Home(home).saves.resume(path)
    assert again.played == match.played
    moved(again, save)
    assert os.listdir(home / "games") == [path.name] and path.read_text() == again.to_text()


def test_a_finished_game_left_among_the_unfinished_is_filed(home):
    files.replace(home / "games/a.txt", play_at_random(deal("duo", seed=1), 1).to_text().encode())
    assert not list(Home(home).saves.unfinished()) and len(texts(home / "finished")) == 1


def test_a_record_from_elsewhere_is_never_changed_or_counted_twice(home, tmp_path):
    for moves, folder, kept in ((2, "games", 1), (10_000, "finished", 0)):
        sent = tmp_path / "sent.txt"
        sent.write_text(text := play_at_random(deal("duo", seed=1), 1, moves).to_text())
        moved(*Home(home).saves.resume(sent))
        assert sent.read_text() == text and len(texts(home / folder)) == kept


def test_a_full_disk_is_told_once_keeps_the_last_save_and_is_got_over(home, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    store, told = Home(home), []
    store.tell, save = told.append, Save(store.saves)
    match = moved(deal("gops", seed=1), save)
    before = match.to_text()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        moved(moved(match, save), save)
    assert len(told) == 1 and "no space left" in told[0]
    assert len(os.listdir(home / "games")) == 1 and texts(home / "games") == [before]
    moved(match, save)
    assert texts(home / "games") == [match.to_text()]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (
            b"cardtable 1\ngame war\nseat A\nseat B\nseed 1\n\n1 flop",
            "line 7: 'flop' is not a move",
        ),
        (b"cardtable 3\n", "newer version"),
        (b"x" * 1_000_001, "over 1 MB"),
        (None, "no such file"),
    ],
    ids=["move", "newer", "large", "missing"],
)
def test_a_bad_file_is_named_with_the_reason(data, reason, tmp_path):
    path = tmp_path / "bad.txt"
    if data:
        path.write_bytes(data)
    with pytest.raises(ValueError, match=f"bad.txt: .*{reason}"):
        read(path)


@pytest.mark.parametrize(
    "data",
    [b"{", b"[]", b'{"theme": "pink"}', b'{"format": 2}', b"\xff\x00", b"[" * 9999],
    ids=range(6),
)
def test_damaged_settings_are_reported_and_kept(data, home):
    files.replace(home / "settings.json", data)
    settings = Home(home).settings
    assert "settings.json" in settings.damage and settings.choice("theme") == "felt"
    settings.put("speed", "fast")
    flush()
    assert [path.read_bytes() for path in home.glob("*unread*")] == [data]
    assert Home(home).settings.choice("speed") == "fast"


def test_settings_of_format_1_load_for_ever_even_from_notepad(home):
    text = """{"format": 1, "theme": "Light", "deck": "four-colour", "speed": "slow",
    "symbols": "ascii", "setup gops": {"seats": [{"name": "bot"}, {"level": "expert"}],
    "options": {"psych": true, "rounds": 3}, "open-hands": true, "hints": null},
    "setup duo": {"seats": 3}}"""
    files.replace(home / "settings.json", text.replace("\n", "\r\n").encode("utf-16"))
    settings = Home(home).settings
    assert [settings.choice(key) for key in ("theme", "speed")] == ["light", "slow"]
    setup = recall(settings, find("gops"), "Ann")
    assert setup[1:] == ((("bot", ""), ("", "expert")), {"psych": True, "rounds": 3}, True, None)
    assert recall(settings, find("duo"), "Ann").seats[0].name == "Ann"


def test_two_copies_keep_each_others_settings(home):
    one, other = Home(home).settings, Home(home).settings
    one.put("speed", "fast")
    other.put("theme", "light")
    flush()
    assert [Home(home).settings.choice(key) for key in ("speed", "theme")] == ["fast", "light"]


def test_stats_count_streaks_and_keep_helped_games_apart(home):
    bids = {
        "win": "1 bid 2S, 2 bid AC, 1 bid AS, 2 bid 2C",
        "draw": "1 bid AS, 2 bid AC, 1 bid 2S, 2 bid 2C",
    }
    bids["loss"] = "1 bid AS, 2 bid 2C, 1 bid 2S, 2 bid AC"
    for day, result in enumerate(["win", "win", "loss", "draw", "win", "win"], 1):
        match = play(deal("gops", seats=["Ann", "bot:easy"], cards=2, deck="2D AD"), bids[result])
        match.header = match.header._replace(began=f"2026-01-0{day}T00:00:00Z")
        if day == 6:
            match.note_help("undo")
        text = match.to_text().replace("places 1 1\n", "")
        files.replace(home / f"finished/{9 - day}.txt", text.encode())
    files.replace(home / "finished/bad.txt", b"hello")
    sheets, damaged = gather(Home(home).saves)
    assert [sheet.rows for sheet in sheets] == [
        [("Ann", "GOPS", 5, 3, 1, 1, 1, 2)],
        [("Ann", "Computer (easy)", "GOPS", 5, 3, 1, 1, 1, 2)],
        [("Ann", "GOPS", 1, 1, 0, 0, 1, 1)],
        [("Ann", "Computer (easy)", "GOPS", 1, 1, 0, 0, 1, 1)],
    ]
    assert len(damaged) == 1 and "bad.txt: line 1" in damaged[0]


def test_a_game_against_several_alike_computers_counts_once(home):
    match = deal("gops", seats=["Ann", "bot", "bot"], cards=2, deck="2D AD")
    play(match, "1 bid 2S, 2 bid AC, 3 bid AH, 1 bid AS, 2 bid 2C, 3 bid 2H")
    files.replace(home / "finished/one.txt", match.to_text().encode())
    rivals = gather(Home(home).saves)[0][1]
    assert rivals.rows == [("Ann", "Computer (normal)", "GOPS", 1, 1, 0, 0, 1, 1)]


def test_an_unfinished_game_prints_no_sealed_bid_and_no_seed():
    match = play(deal("gops", 4, seed="told"), "1 bid 5S, 2 bid 6C, 3 bid 7H, 4 bid 9S, 1 bid 9S")
    lines = list(Replay(load(match.to_text())).lines())
    assert lines[4:] == ["   4. Player 4: bid 9S", "   5. Player 1: bid (sealed)", "Unfinished."]
    assert "told" not in "".join(lines)
