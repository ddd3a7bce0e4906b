"""Shared tables on disk, one JSON file each, in a folder that no player's app reads."""

import json
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from cardtable.engine.match import Match
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import read_level
from cardtable.engine.sight import Outcome
from cardtable.games import find, load
from cardtable.lobby.log import Tell
from cardtable.lobby.players import forget_old_games
from cardtable.lobby.room import Place, Room
from cardtable.storage import files

FORMAT = 1


class Stored(NamedTuple):
    room: Room
    match: Match | None
    stand_ins: dict[int, str]
    results: list[Outcome]


class Store:
    def __init__(self, folder: Path, most_finished: int, log: Tell) -> None:
        self.tables, self.players = folder / "tables", folder / "players"
        self.trouble = ""
        """Why the last write failed, if it did."""
        self._most_finished = most_finished
        self._log = log
        self._wanted: dict[str, bytes] = {}

    def load(self) -> Iterator[Stored]:
        """A file that can't be read is reported and left where it is."""
        for path in sorted(self.tables.glob("*.json")):
            try:
                yield _read(path.stem, json.loads(path.read_bytes()))
            except OSError as error:
                self._log(f"Skipped {path}: {files.why(error)}")
            except _Newer:
                self._log(f"Skipped {path}: it is from another version")
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                # Not the reason, which may quote a move.
                self._log(f"Skipped {path}: it is damaged")

    def save(self, room: Room) -> None:
        data = self._wanted[room.code] = json.dumps(_written(room)).encode()
        files.DISK.submit(self._write, room.code, data, room.over)

    def file_result(self, room: Room, match: Match) -> None:
        """Give each person the finished record, for their stats. Twice does no harm."""
        header, players = match.header, [place.player for place in room.places if place.player]
        when = header.began.translate({ord("T"): "-", **dict.fromkeys(b"-:Z")})
        name = f"{when}-{header.game}-{sha256(header.seed.encode()).hexdigest()[:8]}.txt"
        for player in players:
            path = self.players / player / "finished" / name
            files.DISK.submit(self._put, path, match.to_text().encode())
            files.DISK.submit(forget_old_games, path.parent, self._most_finished)

    def remove(self, room: Room) -> None:
        self._wanted.pop(room.code, None)
        files.DISK.submit((self.tables / f"{room.code}.json").unlink, missing_ok=True)

    def _write(self, code: str, data: bytes, finished: bool) -> None:
        # An ending is never skipped for a later write: once players have the record, with its
        # seed, no restart may bring that game back unfinished.
        if finished or self._wanted.get(code) is data:
            self._put(self.tables / f"{code}.json", data)

    def _put(self, path: Path, data: bytes) -> None:
        try:
            files.replace(path, data)
        except OSError as error:
            if not self.trouble:
                self._log(f"Games are not being saved: {path}: {files.why(error)}")
            self.trouble = files.why(error)
        else:
            self.trouble = ""


class _Newer(Exception):
    pass


def _written(room: Room) -> dict[str, Any]:
    table = room.table
    return {
        "format": FORMAT,
        "game": room.game,
        "options": dict(room.options),
        "places": [vars(place) for place in room.places],
        "listed": room.listed,
        "hints": room.hints,
        "used": room.used,
        "stand-ins": table.stand_ins if table else {},
        "results": table.results if table else [],
        "record": table and table.match.to_text(),
    }


def _read(code: str, data: dict[str, Any]) -> Stored:
    if data["format"] != FORMAT:
        raise _Newer
    places, rules = [Place(**place) for place in data["places"]], find(data["game"])
    match = load(data["record"]) if data["record"] else None
    if match and len(match.header.seats) != len(places):
        raise Refusal("the seats differ")
    for place in places:
        if not all(type(text) is str for text in (place.name, place.player)) or "." in place.player:
            raise Refusal("not a player")
        place.level = place.level and read_level(place.level)
    options = rules.settle(len(places), data["options"])
    listed, hints, used = bool(data["listed"]), bool(data["hints"]), float(data["used"])
    return Stored(
        Room(code, rules.name(), options, places, listed, hints, used),
        match,
        {int(seat): read_level(level) for seat, level in data["stand-ins"].items()},
        [
            Outcome(tuple(p), scores and tuple(scores), why)
            for p, scores, why, *_ in data["results"]
        ],
    )
