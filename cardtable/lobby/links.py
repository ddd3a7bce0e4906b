"""Device links: each makes one more device a person's, once, for ten minutes."""

import sqlite3
from typing import NamedTuple

from cardtable.lobby.database import Changes, delete, put
from cardtable.lobby.moments import Moment

LASTS = 600
_MOST_EACH = 5


class Link(NamedTuple):
    person: str
    made: Moment


class Links:
    """They go by `credentials.link_id`, so that no code is kept."""

    def __init__(self, db: sqlite3.Connection, changes: Changes) -> None:
        self._changes = changes
        self._links = {
            row["id"]: Link(row["person"], Moment(row["made_date"], row["made_uptime"]))
            for row in db.execute("SELECT * FROM links ORDER BY made_uptime")
        }

    def add(self, link_id: str, person: str, made: Moment) -> None:
        self._links[link_id] = Link(person, made)
        row = {"id": link_id, "person": person, "made_date": made.date, "made_uptime": made.uptime}
        self._changes.write(("link", link_id), put("links", row))
        for oldest in self._ids_of(person)[:-_MOST_EACH]:
            self.end(oldest)

    def person_of(self, link_id: str, now: Moment) -> str | None:
        link = self._links.get(link_id)
        return link.person if link and not now.maybe_passed(LASTS, link.made) else None

    def end(self, link_id: str) -> None:
        del self._links[link_id]
        self._changes.write(("link", link_id), delete("links", id=link_id))

    def end_all_of(self, person: str) -> None:
        for link_id in self._ids_of(person):
            self.end(link_id)

    def end_expired(self, now: Moment) -> None:
        """So that a clock that is put back can't bring one to life."""
        for link_id in tuple(self._links):
            if self.person_of(link_id, now) is None:
                self.end(link_id)

    def _ids_of(self, person: str) -> list[str]:
        return [link_id for link_id, link in self._links.items() if link.person == person]
