"""Nothing is lost: old formats, damaged files and a full disk."""

import errno
import json
import shutil
import threading
from pathlib import Path

import pytest

from cardtable.engine.refusal import Refusal
from cardtable.lobby.players import guest
from cardtable.lobby.visitor import Visitor
from cardtable.server.ssh.host_keys import host_keys
from cardtable.storage import files, writer
from cardtable.storage.home import Home

RELEASED = Path(__file__).with_name("server-1")
"""Made by commit 2871627. Its host key has never been a real server's."""


async def test_what_the_first_release_stored_opens_with_its_seats(night):
    shutil.copytree(RELEASED, night.folder)
    for _ in ("as released", "as written again"):
        night.restart()
        ann, bob = night.come("Ann"), night.come("Bob")
        cy = Visitor(night.lobby, guest("Cy"), "127.0.0.1")
        cy.enter("BCDF-GHJK-MNPQ")
        seats = [{each.code: each.mine for each in who.listings()} for who in (ann, bob, cy)]
        assert seats == [
            {"BBBBB": 0, "CCCCC": 0, "DDDDD": 0, "FFFFF": 1},
            {"CCCCC": 1, "DDDDD": None, "FFFFF": 0},
            {"BBBBB": 1, "CCCCC": None, "DDDDD": 2},
        ]
        waiting, gops, duo, ended = (ann.attend(letter * 5) for letter in "BCDF")
        assert waiting.listing.free == 1 and "podkidnoy" in waiting.listing.details
        assert gops.access().step == 3 and gops.access().may_hint and not gops.meanwhile
        assert [each.state.name for each in duo.listing.seats][1:] == ["GIVEN_UP", "STOOD_IN"]
        assert gops.score.score()[-1] == ended.score.score()[-1] == "drawn 1"
    writer.finish()
    home = Home(ann.folder)
    assert home.settings.choice("theme") == "midnight" and len(list(home.saves.unfinished())) == 1
    assert len(list(home.saves.finished.iterdir())) == 2
    assert not [line for line in night.log if "Skipped" in line]
    fingerprint = host_keys(night.folder)[0].get_fingerprint()
    assert fingerprint == "SHA256:g8HbNz3LEmNdiV5WW6odmKq9KfMKinelarJbB6MgTdk"


def damaged(data):
    """The same, with each value in turn replaced by each of several wrong ones."""
    yield from (10**400, None, "../x", [[]])
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        for wrong in damaged(data[key]):
            copy = data.copy()
            copy[key] = wrong
            yield copy


@pytest.mark.parametrize("released", [True, False])
async def test_no_damage_to_a_table_stops_the_server_or_costs_a_file(night, released, monkeypatch):
    ann, bob = night.seat("Ann", "Bob")
    await night.finish(ann, bob)
    ann.talk.say("again")
    for each in (ann, bob):
        each.access().rematch()
    writer.finish()
    (path,) = night.folder.glob("tables/*")
    variants = list(
        damaged(json.loads((RELEASED / "tables/CCCCC.json" if released else path).read_text()))
    )
    monkeypatch.setattr(files, "replace", lambda *given: None)
    for data in variants:
        path.write_text(json.dumps(data))
        night.restart()
        ann = night.come("Ann")
        try:
            attendance = ann.attend(path.stem)
        except Refusal:
            assert "Skipped" in night.log[-1]
        else:
            assert len(attendance.listing.seats) == 2 and len(attendance.score.wins) <= 2
            assert "../x" not in [place.player for place in night.lobby.rooms[path.stem].seating]
        night.lobby.tidy()
    assert path.exists() and len(variants) > 100


@pytest.mark.parametrize("used", ["9" * 400, "NaN", "-Infinity", "1e999", '"x"', "-5"])
async def test_a_table_whose_date_makes_no_sense_is_kept(night, used):
    (night.folder / "tables").mkdir(parents=True)
    text = (RELEASED / "tables/CCCCC.json").read_text().replace("1798194565.9061186", used)
    (night.folder / "tables/CCCCC.json").write_text(text)
    night.restart()
    night.lobby.tidy()
    assert night.come("Bob").attend("CCCCC").access().step == 3


async def test_files_that_cannot_be_read_are_reported_and_never_written_over(night, monkeypatch):
    (night.folder / "tables/CCCCC.json").mkdir(parents=True)
    kept = {"tables/BBBBB.json": '{"format": 3}', "people.json": "[", "results.jsonl": '["cut'}
    for name, text in kept.items():
        (night.folder / name).write_text(text)
    night.restart()
    assert [line.split(": ")[1][:18] for line in night.log] == [
        "it is damaged. Nam",
        "it is from a newer",
        "it is damaged",
    ]
    letters = iter("BCD")
    monkeypatch.setattr("cardtable.lobby.codes.new_code", lambda length: next(letters) * length)
    await night.finish(*night.seat("Ann", "Bob"))
    assert night.room.code == "DDDDD" and len(night.come("Cy").standings(tonight=True).people) == 2
    assert all((night.folder / name).read_text().startswith(text) for name, text in kept.items())


@pytest.fixture
def disk(monkeypatch):
    """Lists what is written. Paths that hold one of the words in `full` fail."""

    class Disk:
        full, written = set(), []

    def replace(path, data, write=files.replace):
        if Disk.full & set(path.parts):
            raise OSError(errno.ENOSPC, "No space left on device")
        Disk.written.append((path.parent.name, data))
        write(path, data)

    monkeypatch.setattr(files, "replace", replace)
    return Disk


async def test_a_games_last_write_is_never_skipped_and_precedes_its_records(night, disk):
    ann, bob = night.seat("Ann", "Bob")
    busy = threading.Event()
    files.DISK.submit(busy.wait, 20)
    await night.finish(ann, bob)
    for each in (ann, bob):
        each.access().rematch()
    busy.set()
    writer.finish()
    first = [folder for folder, _ in disk.written].index("finished")
    assert json.loads(disk.written[first - 1][1])["record"].encode() == disk.written[first][1]


@pytest.mark.parametrize("killed", [False, True])
async def test_a_game_that_ends_on_a_full_disk_is_not_lost(night, disk, killed):
    (ann,) = night.seat("Ann", more=["easy"])
    disk.full.add("players")
    await night.finish(ann)
    record = night.match.to_text()
    ann.close(on_purpose=True)
    assert not night.lobby.rooms and writer.finish() == ann.unsaved == "no space left on device"
    assert list(night.folder.glob("tables/*")) and "not being saved" in "".join(night.log)
    if killed:
        night.lobby.store.writer._jobs.clear()
    disk.full.clear()
    night.restart()
    night.lobby.tidy()
    assert not writer.finish() and len(list(night.folder.glob("tables/*"))) == killed
    assert [path.read_text() for path in night.folder.glob("players/*/finished/*")] == [record]
    assert [row.games for row in night.come("Ann").standings(tonight=False).people] == [1]


async def test_a_stored_game_is_not_replayed_until_someone_comes_to_it(night):
    await night.move(night.seat("Ann", "Bob")[0])
    record, code = night.match.to_text(), night.room.code
    night.restart()
    bob = night.come("Bob")
    assert bob.listings()[0].my_move and night.lobby.rooms[code].table is None
    bob.attend(code)
    assert night.lobby.rooms[code].table.match.to_text() == record
