"""Saved games on disk."""

import errno
import os
import stat
from types import SimpleNamespace

import pytest

from cardtable import deal, load
from cardtable.storage import files
from cardtable.storage.history import History
from cardtable.storage.home import Home, data_folder
from cardtable.storage.saves import Save, read
from cardtable.storage.writer import finish
from cardtable.table.replay import Replay
from tests.decks import play, play_at_random
from tests.pilot import flush


def moved(match, save, moves=1, seed=1):
    play_at_random(match, seed, moves)
    save(match)
    flush()
    return match


def full(descriptor):
    raise OSError(errno.ENOSPC, "No space left on device")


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
        (b"cardtable 4\n", "newer version"),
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


def test_a_game_that_ends_on_a_full_disk_is_filed_once_there_is_room(home, monkeypatch):
    store = Home(home)
    match = moved(deal("gops", seed=1), save := Save(store.saves))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        moved(match, save, 10_000)
    assert store.writer.trouble and not texts(home / "finished")
    finish()
    assert not store.writer.trouble and texts(home / "finished") == [match.to_text()]
    assert not os.listdir(home / "games")


@pytest.mark.parametrize("folder", ["games", "finished"])
def test_a_folder_that_cannot_be_read_is_not_taken_for_empty(folder, home):
    files.replace(home / folder, b"not a folder")
    saves = Home(home).saves
    told = [saved.damage for saved in saves.unfinished()] + History(saves).damage()
    assert told == [f"{home / folder}: not a directory"]


@pytest.mark.parametrize("moved_to", ["", "~/cards"])
def test_with_no_home_the_way_out_is_named(moved_to, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("CARDTABLE_HOME", moved_to)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    with pytest.raises(ValueError, match="CARDTABLE_HOME"):
        data_folder()


def test_an_unfinished_game_prints_no_sealed_bid_and_no_seed():
    match = play(deal("gops", 4, seed="told"), "1 bid 5S, 2 bid 6C, 3 bid 7H, 4 bid 9S, 1 bid 9S")
    lines = list(Replay(load(match.to_text())).lines())
    assert lines[4:] == ["   4. Player 4: bid 9S", "   5. Player 1: bid (sealed)", "Unfinished."]
    assert "told" not in "".join(lines)


def test_a_copy_that_was_not_there_for_a_hint_is_marked_with_it(home):
    moved(deal("gops", seed=1), Save(Home(home).saves))
    (path,) = (home / "games").iterdir()
    (peeked, save_peeked), (other, save_other) = (Home(home).saves.resume(path) for _ in range(2))
    peeked.note_help("hints")
    moved(peeked, save_peeked, 0)
    moved(other, save_other, 10_000)
    assert load(texts(home / "finished")[0]).header.used == ("hints",)


def test_a_record_has_the_marks_of_its_copies(home, tmp_path):
    sent = tmp_path / "sent.txt"
    sent.write_text(play_at_random(deal("duo", seed=1), 1, 2).to_text())
    match, save = Home(home).saves.resume(sent)
    match.note_open_hands()
    moved(match, save, 0)
    files.replace(home / "games/a.txt", sent.read_bytes())
    for unmarked in (sent, home / "games/a.txt"):
        assert Home(home).saves.resume(unmarked)[0].header.used == ("open-hands",)


def test_on_macos_games_are_found_where_an_older_library_put_them(tmp_path, monkeypatch):
    monkeypatch.delenv("CARDTABLE_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    new = tmp_path / "xdg/cardtable"
    old = tmp_path / "Library/Application Support/cardtable"
    monkeypatch.setattr("platformdirs.user_data_dir", lambda *_, **__: str(new))
    monkeypatch.setattr("cardtable.storage.home.sys", SimpleNamespace(platform="darwin"))
    assert data_folder() == new
    old.mkdir(parents=True)
    assert data_folder() == old
    new.mkdir(parents=True)
    assert data_folder() == new


def test_each_new_name_is_followed_by_a_sync_of_its_folder(home, monkeypatch):
    files.make_folder(home / "games")
    files.make_folder(home / "finished")
    synced = []

    def fsync(descriptor):
        for folder in (home / "games", home / "finished"):
            if os.path.samestat(os.fstat(descriptor), folder.stat()):
                synced.append((folder.name, len(texts(folder))))

    monkeypatch.setattr(os, "fsync", fsync)
    moved(deal("gops", seed=1), Save(Home(home).saves), 10_000)
    assert synced == [("games", 1), ("finished", 1), ("games", 0)]
