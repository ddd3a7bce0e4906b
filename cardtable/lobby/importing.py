"""Making the database, from whatever files version 1.0 left in the server's folder.

All goes in as one transaction, and only then are the files moved aside. One that can't be read
stays where it is, so every start tries it again.
"""

import io
import json
import re
import sqlite3
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from cardtable.lobby import credentials, database, old_formats, rows, stored
from cardtable.lobby.credentials import Credential
from cardtable.lobby.database import Statement, put
from cardtable.lobby.log import Tell
from cardtable.lobby.moments import Moment, Timekeeper
from cardtable.lobby.people import MOST_MUTED, MOST_NEWS, People, Person
from cardtable.lobby.results import Result, put_result
from cardtable.storage import files

ASIDE = "version-1.0"
"""The folder to which the old files go."""
_LARGEST = 200_000_000
_OLD_ID = re.compile(r"(key|guest)-[0-9a-f]{32}")
"""A player's id was the id of their one credential."""


def import_old_files(folder: Path, log: Tell) -> None:
    """Raises a Refusal if the database can't be used."""
    if database.exists(folder):
        with database.opened(folder) as db, db:
            database.check(db)
            done = _Import(folder, db, log).read_files()
    else:
        with database.created(folder) as db:
            first = _Import(folder, db, log)
            done = first.read_files()
            first.note_folders()
    for path in done:
        _move_aside(folder, path, log)
    if done:
        log(f"The files of version 1.0 are now in {database.FILE}, and are kept in {ASIDE}")


def _move_aside(folder: Path, path: Path, log: Tell) -> None:
    target = folder / ASIDE / path.relative_to(folder)
    try:
        files.make_folder(target.parent)
        while target.exists():
            target = target.with_name(f"{target.name}.again")
        path.rename(target)
    except OSError as error:
        log(f"{path} can't be moved aside: {files.why(error)}")
    if path.parent != folder:
        with suppress(OSError):
            path.parent.rmdir()


class _Import:
    def __init__(self, folder: Path, db: sqlite3.Connection, log: Tell) -> None:
        self._folder = folder
        self._db = db
        self._log = log
        self._now = Timekeeper(database.last_uptime(db)).now()
        self._done: list[Path] = []

    @cached_property
    def _people(self) -> People:
        """At most starts there is nothing to import, and so no need to read them twice."""
        return People(self._db, self)

    def write(self, subject: Hashable, statement: Statement) -> None:
        self._db.execute(*statement)

    def read_files(self) -> list[Path]:
        """Gives those that are now wholly in the database. Names go to whoever is read first."""
        self._read(self._folder / "people.json", self._import_people)
        self._read(self._folder / "results.jsonl", self._import_results)
        for path in self._listed("tables", "*.json"):
            self._read(path, self._import_table)
        for path in self._listed("guests", "*.json"):
            self._read(path, self._import_guest)
        return self._done

    def note_folders(self) -> None:
        """The first release knew a player by nothing else."""
        for home in self._listed("players", "*"):
            with suppress(OSError, stored.Unreadable), stored.checked():
                used = max(each.stat().st_mtime for each in (home, *home.iterdir()))
                self._person(stored.person_id(home.name), "", used)

    def _listed(self, name: str, pattern: str) -> list[Path]:
        try:
            return sorted(path for path in (self._folder / name).iterdir() if path.match(pattern))
        except FileNotFoundError:
            return []
        except OSError as error:
            self._log(f"Skipped {self._folder / name}: {files.why(error)}")
            return []

    def _read(self, path: Path, take_in: Callable[[Path, bytes], str]) -> None:
        """`take_in` raises if it takes in nothing, and else says what it had to leave out."""
        name = path.relative_to(self._folder).as_posix().encode(errors="replace").decode()
        try:
            with stored.checked():
                if not path.exists():
                    return
                if not path.is_file() or path.stat().st_size > _LARGEST:
                    raise ValueError
                text = path.read_bytes()
                digest = sha256(text).hexdigest()
                query = "SELECT damage FROM imported WHERE path = ? AND digest = ?"
                if before := self._db.execute(query, [name, digest]).fetchone():
                    damage = before["damage"]
                else:
                    damage = take_in(path, text)
                    row = {"path": name, "digest": digest, "damage": damage}
                    self._db.execute(*put("imported", row))
        except stored.Unreadable as reason:
            damage = str(reason)
        if damage:
            self._log(f"Skipped {path}: {damage}. It is left, and tried again at each start")
        else:
            self._done.append(path)

    def _import_people(self, path: Path, text: bytes) -> str:
        for old in old_formats.read_people(text, self._now):
            if person := self._person(old.id, old.name, old.seen):
                muted = [self._people.current_id(other) for other in old.muted]
                person.muted = list(dict.fromkeys([*muted, *person.muted]))[-MOST_MUTED:]
                person.news = [*old.news, *person.news][-MOST_NEWS:]
                self._people.save(person)
        return ""

    def _import_guest(self, path: Path, text: bytes) -> str:
        old = old_formats.read_guest(text)
        seen = stored.date(path.stat().st_mtime, self._now.date)
        if person := self._person(stored.person_id(path.stem), old.name, seen):
            person.invited = True
            self._people.save(person)
            if device := person.devices.get(path.stem):
                labelled = device.credential._replace(label=old.fingerprint)
                self._people.use_device(person, labelled, max(seen, device.used))
        return ""

    def _import_results(self, path: Path, text: bytes) -> str:
        damaged = []
        for number, line in enumerate(io.BytesIO(text), 1):
            try:
                with stored.checked():
                    if line.strip():
                        result = old_formats.read_result(json.loads(line), self._now)
                        self._db.execute(*put_result(result, None))
            except stored.Unreadable:
                damaged.append(number)
        if len(damaged) > 1:
            return f"{len(damaged)} lines are damaged, from line {damaged[0]}. The rest count"
        return f"line {damaged[0]} is damaged. The rest count" if damaged else ""

    def _import_table(self, path: Path, text: bytes) -> str:
        room = old_formats.read_table(path.stem, text, self._now)
        if self._db.execute("SELECT 1 FROM rooms WHERE code = ?", [room.code]).fetchone():
            raise stored.Unreadable("the database has a table with that code")
        self._db.execute(*rows.put_room(room))
        for said in room.chat.said:
            self._db.execute(*rows.put_message(room, said))
        for number, result in enumerate(room.results):
            self._import_room_result(room.id, number, result)
        for place in room.seating:
            if place.player:
                self._person(place.player, place.seat.name, room.used.date)
        return ""

    def _import_room_result(self, room_id: str, number: int, result: Result) -> None:
        if result.id:
            self._db.execute(*put_result(result, room_id))
            self._db.execute("UPDATE results SET room = ? WHERE id = ?", [room_id, result.id])
        else:
            result = result._replace(id=f"{room_id}-{number}")
            self._db.execute(*put_result(result, room_id, in_standings=False))

    def _person(self, old_id: str, name: str, seen: float) -> Person | None:
        """Whoever that id now stands for, or None if they have been put out."""
        people = self._people
        person = people.get(people.current_id(old_id))
        if person is None:
            person = people.add(old_id, Moment(seen, self._now.uptime))
            if (found := _OLD_ID.fullmatch(old_id)) and not people.holder_of(old_id):
                people.use_device(person, Credential(old_id, credentials.Kind(found[1])), seen)
        if person.gone:
            return None
        if name and not person.name:
            people.give_name(person, name)
        if seen > person.seen.date:
            people.see(person, Moment(seen, self._now.uptime))
        return person
