"""Guards for what seldom happens: a race, a kill, a late import, a second merge."""

import json
import shutil
import sqlite3
from contextlib import closing

from cardtable.lobby import database, importing, membership
from cardtable.lobby.database import Database, put_fact
from cardtable.storage import writer
from tests.lobby.night import command
from tests.lobby.test_importing import SECOND
from tests.lobby.test_people import join


async def test_a_change_that_comes_while_the_last_is_being_committed_is_kept(night):
    db = Database(night.folder, writer.Writer(night.log.append), lambda: 0.0)

    class Overtaken(str):
        """SQLite asks for its value in the middle of the commit."""

        def __conform__(self, protocol):
            db.write("colour", put_fact("colour", "new"))
            return str(self)

    db.write("colour", put_fact("colour", Overtaken("old")))
    while db._waiting:
        assert not writer.finish()
    db.close()
    assert not writer.finish()
    with database.opened(night.folder) as stored:
        assert database.fact(stored, "colour") == "new"


def test_the_journal_of_a_deleted_database_is_not_played_into_a_new_one(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    with database.created(old) as db:
        db.execute(*put_fact("whose", "old"))
    new.mkdir()
    with closing(sqlite3.connect(old / database.FILE)) as db:
        # A change too large for the cache, so the journal is as a kill in mid-commit leaves it.
        db.execute("PRAGMA cache_size = 1")
        db.execute(*put_fact("whose", "changed"))
        db.execute(*put_fact("large", "x" * 200_000))
        shutil.copy(old / f"{database.FILE}-journal", new)
    with database.created(new) as db:
        db.execute(*put_fact("whose", "new"))
    with database.opened(new) as db:
        assert database.fact(db, "whose") == "new"


async def test_a_file_that_is_mended_late_gives_nothing_back_to_someone_put_out(dusk):
    shutil.copytree(SECOND, dusk.folder)
    (bobs,) = [path for path in SECOND.glob("guests/*") if '"Bob"' in path.read_text()]
    (dusk.folder / "guests" / bobs.name).write_text("{")
    dusk.restart()
    assert command(dusk.folder, "guests", "--remove", "Bob").exit_code == 0
    dusk.restart()
    shutil.copy(bobs, dusk.folder / "guests")
    dusk.restart()
    bob = dusk.lobby.people[bobs.stem]
    assert bob.put_out and not (bob.invited or bob.devices or bob.holds_name)


async def test_an_old_result_that_was_aided_stays_aided(dusk):
    shutil.copytree(SECOND, dusk.folder, ignore=shutil.ignore_patterns("tables"))
    results = dusk.folder / "results.jsonl"
    *result, _aided = json.loads(results.read_text())
    results.write_text(json.dumps([*result, True]))
    importing.import_old_files(dusk.folder, dusk.log.append)
    dusk.restart()
    tally = await dusk.lobby.scores.tally(tonight=False)
    assert [heading.aided for heading in tally.lines] == [True, True]


async def test_a_history_follows_a_person_through_a_second_merge(night):
    await night.finish(*night.seat("Tablet", "Bob"))
    tablet, phone, ann = night.visitors[0], night.come("Phone"), night.come("Ann")
    join(tablet, phone)
    join(night.come("Phone"), ann)
    for _ in ("merged", "after a restart"):
        assert await night.games_of() == {"Ann": 1, "Bob": 1}
        night.restart()


async def test_a_link_ends_when_its_maker_becomes_someone_else(night):
    phone, ann = night.come("Phone"), night.come("Ann")
    unused = phone.new_link()
    join(phone, ann)
    assert membership.opened_by(night.lobby, unused) is None
