"""Everyone whom the server knows: their names, their devices, whom they mute, and their news."""

import json
import secrets
import sqlite3
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from sys import intern

from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import YOU
from cardtable.lobby import names, stored
from cardtable.lobby.credentials import Credential, Kind
from cardtable.lobby.database import Changes, delete, put
from cardtable.lobby.moments import DAY, Moment
from cardtable.lobby.players import OWNER

KEYLESS_KEPT_FOR = 30 * DAY
NAME_KEPT_FOR = 365 * DAY
MOST_NEWS = 5
MOST_MUTED = 200
MOST_DEVICES = 20
_RESERVED = ("", YOU, "Computer")


@dataclass(slots=True)
class Device:
    credential: Credential
    used: float
    """The date."""
    was_listed: bool = False
    """It has come in by a line of the keys file, so striking that line out must end it."""

    @property
    def description(self) -> str:
        label = self.credential.label
        match self.credential.kind:
            case Kind.KEY:
                return label or "an SSH key"
            case Kind.TOKEN:
                return label or "a browser"
        return "a private code"


@dataclass(eq=False, slots=True)
class Person:
    id: str
    seen: Moment
    name: str = ""
    holds_name: bool = False
    """Until they have been away for a year, nobody else can have a name that looks like it."""
    invited: bool = False
    put_out: bool = False
    merged_into: str = ""
    muted: list[str] = field(default_factory=list)
    news: list[str] = field(default_factory=list)
    devices: dict[str, Device] = field(default_factory=dict)
    """By their credentials' ids."""

    @property
    def gone(self) -> bool:
        return self.put_out or bool(self.merged_into)

    @property
    def has_only_private_codes(self) -> bool:
        kinds = {device.credential.kind for device in self.devices.values()}
        return self.id != OWNER and kinds <= {Kind.PRIVATE_CODE}

    def has_room_for_devices(self, more: int) -> bool:
        return len(self.devices) + more <= MOST_DEVICES


class People:
    """All of them are in memory. Each change is also written to `changes`."""

    def __init__(self, db: sqlite3.Connection, changes: Changes) -> None:
        self._changes = changes
        self._people: dict[str, Person] = {}
        self._by_credential: dict[str, Person] = {}
        self._by_look: dict[str, str] = {}
        """The id of whoever holds each of `names.looks`."""
        for name in _RESERVED:
            self._by_look |= dict.fromkeys(names.looks(name), "")
        try:
            with stored.checked():
                self._load(db)
        except stored.Unreadable:
            raise sqlite3.DatabaseError("a person's row makes no sense") from None

    def __iter__(self) -> Iterator[Person]:
        """Those who are neither put out nor merged into another."""
        return (person for person in tuple(self._people.values()) if not person.gone)

    def __getitem__(self, person_id: str) -> Person:
        return self._people[person_id]

    def get(self, person_id: str) -> Person | None:
        return self._people.get(person_id)

    def holder_of(self, credential_id: str) -> Person | None:
        return self._by_credential.get(credential_id)

    def current_id(self, person_id: str) -> str:
        """Of the person whom they are now, after any merges."""
        person = self._people.get(person_id)
        return person.merged_into if person and person.merged_into else person_id

    def merges(self) -> dict[str, str]:
        """The id that each merged person has now."""
        return {each.id: each.merged_into for each in self._people.values() if each.merged_into}

    def add(self, wanted_id: str, now: Moment) -> Person:
        """Under another id if that has been used, so that a dropped key opens no old folder."""
        person_id = wanted_id
        while person_id in self._people:
            person_id = f"{wanted_id}-{secrets.token_hex(4)}"
        person = Person(person_id, now)
        self._people[person_id] = person
        self.save(person)
        return person

    def save(self, person: Person) -> None:
        row = {
            "id": person.id,
            "name": person.name,
            "holds_name": person.holds_name,
            "invited": person.invited,
            "put_out": person.put_out,
            "merged_into": person.merged_into,
            "muted": json.dumps(person.muted),
            "news": json.dumps(person.news),
            "seen_date": person.seen.date,
            "seen_uptime": person.seen.uptime,
        }
        self._changes.write(("person", person.id), put("people", row))

    def see(self, person: Person, now: Moment) -> None:
        person.seen = now
        self.save(person)

    # Names

    def name_of(self, person_id: str) -> str:
        """Empty for a stranger, and for whoever no longer holds a name."""
        person = self._people.get(person_id)
        return person.name if person and person.holds_name else ""

    def named(self, name: str) -> Person | None:
        """Whoever holds a name that looks like this. It proves nothing about who is asking."""
        holders = [self._by_look.get(look, "") for look in sorted(names.looks(name))]
        return self._people.get(max(holders, key=bool))

    def name_is_free(self, name: str, person_id: str | None = None) -> bool:
        """Whether it looks like nobody's, or only like this person's."""
        holders = {self._by_look[look] for look in names.looks(name) if look in self._by_look}
        return holders <= {person_id}

    def give_name(self, person: Person, wanted: str) -> None:
        """With a number after it, if it looks like another person's."""
        self._release_name(person)
        self._hold_name(person, wanted)
        self.save(person)

    def _hold_name(self, person: Person, wanted: str) -> None:
        person.name = names.told_apart(wanted, self.name_is_free)
        person.holds_name = True
        self._by_look |= dict.fromkeys(names.looks(person.name), person.id)

    def _release_name(self, person: Person) -> None:
        if person.holds_name:
            person.holds_name = False
            for look in names.looks(person.name):
                del self._by_look[look]

    # Devices

    def check_room_for_devices(self, person: Person, more: int) -> None:
        if not person.has_room_for_devices(more):
            raise Refusal(f"A person can have {MOST_DEVICES} devices at most. Drop one first")

    def use_device(self, person: Person, credential: Credential, date: float) -> None:
        """It becomes theirs, if it is not yet."""
        holder = self.holder_of(credential.id)
        device = holder.devices.pop(credential.id) if holder else Device(credential, date)
        label = credential.label or device.credential.label
        device.credential = Credential(credential.id, credential.kind, label)
        device.used = date
        self.save_device(person, device)

    def save_device(self, person: Person, device: Device) -> None:
        credential = device.credential
        person.devices[credential.id] = device
        self._by_credential[credential.id] = person
        row = {
            "id": credential.id,
            "person": person.id,
            "kind": credential.kind.value,
            "label": credential.label,
            "was_listed": device.was_listed,
            "used_date": device.used,
        }
        self._changes.write(("credential", credential.id), put("credentials", row))

    def drop_device(self, person: Person, credential_id: str) -> None:
        del person.devices[credential_id]
        del self._by_credential[credential_id]
        self._changes.write(("credential", credential_id), delete("credentials", id=credential_id))

    # Muting and news

    def muted_by(self, person_id: str) -> Collection[str]:
        person = self._people.get(person_id)
        return person.muted if person else ()

    def mute(self, person_id: str, other: str, muted: bool) -> None:
        person = self._people[person_id]
        others = [each for each in person.muted if each != other]
        person.muted = [*others, other][-MOST_MUTED:] if muted else others
        self.save(person)

    def leave_news(self, person_id: str, text: str) -> None:
        if person := self._people.get(person_id):
            person.news = [*person.news, text][-MOST_NEWS:]
            self.save(person)

    def take_news(self, person_id: str) -> list[str]:
        person = self._people[person_id]
        news = person.news
        if news:
            person.news = []
            self.save(person)
        return news

    # Ends

    def put_out(self, person: Person) -> None:
        self._drop_name_and_devices(person)
        person.put_out = True
        person.invited = False
        self.save(person)

    def merge(self, person: Person, into: Person) -> None:
        """Muting follows them both ways: whom they muted, and who muted them."""
        for device in person.devices.values():
            self.save_device(into, device)
        person.devices = {}
        self._release_name(person)
        person.merged_into = into.id
        into.invited = into.invited or person.invited
        into.muted = [*into.muted, *person.muted][-MOST_MUTED:]
        into.news = [*into.news, *person.news][-MOST_NEWS:]
        for other in self._people.values():
            if other.merged_into == person.id:
                other.merged_into = into.id
            elif person.id not in other.muted and other not in (person, into):
                continue
            muted = dict.fromkeys(map(self.current_id, other.muted))
            other.muted = [each for each in muted if each != other.id]
            self.save(other)

    def tidy(self, now: Moment, keep: Collection[str]) -> list[str]:
        """Forget those without a key, and free names, after their time. Gives who is forgotten."""
        forgotten = []
        for person in self:
            if person.id in keep:
                continue
            if person.has_only_private_codes and now.surely_passed(KEYLESS_KEPT_FOR, person.seen):
                self._drop_name_and_devices(person)
                del self._people[person.id]
                self._changes.write(("person", person.id), delete("people", id=person.id))
                forgotten.append(person.id)
            elif person.holds_name and now.surely_passed(NAME_KEPT_FOR, person.seen):
                self._release_name(person)
                self.save(person)
        return forgotten

    def _drop_name_and_devices(self, person: Person) -> None:
        self._release_name(person)
        for credential_id in tuple(person.devices):
            self.drop_device(person, credential_id)

    def _load(self, db: sqlite3.Connection) -> None:
        for row in db.execute("SELECT * FROM people"):
            person = Person(
                id=intern(stored.person_id(row["id"])),
                seen=Moment(float(row["seen_date"]), float(row["seen_uptime"])),
                name=stored.name(row["name"]),
                invited=bool(row["invited"]),
                put_out=bool(row["put_out"]),
                merged_into=stored.person_id(row["merged_into"]),
                muted=list(json.loads(row["muted"])),
                news=list(json.loads(row["news"])),
            )
            self._people[person.id] = person
            if row["holds_name"]:
                self._hold_name(person, person.name)
        for row in db.execute("SELECT * FROM credentials"):
            person = self._people[row["person"]]
            credential = Credential(intern(row["id"]), Kind(row["kind"]), row["label"])
            person.devices[credential.id] = Device(
                credential, row["used_date"], bool(row["was_listed"])
            )
            self._by_credential[credential.id] = person
