"""Reading the files that version 1.0 stored: tables 1 and 2, people 1, guests 1, and results.

Each reader gives all of a file or raises, so call it inside `stored.checked`.
"""

import json
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from cardtable.engine.catalogue import find
from cardtable.engine.seats import Seat, read_level
from cardtable.engine.sight import Outcome
from cardtable.engine.text import plain
from cardtable.lobby import rows, stored
from cardtable.lobby.chat import Said
from cardtable.lobby.moments import Moment
from cardtable.lobby.results import Result
from cardtable.lobby.room import Room, Terms

_UNNAMED_AID = "some"
"""An old result says only that there was an aid or a stand-in."""


class OldPerson(NamedTuple):
    id: str
    name: str
    muted: list[str]
    news: list[str]
    seen: float


class OldGuest(NamedTuple):
    name: str
    fingerprint: str


def read_people(text: bytes, now: Moment) -> list[OldPerson]:
    return [
        OldPerson(
            id=stored.person_id(person_id),
            name=stored.name(person["name"]),
            muted=[stored.person_id(other) for other in person["muted"]],
            news=[plain(stored.text(line)) for line in person["news"]],
            seen=stored.date(person["seen"], now.date),
        )
        for person_id, person in _read_object(text, newest=1)["people"].items()
    ]


def read_guest(text: bytes) -> OldGuest:
    data = _read_object(text, newest=1)
    return OldGuest(stored.name(data["name"]), plain(stored.text(data["fingerprint"])))


def read_table(code: str, text: bytes, now: Moment) -> Room:
    """A result that was never in the standings has no id."""
    data = _read_object(text, newest=2)
    if data["format"] == 1:
        data = _as_format_2(data)
    used = stored.date(data["used"], now.date)
    record = data["record"]
    columns = {
        "id": f"imported-{code}",
        "code": code,
        "sent_out": [],
        "used_date": used,
        "used_uptime": now.uptime,
        "is_over": data["over"],
        "is_unfiled": data["over"] and not data["filed"],
        "record": rows.packed(stored.text(record)) if record else None,
    }
    room = rows.checked_room(data | columns, time.monotonic)
    if room.seating.seat_of(room.opener) is None:
        room.opener = ""  # Nobody kept a room without a seat in it.
    for number, (person, name, words) in enumerate(data["chat"], 1):
        words = plain(stored.text(words))
        # No message had a date, but each is no later than this.
        room.chat.said.append(
            Said(stored.person_id(person), stored.name(name), words, number, used)
        )
    room.results.extend(read_result(result, now) for result in data["results"])
    return room


def read_result(data: Sequence[Any], now: Moment) -> Result:
    result_id, ended, game, people, seats, outcome, aided = data
    if len(seats) != len(people):
        raise ValueError
    return Result(
        id=plain(stored.text(result_id)),
        ended=stored.date(ended, now.date),
        game=plain(stored.text(game)),
        people=tuple(map(stored.person_id, people)),
        seats=tuple(
            Seat(stored.name(name), read_level(level) if level else "") for name, level in seats
        ),
        outcome=_read_outcome(outcome, len(seats)),
        aids=(_UNNAMED_AID,) if aided else (),
    )


def _read_outcome(data: Sequence[Any], size: int) -> Outcome:
    places, scores, reason, teams, loser = data
    if len(places) != size or (scores and len(scores) != size) or 1 not in places:
        raise ValueError
    teams = tuple(tuple(stored.whole(seat, 0, size - 1) for seat in team) for team in teams or ())
    if teams and sorted(seat for team in teams for seat in team) != list(range(size)):
        raise ValueError
    return Outcome(
        places=tuple(stored.whole(place, 1, size) for place in places),
        scores=tuple(stored.whole(score, -(10**9)) for score in scores) if scores else None,
        reason=plain(stored.text(reason)),
        teams=teams or None,
        loser=stored.name(loser),
    )


def _read_object(text: bytes, newest: int) -> dict[str, Any]:
    data: dict[str, Any] = json.loads(text)
    if stored.whole(data["format"], 1) > newest:
        raise stored.Unreadable("it is from a newer version")
    return data


def _as_format_2(data: dict[str, Any]) -> dict[str, Any]:
    """Format 1 did not say whose move it is."""
    places = data["places"]
    over = "\nplaces " in (data["record"] or "")
    for seat, place in enumerate(places):
        state = _state_in_format_1(place, stood_in=str(seat) in data["stand-ins"])
        place |= {"state": state, "seen": 10**9, "played-for": 0}
    people = [place["player"] for place in places]
    seats = [[place["name"], place["level"]] for place in places]
    loser = find(stored.game(data["game"])).loser
    # A finished game's own result is added when it is filed.
    earlier = data["results"][:-1] if over else data["results"]
    results = [
        ["", data["used"], data["game"], people, seats, [*result, None, loser], False]
        for result in earlier
    ]
    terms = Terms(data["listed"], data["hints"])._asdict()
    added = {"opener": "", "chat": [], "waiting": [], "over": over, "filed": False}
    return data | added | {"terms": terms, "results": results}


def _state_in_format_1(place: dict[str, Any], *, stood_in: bool) -> str:
    if place["level"]:
        return "computer"
    if not place["player"]:
        return "free"
    if place["given_up"]:
        return "given-up"
    return "stood-in" if stood_in else "held"
