"""A room, with its seats and its chat, as rows of the database."""

import json
import re
import sqlite3
import zlib
from collections.abc import Mapping
from typing import Any

from cardtable.engine.catalogue import find, load
from cardtable.engine.match import Match
from cardtable.engine.seats import Seat, SeatState, read_level
from cardtable.lobby import stored
from cardtable.lobby.chat import Said
from cardtable.lobby.database import Statement, put, update
from cardtable.lobby.moments import Moment
from cardtable.lobby.room import Room, Shelved, Terms
from cardtable.table.seating import Clock, Place, Seating

_STATES = {
    "free": SeatState.FREE,
    "computer": SeatState.PRESENT,
    "held": SeatState.AWAY,
    "stood-in": SeatState.STOOD_IN,
    "given-up": SeatState.GIVEN_UP,
}
"""Nobody is at a table that has just been read."""
_WORDS = {state: word for word, state in _STATES.items()}


def packed(record: str) -> bytes:
    """Small enough that every room's can stay in memory, where no key has to wait for a query."""
    # A record is short, and zlib's usual tables would take longer to clear than to use.
    packer = zlib.compressobj(3, wbits=12, memLevel=4)
    return packer.compress(record.encode()) + packer.flush()


def replayed(room: Room, shelved: Shelved) -> Match:
    """Or raise Unreadable."""
    with stored.checked():
        match = load(zlib.decompress(shelved.record))
        dealt = [seat.level for seat in match.header.seats]
        seated = [seat.level for seat in room.seating.seats]
        if match.header.game != room.game or dealt != seated:
            raise ValueError
    return match


def put_room(room: Room) -> Statement:
    record = room.shelved.record if room.shelved else None
    if room.table:
        record = packed(room.table.match.to_text())
    row = {
        "id": room.id,
        "code": room.code,
        "game": room.game,
        "options": json.dumps(dict(room.options)),
        "terms": json.dumps(room.terms._asdict()),
        "places": json.dumps([_written_place(place) for place in room.seating]),
        "opener": room.opener,
        "sent_out": json.dumps(sorted(room.sent_out)),
        "used_date": room.used.date,
        "used_uptime": room.used.uptime,
        "waiting": json.dumps(room.waiting),
        "is_over": room.over,
        "is_unfiled": room.unfiled,
        "record": record,
    }
    return update("rooms", row, key="id")


def read_room(row: sqlite3.Row, clock: Clock) -> Room:
    """With its game shelved, and without its chat and results."""
    data = dict(row)
    for column in ("options", "terms", "places", "sent_out", "waiting"):
        data[column] = json.loads(row[column])
    return checked_room(data, clock)


def checked_room(data: Mapping[str, Any], clock: Clock) -> Room:
    """From the values of a row. Call it inside `stored.checked`."""
    rules = find(stored.game(data["game"]))
    seating = Seating([read_place(place, clock()) for place in data["places"]], clock)
    settled = rules.settle(len(seating), data["options"])
    people = [seating[seat].player for seat in seating.people]
    if not re.fullmatch("[A-Z]{5}", data["code"]) or len(set(people)) < len(people):
        raise ValueError
    shelved = None
    if data["record"]:
        if seating.free:
            raise ValueError
        shelved = Shelved(
            record=data["record"],
            waiting=tuple(map(stored.whole, data["waiting"])),
            over=bool(data["is_over"]),
            unfiled=bool(data["is_unfiled"]),
        )
    terms = data["terms"]
    switches = {name: bool(terms[name]) for name in Terms._fields if name != "clock"}
    return Room(
        id=data["id"],
        code=data["code"],
        game=rules.name(),
        options={name: settled[name] for name in data["options"]},
        seating=seating,
        used=Moment(float(data["used_date"]), float(data["used_uptime"])),
        terms=Terms(clock=stored.whole(terms["clock"]), **switches).check(),
        opener=stored.person_id(data["opener"]),
        sent_out=set(map(stored.person_id, data["sent_out"])),
        shelved=shelved,
        regrouping=True,
    )


def _written_place(place: Place) -> dict[str, Any]:
    in_person = place.held and not place.level
    return {
        "name": place.seat.name,
        "level": place.seat.level,
        "state": "held" if in_person else _WORDS[place.state],
        "player": place.player,
        "parked": place.parked,
        "seen": place.seen,
        "played-for": place.played_for,
    }


def read_place(data: Mapping[str, Any], now: float) -> Place:
    person = stored.person_id(data["player"])
    level = read_level(data["level"]) if data["level"] else ""
    match data["state"]:
        case "free":
            makes_sense = not person and not level
        case "computer":
            makes_sense = bool(level)
        case _:
            makes_sense = bool(person) and not level
    if not makes_sense:
        raise ValueError
    return Place(
        seat=Seat(stored.name(data["name"]), level),
        state=_STATES[data["state"]],
        player=person,
        heard=now,
        seen=stored.whole(data["seen"]),
        played_for=stored.whole(data["played-for"]),
        parked=bool(data["parked"]),
    )


def put_message(room: Room, said: Said) -> Statement:
    row = {
        "room": room.id,
        "number": said.number,
        "person": said.player,
        "name": said.name,
        "text": said.text,
        "sent_date": said.sent,
    }
    return put("messages", row)


def read_message(row: sqlite3.Row) -> Said:
    return Said(row["person"], row["name"], row["text"], row["number"], row["sent_date"])
