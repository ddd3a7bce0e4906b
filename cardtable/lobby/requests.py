"""What `cardtable guests` asks of a server, which may be running or not.

The command only leaves a row. The server does the deed within a second, or as it next starts, so
the two end alike.
"""

import sqlite3
import time
from enum import StrEnum
from typing import NamedTuple

from cardtable.lobby.database import put


class Deed(StrEnum):
    PUT_OUT = "put out"
    LINK = "link"


class Request(NamedTuple):
    number: int
    deed: str
    person: str
    link: str
    made: float


def leave_request(db: sqlite3.Connection, deed: Deed, person: str, link: str = "") -> None:
    row = {"deed": deed.value, "person": person, "link": link, "made_date": time.time()}
    db.execute(*put("requests", row))


def read_requests(db: sqlite3.Connection) -> list[Request]:
    query = "SELECT number, deed, person, link, made_date FROM requests ORDER BY number"
    return [Request(*row) for row in db.execute(query)]
