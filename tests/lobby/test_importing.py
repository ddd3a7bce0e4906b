"""What each release stored comes into the database, whole, whatever happens on the way."""

import json
import shutil
from pathlib import Path

import pytest

from cardtable.engine.refusal import Refusal
from cardtable.lobby import codes, importing, old_formats, rows, stored
from cardtable.lobby.importing import ASIDE
from cardtable.lobby.moments import Moment
from cardtable.lobby.players import keyless
from cardtable.lobby.visitor import Visitor
from cardtable.server.ssh.host_keys import host_keys
from cardtable.storage import writer
from cardtable.storage.home import Home
from tests.lobby.night import command, dump

FIRST = Path(__file__).with_name("server-1")
"""Made by commit 2871627. Its host key has never been a real server's."""
SECOND = Path(__file__).with_name("server-2")
"""Made by `serve --invite` of commit 18e117c, killed in mid-game. Its secrets guard nothing."""
OLD_FILES = ("tables/*", "guests/*", "people.json", "results.jsonl")


def old_files(folder):
    paths = [path for pattern in OLD_FILES for path in folder.glob(pattern)]
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def person_called(night, name):
    (person,) = [each for each in night.lobby.people if each.name == name]
    return person


async def test_what_the_first_release_stored_opens_with_its_seats(dusk):
    shutil.copytree(FIRST, dusk.folder)
    for _ in ("as released", "as written again"):
        dusk.restart()
        ann = dusk.come("Ann")
        bob = dusk.come("Bob")
        cy = Visitor(dusk.lobby, keyless("Cy"), "127.0.0.1")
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
        assert await dusk.games_of() == {"Ann": 1, "Bob": 1}
    writer.finish()
    home = Home(ann.folder)
    assert home.settings.choice("theme") == "midnight" and len(list(home.saves.unfinished())) == 1
    assert len(list(home.saves.finished.iterdir())) == 2
    assert not [line for line in dusk.log if "Skipped" in line]
    fingerprint = host_keys(dusk.folder)[0].get_fingerprint()
    assert fingerprint == "SHA256:g8HbNz3LEmNdiV5WW6odmKq9KfMKinelarJbB6MgTdk"


async def test_the_second_release_comes_in_with_its_dates_whatever_the_clock(dusk, set_clock):
    shutil.copytree(SECOND, dusk.folder)
    assert "earlier version" in command(dusk.folder, "guests").output
    assert not (dusk.folder / "server.db").exists()
    set_clock(-400 * 86400)
    dusk.restart()
    assert old_files(dusk.folder) == {} and old_files(dusk.folder / ASIDE) == old_files(SECOND)
    assert (dusk.folder / "server.db").stat().st_mode & 0o077 == 0

    set_clock(4000 * 86400)
    dusk.restart()
    dusk.lobby.tidy()
    people = dusk.lobby.people
    assert sorted(each.name for each in people if each.invited) == ["Ann", "Bob", "Cy", "Аnn (2)"]
    assert person_called(dusk, "Аnn (2)").muted == [person_called(dusk, "Bob").id]
    room = dusk.lobby.rooms["CQBFP"]
    assert room.used.date == 1798508853.2643435 and room.waiting == (1,)
    assert [result.ended for result in room.results] == [1798508846.1148648]
    assert [said.text for said in room.chat.said] == ["good game"]
    assert await dusk.games_of() == {"Ann": 1, "Bob": 1}
    cy = Visitor(dusk.lobby, keyless("NAME", codes.read("ZVZD-GTJS-FVFD")), "127.0.0.1")
    assert cy.player.name == "Cy" and cy.interrupted() == "HVZDD"


@pytest.mark.parametrize("step", ["_Import._import_guest", "_Import.note_folders", "_move_aside"])
async def test_an_import_that_is_cut_short_starts_over(dusk, tmp_path, monkeypatch, step):
    def killed(*given):
        # As a kill leaves it, with the transaction open.
        shutil.copytree(tmp_path / "first", dusk.folder)
        raise SystemExit

    for name in ("first", "whole"):
        shutil.copytree(SECOND, tmp_path / name)
    monkeypatch.setattr("cardtable.lobby.moments.Timekeeper.uptime", lambda self: 0.0)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(f"cardtable.lobby.importing.{step}", killed)
        importing.import_old_files(tmp_path / "first", print)
    for folder in (dusk.folder, tmp_path / "whole"):
        importing.import_old_files(folder, dusk.log.append)
    assert dump(dusk.folder) == dump(tmp_path / "whole")
    assert old_files(dusk.folder / ASIDE) == old_files(SECOND)
    assert not [line for line in dusk.log if "Skipped" in line]


async def test_a_damaged_file_is_reported_and_left_until_it_is_mended(dusk, monkeypatch):
    shutil.copytree(SECOND, dusk.folder)
    damaged = ["people.json", "results.jsonl", "tables/CQBFP.json"]
    damaged += [f"guests/{next(SECOND.glob('guests/guest-*')).name}"]
    for name in damaged:
        (dusk.folder / name).write_bytes((SECOND / name).read_bytes()[:-9])
    (dusk.folder / "tables/BBBBB.json").write_text('{"format": 3}')
    left = {path: text for path, text in old_files(dusk.folder).items() if str(path) in damaged}
    for _ in range(2):
        dusk.log.clear()
        dusk.restart()
        assert len([line for line in dusk.log if " is damaged" in line]) == 4
        assert "BBBBB.json: it is from a newer version" in "".join(dusk.log)
    assert left.items() < old_files(dusk.folder).items() and not person_called(dusk, "Cy").invited
    with monkeypatch.context() as patch:
        offered = iter(["CQBFP", "DDDDD"])
        patch.setattr(codes, "new", lambda kind: codes.Code(kind, next(offered)))
        assert dusk.lobby.unused_code() == "DDDDD"

    command(dusk.folder, "guests", "--remove", "Bob")
    dusk.restart()
    for name in damaged:
        shutil.copy(SECOND / name, dusk.folder / name)
    dusk.restart()
    dusk.lobby.tidy()
    assert list(old_files(dusk.folder)) == [Path("tables/BBBBB.json")]
    assert person_called(dusk, "Cy").invited
    (seated,) = dusk.lobby.rooms["CQBFP"].seat_holders
    assert await dusk.games_of() == {dusk.lobby.people[seated].name: 1, "Bob (left)": 1}


def damaged(data):
    """The same, with each value in turn replaced by each of several wrong ones."""
    yield from (10**400, None, "../x\ud800", [[]])
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            for wrong in damaged(data[key]):
                copy = data.copy()
                copy[key] = wrong
                yield copy


@pytest.mark.parametrize("table", [FIRST / "tables/CCCCC.json", SECOND / "tables/CQBFP.json"])
async def test_no_damage_to_a_table_stops_the_server(dusk, table):
    variants = list(damaged(json.loads(table.read_text())))
    (dusk.folder / "tables").mkdir(parents=True)
    for number, data in enumerate(variants):
        code = "".join(codes.LETTERS[int(digit)] for digit in f"{number:05}")
        (dusk.folder / f"tables/{code}.json").write_text(json.dumps(data))
    dusk.restart()
    opened = 0
    for room in list(dusk.lobby.rooms.values()):
        try:
            attendance = dusk.come("Dee").enter(room.code)
        except Refusal:
            assert "Skipped" in dusk.log[-1]
        else:
            opened += 1
            assert len(attendance.listing.seats) == 2 and len(attendance.score.wins) <= 2
            assert not [place for place in room.seating if "/" in place.player]
    await dusk.games_of()
    assert len(list(dusk.folder.glob("**/tables/*"))) == len(variants) > opened > 10


@pytest.mark.parametrize("used", ["9" * 400, "NaN", "-Infinity", "1e999", '"x"', "-5"])
def test_a_table_whose_date_makes_no_sense_is_dated_now(used):
    text = (FIRST / "tables/CCCCC.json").read_text().replace("1798194565.9061186", used)
    with stored.checked():
        room = old_formats.read_table("CCCCC", text.encode(), Moment(7.0, 0.0))
    assert room.used.date == 7 and len(rows.replayed(room, room.shelved).played) == 3
