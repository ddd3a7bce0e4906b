"""What the server remembers of each player: a key's one name, whom they mute, and unread news."""

import json
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from cardtable.engine.seats import YOU, folded
from cardtable.engine.text import plain
from cardtable.lobby import stored
from cardtable.lobby.log import Tell
from cardtable.lobby.players import DAY, KEPT_FOR
from cardtable.storage import files
from cardtable.storage.writer import Writer

FILE = "people.json"
FORMAT = 1
NAME_KEPT_FOR = 365 * DAY
MOST_NEWS = 5
MOST_MUTED = 200


@dataclass
class Person:
    name: str = ""
    """Empty for a guest, who has no claim on a name after leaving."""
    muted: list[str] = field(default_factory=list)
    news: list[str] = field(default_factory=list)
    seen: float = field(default_factory=time.time)


class Roster:
    def __init__(self, folder: Path, writer: Writer, log: Tell) -> None:
        self._path = folder / FILE
        self._writer = writer
        self._people: dict[str, Person] = {}
        self._writable = True
        try:
            self._people = _read(self._path)
        except stored.Unreadable as reason:
            self._writable = False
            log(f"Skipped {self._path}: {reason}. Names are not kept until it is mended or deleted")

    def name_of(self, player: str) -> str:
        return self._people[player].name if player in self._people else ""

    def taken(self, but: str = "") -> set[str]:
        """The folded names that belong to anyone but this player."""
        names = [each.name for player, each in self._people.items() if player != but]
        return {folded(name) for name in (*names, YOU, "Computer")}

    def name(self, player: str, name: str) -> None:
        person = self._person(player)
        if person.name != name or time.time() - person.seen > DAY:
            person.name = name
            person.seen = time.time()
            self._save()

    def muted_by(self, player: str) -> Collection[str]:
        return self._people[player].muted if player in self._people else ()

    def mute(self, player: str, other: str, muted: bool) -> None:
        person = self._person(player)
        others = [each for each in person.muted if each != other]
        person.muted = [*others, other][-MOST_MUTED:] if muted else others
        self._save()

    def leave_news(self, player: str, text: str) -> None:
        person = self._person(player)
        person.news = [*person.news, text][-MOST_NEWS:]
        self._save()

    def take_news(self, player: str) -> list[str]:
        person = self._people.get(player)
        if not (person and person.news):
            return []
        news = person.news
        person.news = []
        self._save()
        return news

    def forget(self, player: str) -> None:
        if self._people.pop(player, None):
            self._save()

    def tidy(self, keep: Collection[str]) -> None:
        for player, each in tuple(self._people.items()):
            kept_for = NAME_KEPT_FOR if each.name else KEPT_FOR
            if player not in keep and time.time() - each.seen > kept_for:
                self.forget(player)

    def _person(self, player: str) -> Person:
        return self._people.setdefault(player, Person())

    def _save(self) -> None:
        if self._writable:
            people = {player: vars(each) for player, each in self._people.items()}
            data = json.dumps({"format": FORMAT, "people": people}).encode()
            self._writer.latest(FILE, partial(files.replace, self._path, data))


def _read(path: Path) -> dict[str, Person]:
    with stored.checked():
        if not path.exists():
            return {}
        return {
            stored.player(player): Person(
                stored.name(each["name"]),
                [stored.player(other) for other in each["muted"]],
                [plain(stored.text(line)) for line in each["news"]],
                stored.moment(each["seen"]),
            )
            for player, each in stored.read(path, FORMAT)["people"].items()
        }
