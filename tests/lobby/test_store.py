"""Nothing is lost: to a wrong clock, a damaged database, a full disk or a deleted game."""

import errno
import os
import sqlite3
from contextlib import closing

import pytest

from cardtable.engine.catalogue import game_names
from cardtable.engine.refusal import Refusal
from cardtable.lobby import database, folders
from cardtable.lobby.invitations import Invitations
from cardtable.lobby.moments import DAY
from cardtable.lobby.players import keyless
from cardtable.lobby.room import Terms
from cardtable.lobby.visitor import Visitor
from cardtable.storage import files, writer
from tests.lobby.night import command, dump, stored_records


def keyless_visitor(night, name):
    visitor = Visitor(night.lobby, keyless(name), "127.0.0.1")
    files.replace(visitor.folder / "settings.json", b"{}")
    return visitor


def kept(night):
    night.lobby.tidy()
    writer.finish()
    names = sorted(person.name for person in night.lobby.people if person.holds_name)
    return len(night.lobby.rooms), names, len(list(night.folder.glob("players/*")))


@pytest.mark.parametrize("first", [-400, 0, 400])
async def test_nothing_goes_until_both_the_clock_and_the_uptime_say_so(dusk, set_clock, first):
    set_clock(first * DAY)
    dusk.restart()
    dusk.seat("Ann", "Bob")
    keyless_visitor(dusk, "Cy")
    for days in (0, 900, -900):
        set_clock(days * DAY)
        dusk.restart()
        assert kept(dusk) == (1, ["Ann", "Bob", "Cy"], 1)
    set_clock(first * DAY)
    dusk.now += 31 * DAY
    assert kept(dusk) == (1, ["Ann", "Bob", "Cy"], 1)
    set_clock((first + 31) * DAY)
    dusk.restart()
    assert kept(dusk) == (0, ["Ann", "Bob"], 0)
    dusk.now += 366 * DAY
    set_clock((first + 366) * DAY)
    assert kept(dusk) == (0, [], 0)
    assert dusk.come("Annie", key="Ann").player.name == "Ann"


async def test_the_folders_of_guests_who_are_in_use_stay(night, set_clock):
    connected, seated, lately, gone = (keyless_visitor(night, name) for name in "ABCD")
    table = seated.open("war", [""], {}, Terms(slow=True)).listing.code
    connected.attend(table)
    for visitor in (seated, gone):
        visitor.leave()
    night.now += 31 * DAY
    set_clock(31 * DAY)
    lately.leave()
    kept(night)
    assert [each.folder.exists() for each in (connected, seated, lately, gone)] == [1, 1, 1, 0]


def test_the_oldest_finished_games_are_pruned_and_never_the_one_just_played(tmp_path):
    for year in (2021, 2020, 2022):
        files.replace(tmp_path / f"finished/{year}0101-000000-war-0.txt", b"")
    folders.forget_old_games(tmp_path, 2)
    assert sorted(path.name[:4] for path in tmp_path.glob("finished/*.txt")) == ["2021", "2022"]
    folders.deliver(tmp_path, "19700101-000000-war-1.txt", 9.0, "", 2)
    assert sorted(path.name[:4] for path in tmp_path.glob("finished/*.txt")) == ["1970", "2022"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "is damaged: it is empty"),
        (lambda data: b"x" * 5000, "is damaged: file is not a database"),
        (lambda data: data[: len(data) // 2], "is damaged: database disk image is malformed"),
        (lambda data: data[:-4096] + bytes(4096), "is damaged: .*[Pp]age"),
        (lambda data: data[:60] + (2).to_bytes(4) + data[64:], "is from a later version"),
    ],
)
async def test_a_bad_database_is_refused_and_never_replaced(night, damage, cause):
    night.stop()
    path = night.folder / "server.db"
    data = damage(path.read_bytes())
    path.write_bytes(data)
    with pytest.raises(Refusal, match=cause):
        night.restart()
    assert path.read_bytes() == data


@pytest.fixture
def full(monkeypatch):
    """While it holds "database", SQLite can't write. While "players", their folders have none."""
    full = set()

    def connected(self, really=database.Database._connected):
        db = really(self)
        db.execute(f"PRAGMA query_only = {'database' in full}")
        return db

    def replace(path, data, really=files.replace):
        if full & set(path.parts):
            raise OSError(errno.ENOSPC, "No space left on device")
        really(path, data)

    monkeypatch.setattr(database.Database, "_connected", connected)
    monkeypatch.setattr(files, "replace", replace)
    return full


async def test_play_goes_on_without_a_disk_and_no_seed_is_given_out_before_it_is_safe(night, full):
    ann, bob = night.seat("Ann", "Bob")
    writer.finish()
    full.add("database")
    await night.finish(ann, bob)
    record = night.match.to_text()
    assert writer.finish() == ann.unsaved != "" and "not being saved" in "".join(night.log)
    assert not list(night.folder.glob("players/*/finished/*"))
    full.clear()
    assert not writer.finish() and not ann.unsaved and stored_records(night.folder) == [record]
    assert [path.read_text() for path in night.folder.glob("players/*/finished/*")] == [record] * 2


@pytest.mark.parametrize("killed", [False, True])
async def test_a_record_that_its_folder_has_no_room_for_is_not_lost(night, full, killed):
    (ann,) = night.seat("Ann", more=["easy"])
    full.add("players")
    await night.finish(ann)
    record = night.match.to_text()
    ann.close(on_purpose=True)
    writer.finish()  # The commit, which only then sends the record on its way.
    assert not night.lobby.rooms and writer.finish() == "no space left on device"
    if killed:
        night.lobby.store.writer._jobs.clear()
    full.clear()
    night.restart()
    assert await night.games_of() == {"Ann": 1}
    assert [path.read_text() for path in night.folder.glob("players/*/finished/*")] == [record]
    assert not night.stop() and not [line for line in dump(night.folder) if 'O "deliv' in line]


async def test_no_key_touches_the_database(night, monkeypatch):
    await night.move(night.seat("Ann", "Bob")[0])
    night.restart()
    writer.finish()
    with closing(sqlite3.connect(night.folder / "server.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        monkeypatch.setattr(database, "opened", None)
        bob = night.come("Bob")
        assert bob.listings()[0].my_move and night.lobby.rooms[night.room.code].table is None
        night.room = night.lobby.rooms[night.room.code]
        await night.move(bob.attend(night.room.code))
        monkeypatch.undo()
    assert not writer.finish() and stored_records(night.folder) == [night.match.to_text()]


async def test_a_room_whose_game_is_not_installed_is_reported_and_left_alone(night, monkeypatch):
    ann, bob = night.seat("Ann", "Bob")
    await night.finish(ann, bob)
    night.stop()
    rows = [line for line in dump(night.folder) if 'INTO "r' in line]
    with monkeypatch.context() as patch:
        others = [game for game in game_names() if game != "gops"]
        patch.setattr("cardtable.lobby.stored.game_names", lambda: others)
        patch.setattr("cardtable.storage.tally.game_names", lambda: others)
        night.restart()
        night.now += 99 * DAY
        night.lobby.tidy()
        assert not night.lobby.rooms and "its game is not installed" in night.log[-1]
        assert await night.games_of() == {} and not night.stop()
        assert command(night.folder, "guests").exit_code == 0
    assert [line for line in dump(night.folder) if 'INTO "r' in line] == rows
    night.restart()
    assert night.room.code in night.lobby.rooms and await night.games_of() == {"Ann": 1, "Bob": 1}


async def test_no_stored_moment_is_ahead_of_the_uptime_after_a_kill(night):
    night.now += 500
    night.seat("Ann", "Bob")
    writer.finish()
    with database.opened(night.folder) as db:
        assert database.last_uptime(db) == 500


@pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root can act for another user"
)
async def test_root_leaves_no_file_of_its_own_in_another_users_folder(night):
    Invitations(night.folder).start("ssh box")
    await night.finish(*night.seat("Ann", "Bob"))
    night.stop()
    for path in (night.folder, *night.folder.rglob("*")):
        os.chown(path, 4321, 4321)
    for words in ("status", "stats --server", "guests --link Ann", "guests --remove Bob"):
        assert command(night.folder, *words.split()).exit_code == 0
        assert {path.stat().st_uid for path in night.folder.rglob("*")} == {4321}


async def test_a_command_leaves_the_journal_that_the_server_holds_open(night):
    night.come("Ann")
    writer.finish()
    journal = night.folder / "server.db-journal"
    assert journal.exists()
    assert "PRIVATE" in command(night.folder, "guests", "--link", "Ann").output
    assert journal.exists()
