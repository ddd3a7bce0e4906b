"""All that a server stores: read once at its start, and then written behind each change."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from cardtable.lobby import database, folders, rows, stored
from cardtable.lobby.chat import KEPT, Said
from cardtable.lobby.database import Database, Statement, delete, put, put_fact
from cardtable.lobby.importing import import_old_files
from cardtable.lobby.links import Links
from cardtable.lobby.log import Tell
from cardtable.lobby.moments import Timekeeper
from cardtable.lobby.people import People
from cardtable.lobby.requests import Request, read_requests
from cardtable.lobby.results import Result, put_result, read_result
from cardtable.lobby.room import Room
from cardtable.storage.writer import Writer
from cardtable.table.seating import Clock


class Store:
    def __init__(self, folder: Path, most_finished: int, log: Tell, clock: Clock) -> None:
        """Raises a Refusal if the database can't be used."""
        self.folder = folder
        self.players = folder / "players"
        self.writer = Writer(self._report)
        self.codes_left_alone: set[str] = set()
        """Of the rooms that can't be opened. No new room may have one."""
        self.people_left_alone: set[str] = set()
        """Who has a seat in those."""
        self.after_delivery: Callable[[str], object] = lambda person: None
        """Called on the disk thread, when a finished game has reached a person's folder."""
        self._most_finished = most_finished
        self._log = log
        import_old_files(folder, log)
        self.codes_left_alone |= {path.stem for path in folder.glob("tables/*.json")}
        with database.opened(folder) as db:
            self.time = Timekeeper(database.last_uptime(db), clock)
            self.db = Database(folder, self.writer, self.time.uptime)
            self.people = People(db, self.db)
            self.links = Links(db, self.db)
            self.rooms = {room.code: room for room in self._read_rooms(db, clock)}
            self.requests_at_start = read_requests(db)
            undelivered = db.execute("SELECT * FROM deliveries").fetchall()
        self.db.write("presence", Statement("DELETE FROM presence", {}))
        for row in undelivered:
            given = row["person"], row["result"], row["ended_date"], row["record"]
            self.db.once_committed(partial(self._deliver, *given))

    def save_fact(self, name: str, value: str) -> None:
        self.db.write(name, put_fact(name, value))

    def save_presence(self, person: str, doing: str | None) -> None:
        """None means that they have gone."""
        if doing is None:
            statement = delete("presence", person=person)
        else:
            statement = put("presence", {"person": person, "doing": doing})
        self.db.write(("presence", person), statement)

    def forget_request(self, request: Request) -> None:
        self.db.write(("request", request.number), delete("requests", number=request.number))

    def save(self, room: Room) -> None:
        self.db.write(("room", room.id), rows.put_room(room))

    def save_message(self, room: Room, said: Said) -> None:
        self.db.write(("message", room.id, said.number), rows.put_message(room, said))
        oldest = said.number - KEPT
        self.db.write(("message", room.id, oldest), delete("messages", room=room.id, number=oldest))

    def save_read_mark(self, room: Room, person: str) -> None:
        row = {"room": room.id, "person": person, "number": room.chat.read[person]}
        self.db.write(("read mark", room.id, person), put("read_marks", row))

    def file_result(self, room: Room, result: Result, record: str) -> None:
        """Store a result, and give each person the finished record. Twice does no harm."""
        with self.db.together():
            self.save(room)
            self.db.write(("result", result.id), put_result(result, room.id))
            for person in filter(None, result.people):
                row = {
                    "person": person,
                    "result": result.id,
                    "ended_date": result.ended,
                    "record": record,
                }
                self.db.write(("delivery", person, result.id), put("deliveries", row))
                # Once a player has the record, with its seed, no restart may bring that game
                # back unfinished.
                deliver = partial(self._deliver, person, result.id, result.ended, record)
                self.db.once_committed(deliver)

    def remove(self, room: Room) -> None:
        """Its results stay, for the standings."""
        detach = Statement("UPDATE results SET room = NULL WHERE room = :room", {"room": room.id})
        with self.db.together():
            self.db.write(("room", room.id), delete("rooms", id=room.id))
            self.db.write(("messages", room.id), delete("messages", room=room.id))
            self.db.write(("read marks", room.id), delete("read_marks", room=room.id))
            self.db.write(("results", room.id), detach)

    def leave_alone(self, code: str, people: list[str], reason: stored.Unreadable) -> None:
        """A room that can't be opened is reported, and its rows stay as they are."""
        self.codes_left_alone.add(code)
        self.people_left_alone.update(map(self.people.current_id, people))
        self._log(f"Skipped table {code[:2]}...: {reason}. It is left as it is")

    def merge_folders(self) -> None:
        """Those of everyone who has been merged, once a restart could not part them again."""
        for person, into in self.people.merges().items():
            merge = partial(folders.merge, self.players / person, self.players / into)
            self.db.once_committed(partial(self.writer.latest, ("merge", person), merge))

    def forget_folder(self, person: str) -> None:
        self.writer.always(person, partial(folders.forget, self.players / person))

    def _deliver(self, person: str, result_id: str, ended: float, record: str) -> None:
        """On the disk thread."""

        def deliver() -> None:
            now_is = self.people.current_id(person)
            folders.deliver(self.players / now_is, result_id, ended, record, self._most_finished)
            self.after_delivery(now_is)
            done = delete("deliveries", person=person, result=result_id)
            self.db.write(("delivery", person, result_id), done)

        try:
            deliver()
        except OSError:
            # Apart from the database's writes, which one bad folder must not hold up.
            self.writer.always(person, deliver)

    def _read_rooms(self, db: sqlite3.Connection, clock: Clock) -> Iterator[Room]:
        for row in db.execute("SELECT * FROM rooms ORDER BY code"):
            try:
                with stored.checked():
                    room = rows.read_room(row, clock)
                    _read_chat_and_results(db, room)
            except stored.Unreadable as reason:
                self.leave_alone(str(row["code"]), _people_in(row), reason)
            else:
                room.follow_merges(self.people.current_id)
                yield room

    def _report(self, error: OSError) -> None:
        self._log(f"Games are not being saved in {self.folder}: {self.writer.trouble}")


def _read_chat_and_results(db: sqlite3.Connection, room: Room) -> None:
    messages = db.execute("SELECT * FROM messages WHERE room = ? ORDER BY number", [room.id])
    room.chat.said.extend(map(rows.read_message, messages))
    for mark in db.execute("SELECT * FROM read_marks WHERE room = ?", [room.id]):
        room.chat.read[mark["person"]] = mark["number"]
    query = "SELECT * FROM results WHERE room = ? ORDER BY ended_date, number"
    room.results.extend(map(read_result, db.execute(query, [room.id])))


def _people_in(row: sqlite3.Row) -> list[str]:
    with suppress(stored.Unreadable), stored.checked():
        return [stored.person_id(place["player"]) for place in json.loads(row["places"])]
    return []
