"""The result of a shared game, which has no cards, and its row in the database."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import NamedTuple

from cardtable.bots import levels
from cardtable.engine.record import Header
from cardtable.engine.seats import Seat
from cardtable.engine.sight import Outcome
from cardtable.lobby.database import Statement, put
from cardtable.storage.standings import Counted, Who, who_sat


class Result(NamedTuple):
    id: str
    """Made from the game's date and seed, so that filing it twice counts it once."""
    ended: float
    game: str
    people: tuple[str, ...]
    """The id of each seat's person as it was then, or nothing for a computer."""
    seats: tuple[Seat, ...]
    outcome: Outcome
    aids: tuple[str, ...] = ()
    stood_in: tuple[int, ...] = ()
    resigned: tuple[int, ...] = ()
    """In the order of their resigning."""

    def counted(self, who_is: Callable[[str, str], Who]) -> Counted:
        """`who_is` is given a person's id, and the name under which they sat."""
        sat = who_sat(self.seats, bool(levels(self.game)))
        seats = tuple(
            who_is(person, who.name) if person else who
            for person, who in zip(self.people, sat, strict=True)
        )
        return Counted(
            self.game, seats, self.outcome, bool(self.aids), self.stood_in, self.resigned
        )


def result_of(header: Header, outcome: Outcome, people: Sequence[str], ended: float) -> Result:
    return Result(
        id=result_id(header),
        ended=ended,
        game=header.game,
        people=tuple(people),
        seats=header.seats,
        outcome=outcome,
        aids=header.used,
        stood_in=header.stood_in,
        resigned=header.resigned,
    )


def result_id(header: Header) -> str:
    began = header.began.replace("-", "").replace(":", "").replace("Z", "").replace("T", "-")
    return f"{began}-{header.game}-{sha256(header.seed.encode()).hexdigest()[:8]}.txt"


def put_result(result: Result, room_id: str | None, *, in_standings: bool = True) -> Statement:
    outcome = result.outcome
    seats = [
        {
            "person": result.people[at],
            "name": seat.name,
            "level": seat.level,
            "place": outcome.places[at],
            "score": outcome.scores[at] if outcome.scores else None,
        }
        for at, seat in enumerate(result.seats)
    ]
    row = {
        "id": result.id,
        "room": room_id,
        "in_standings": in_standings,
        "game": result.game,
        "ended_date": result.ended,
        "seats": json.dumps(seats, separators=(",", ":")),
        "teams": json.dumps(outcome.teams or ()),
        "reason": outcome.reason,
        "loser": outcome.loser,
        "aids": json.dumps(result.aids),
        "stood_in": json.dumps(result.stood_in),
        "resigned": json.dumps(result.resigned),
    }
    return put("results", row, conflict="IGNORE")


def read_result(row: sqlite3.Row) -> Result:
    seats = json.loads(row["seats"])
    scores = tuple(seat["score"] for seat in seats)
    outcome = Outcome(
        places=tuple(seat["place"] for seat in seats),
        scores=None if None in scores else scores,
        reason=row["reason"],
        teams=tuple(map(tuple, json.loads(row["teams"]))) or None,
        loser=row["loser"],
    )
    return Result(
        id=row["id"],
        ended=row["ended_date"],
        game=row["game"],
        people=tuple(seat["person"] for seat in seats),
        seats=tuple(Seat(seat["name"], seat["level"]) for seat in seats),
        outcome=outcome,
        aids=tuple(json.loads(row["aids"])),
        stood_in=tuple(json.loads(row["stood_in"])),
        resigned=tuple(json.loads(row["resigned"])),
    )
