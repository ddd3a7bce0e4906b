"""What the owner's commands ask of the database, beside a running server or without one."""

import json
import os
import sqlite3
from collections.abc import Collection, Hashable, Iterator
from contextlib import contextmanager, suppress
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from cardtable.engine.refusal import Refusal, unknown
from cardtable.engine.text import plain, quoted
from cardtable.lobby import codes, credentials, database, lock, names, stored
from cardtable.lobby.addresses import Addresses
from cardtable.lobby.codes import Code
from cardtable.lobby.database import Statement
from cardtable.lobby.people import People, Person
from cardtable.lobby.players import OWNER
from cardtable.lobby.requests import Deed, leave_request, read_requests
from cardtable.lobby.scores import Count
from cardtable.storage.tally import Tally


class Present(NamedTuple):
    name: str
    doing: str


class TableSeat(NamedTuple):
    name: str
    level: str
    state: str
    """free, computer, here, away, stood-in or given-up."""


class OpenTable(NamedTuple):
    code: str
    game: str
    state: str
    """waiting, playing or over."""
    listed: bool
    seats: list[TableSeat]


class Status(NamedTuple):
    version: str
    """Of the server if it is running, which after an upgrade may not be this program's."""
    running: bool
    people: list[Present]
    tables: list[OpenTable]


def why_not_imported(folder: Path) -> str:
    """Advice, where there are only the files of version 1.0. Else nothing."""
    old = any(os.path.exists(folder / name) for name in ("tables", "guests", "people.json"))
    if database.exists(folder) or not old:
        return ""
    advice = "Start the server, with this version, to bring them up to date."
    return f"{plain(str(folder))} has the files of an earlier version. {advice}"


def _has_database(folder: Path) -> bool:
    if advice := why_not_imported(folder):
        raise Refusal(advice)
    return database.exists(folder)


def addresses(folder: Path) -> Addresses:
    """As the server last printed them."""
    if not database.exists(folder):
        return Addresses()
    with database.opened(folder) as db:
        return Addresses(database.fact(db, "command") or "", database.fact(db, "page") or "")


def everyone(folder: Path) -> list[Person]:
    """The latest first."""
    if not _has_database(folder):
        return []
    with _reading(folder) as (_, people):
        return sorted(people, key=lambda person: -person.seen.date)


def tag(person: Person) -> str:
    """Tells apart those whose names don't."""
    return person.id[-8:]


def fitting(folder: Path, typed: str) -> list[Person]:
    """By name, fingerprint or tag. 'Ann' fits 'Ann (2)' too, who may be the Ann that is meant."""
    people = everyone(folder)
    wanted = typed.strip().casefold()
    found = [person for person in people if wanted and wanted in _exact_marks(person)]
    looks = names.looks(typed)
    if not found and wanted:
        found = [person for person in people if looks & _looks_of(person)]
    if not found:
        raise unknown("guest", typed, [person.name for person in people[:20] if person.name])
    return found


def _exact_marks(person: Person) -> set[str]:
    labels = {device.credential.label for device in person.devices.values()}
    fingerprints = {label.casefold() for label in labels if label.startswith("SHA256:")}
    return {tag(person), *fingerprints}


def _looks_of(person: Person) -> frozenset[str]:
    return names.looks(person.name) | names.looks(names.without_number(person.name))


def check_removable(person: Person) -> None:
    if person.id == OWNER:
        raise Refusal(f"{quoted(person.name)} is the host, and can't be put out.")


def put_out(folder: Path, person: Person) -> None:
    with database.opened(folder) as db, db:
        leave_request(db, Deed.PUT_OUT, person.id)


def new_link(folder: Path, person: Person) -> Code:
    code = codes.new(codes.Kind.LINK)
    with database.opened(folder) as db, db:
        leave_request(db, Deed.LINK, person.id, credentials.link_id(code))
    return code


def status(folder: Path) -> Status:
    running = lock.in_use(folder)
    version = metadata.version("cardtable")
    if not _has_database(folder):
        return Status(version, running, [], [])
    with _reading(folder) as (db, people):
        doings = {}
        if running:
            version = database.fact(db, "version") or version
            doings = {row["person"]: row["doing"] for row in db.execute("SELECT * FROM presence")}
        # Not the record, which has every card.
        columns = "code, game, terms, places, is_over, record IS NOT NULL AS is_dealt"
        rooms = db.execute(f"SELECT {columns} FROM rooms ORDER BY used_date DESC").fetchall()
    here = [Present(person.name, doings[person.id]) for person in people if person.id in doings]
    tables = []
    for row in rooms:
        with suppress(stored.Unreadable), stored.checked():
            tables.append(_open_table(row, people, doings))
    return Status(version, running, sorted(here), tables)


def _open_table(row: sqlite3.Row, people: People, here: Collection[str]) -> OpenTable:
    seats = []
    for place in json.loads(row["places"]):
        person = people.get(people.current_id(place["player"]))
        seat = TableSeat(plain(place["name"]), plain(place["level"]), plain(place["state"]))
        if person and person.put_out:
            seat = seat._replace(state="given-up") if row["is_dealt"] else TableSeat("", "", "free")
        elif seat.state == "held":
            seat = seat._replace(state="here" if place["player"] in here else "away")
        seats.append(seat)
    under_way = "playing" if row["is_dealt"] else "waiting"
    return OpenTable(
        code=plain(row["code"]),
        game=plain(row["game"]),
        state="over" if row["is_over"] else under_way,
        listed=bool(json.loads(row["terms"])["listed"]),
        seats=seats,
    )


def standings(folder: Path) -> Tally:
    """Of all time."""
    if not _has_database(folder):
        return Tally()
    with _reading(folder) as (_, people):
        count = Count(people)
    count.recall(folder)
    while count.count_more(folder):
        pass
    return count.all_time


class _Unsaved:
    def write(self, subject: Hashable, statement: Statement) -> None:
        """Only the server changes people."""


@contextmanager
def _reading(folder: Path) -> Iterator[tuple[sqlite3.Connection, People]]:
    """At one moment, and as it will be once the server has done what it has been asked."""
    with database.opened(folder) as db:
        db.execute("BEGIN")
        people = People(db, _Unsaved())
        for request in read_requests(db):
            person = people.get(people.current_id(request.person))
            if person and request.deed == Deed.PUT_OUT:
                people.put_out(person)
        yield db, people
