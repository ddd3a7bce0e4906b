"""Rooms on disk, one JSON file each, in a folder that no player's app reads."""

import json
import os
import re
import time
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from cardtable.engine.catalogue import find, load
from cardtable.engine.match import Match
from cardtable.engine.record import Header
from cardtable.engine.seats import Seat, SeatState, read_level
from cardtable.engine.text import plain
from cardtable.lobby import stored
from cardtable.lobby.chat import Chat, Said
from cardtable.lobby.ledger import Entry, Ledger, read_entry
from cardtable.lobby.log import Tell
from cardtable.lobby.players import forget_old_games
from cardtable.lobby.room import Room, Shelved, Terms
from cardtable.storage import files
from cardtable.storage.writer import Writer
from cardtable.table.seating import Clock, Place, Seating

FORMAT = 2
_STATES = {
    "free": SeatState.FREE,
    "computer": SeatState.PRESENT,
    "held": SeatState.AWAY,
    "stood-in": SeatState.STOOD_IN,
    "given-up": SeatState.GIVEN_UP,
}
"""Nobody is at a table that has just been read."""
_WORDS = {state: word for word, state in _STATES.items()}


def game_id(header: Header) -> str:
    when = header.began.translate({ord("T"): "-", **dict.fromkeys(b"-:Z")})
    return f"{when}-{header.game}-{sha256(header.seed.encode()).hexdigest()[:8]}.txt"


class Store:
    """A room's writes all have its code as their key, so none overtakes one that has failed."""

    def __init__(self, folder: Path, most_finished: int, log: Tell) -> None:
        self.tables = folder / "tables"
        self.players = folder / "players"
        self.ledger = Ledger(folder / "results.jsonl")
        self.writer = Writer(self._report)
        self._most_finished = most_finished
        self._log = log

    def path(self, code: str) -> Path:
        return self.tables / f"{code}.json"

    def has(self, code: str) -> bool:
        return os.path.lexists(self.path(code))

    def rooms(self, clock: Clock) -> Iterator[Room]:
        """Each with its game shelved."""
        try:
            names = sorted(name for name in os.listdir(self.tables) if name.endswith(".json"))
        except FileNotFoundError:
            return
        except OSError as error:
            self._log(f"Skipped {self.tables}: {files.why(error)}")
            return
        for name in names:
            try:
                with stored.checked():
                    data = _upgraded(stored.read(self.tables / name, FORMAT))
                    room = _read(name.removesuffix(".json"), data, clock)
            except stored.Unreadable as reason:
                self.skip(name.removesuffix(".json"), reason)
            else:
                yield room

    def match(self, room: Room) -> Match:
        """Replay a shelved game, or raise Unreadable."""
        with stored.checked():
            match = load(stored.read(self.path(room.code), FORMAT)["record"])
            levels = [
                [seat.level for seat in each] for each in (match.header.seats, room.seating.seats)
            ]
            if match.header.game != room.game or levels[0] != levels[1]:
                raise ValueError
        return match

    def skip(self, code: str, reason: stored.Unreadable) -> None:
        """A file that can't be read is reported and left where it is."""
        self._log(f"Skipped {self.path(code)}: {reason}")

    def save(self, room: Room) -> None:
        self.writer.latest(room.code, partial(self._put, room.code, _written(room)))

    def file_result(self, room: Room, entry: Entry, record: str) -> None:
        """Give each person the finished record, and add it to the ledger. Twice does no harm."""
        always = partial(self.writer.always, room.code)
        # First, and never skipped for a later write: once players have the record, with its seed,
        # no restart may bring that game back unfinished.
        always(partial(self._put, room.code, _written(room) | {"filed": False}))
        for player in filter(None, entry.players):
            always(partial(self._give, player, entry, record))
        always(partial(self.ledger.add, entry))

    def remove(self, room: Room) -> None:
        self.writer.always(room.code, partial(self.path(room.code).unlink, missing_ok=True))

    def _give(self, player: str, entry: Entry, record: str) -> None:
        finished = self.players / player / "finished"
        # History goes by the name, which starts with when the game ended. Servers that wrote
        # format 1 named it by when it began, as the id does.
        ended = time.strftime("%Y%m%d-%H%M%S", time.gmtime(entry.when))
        if not (finished / entry.id).exists():
            files.replace(finished / (ended + entry.id[len(ended) :]), record.encode())
        forget_old_games(finished, self._most_finished)

    def _put(self, code: str, data: dict[str, Any]) -> None:
        files.replace(self.path(code), json.dumps(data).encode())

    def _report(self, error: OSError) -> None:
        self._log(f"Games are not being saved in {self.tables.parent}: {files.why(error)}")


def _written(room: Room) -> dict[str, Any]:
    """A copy, for the disk thread to encode. A shelved room is never written."""
    assert not room.shelved
    return {
        "format": FORMAT,
        "game": room.game,
        "options": dict(room.options),
        "places": [_written_place(place) for place in room.seating],
        "terms": room.terms._asdict(),
        "opener": room.opener,
        "used": room.used,
        "results": list(room.results),
        "chat": list(room.chat.said),
        "waiting": room.waiting,
        "over": room.over,
        "filed": True,
        "record": room.table.match.to_text() if room.table else None,
    }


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


def _read(code: str, data: dict[str, Any], clock: Clock) -> Room:
    rules = find(data["game"])
    terms = data["terms"]
    seating = Seating([_read_place(place, clock()) for place in data["places"]], clock)
    settled = rules.settle(len(seating), data["options"])
    players = [seating[seat].player for seat in seating.people]
    if not re.fullmatch("[A-Z]{5}", code) or len(set(players)) < len(players):
        raise ValueError
    shelved = None
    if data["record"]:
        if seating.free or type(data["record"]) is not str:
            raise ValueError
        waiting = tuple(map(stored.whole, data["waiting"]))
        over = bool(data["over"])
        shelved = Shelved(waiting, over, over and not data["filed"])
    said = [
        Said(stored.player(player), stored.name(name), plain(stored.text(text)))
        for player, name, text in data["chat"]
    ]
    switches = {name: bool(terms[name]) for name in Terms._fields if name != "clock"}
    return Room(
        code,
        rules.name(),
        {name: settled[name] for name in data["options"]},
        seating,
        Terms(clock=stored.whole(terms["clock"]), **switches).check(),
        stored.player(data["opener"]),
        stored.moment(data["used"]),
        [read_entry(entry) for entry in data["results"]],
        Chat(said),
        shelved=shelved,
    )


def _read_place(data: dict[str, Any], now: float) -> Place:
    state = _STATES[data["state"]]
    player = stored.player(data["player"])
    level = read_level(data["level"]) if data["level"] else ""
    if bool(level) != (state is SeatState.PRESENT) or bool(player or level) == (
        state is SeatState.FREE
    ):
        raise ValueError
    place = Place(Seat(stored.name(data["name"]), level), state, player, now)
    place.seen = stored.whole(data["seen"])
    place.played_for = stored.whole(data["played-for"])
    place.parked = bool(data["parked"])
    return place


def _upgraded(data: dict[str, Any]) -> dict[str, Any]:
    """Format 1 as format 2 would have had it. It did not say whose move it is."""
    if data["format"] > 1:
        return data
    places = data["places"]
    record = data["record"] or ""
    over = "\nplaces " in record
    for seat, place in enumerate(places):
        if place["level"] or not place["player"]:
            state = "computer" if place["level"] else "free"
        elif place["given_up"]:
            state = "given-up"
        else:
            state = "stood-in" if str(seat) in data["stand-ins"] else "held"
        place |= {"state": state, "seen": 10**9, "played-for": 0}
    players = [place["player"] for place in places]
    seats = [[place["name"], place["level"]] for place in places]
    loser = find(data["game"]).loser
    # A finished game's own result is added when it is filed.
    results = [
        ["", data["used"], data["game"], players, seats, [*result, None, loser], False]
        for result in (data["results"][:-1] if over else data["results"])
    ]
    terms = Terms(data["listed"], data["hints"])._asdict()
    added = {"opener": "", "chat": [], "waiting": [], "over": over, "filed": False}
    return data | added | {"terms": terms, "results": results}
