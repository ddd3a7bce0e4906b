"""The names of those who play here, kept for every game."""

from collections.abc import Sequence
from contextlib import suppress

from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import YOU, Seat, folded, person
from cardtable.engine.text import plain
from cardtable.storage.settings import Settings
from cardtable.storage.setup import CHILD_AND_PARENT

_MOST = 12


def own_name(settings: Settings) -> str:
    """Of the person who plays the computer. Empty until they have been asked."""
    return next(iter(_read(settings, "name")), "")


def company(settings: Settings) -> list[str]:
    """Those who last shared the keyboard. Empty until they have been asked."""
    names = _read(settings, "company")
    return names if len(names) > 1 else []


def sharing(settings: Settings) -> bool:
    """Whether the last game from the picker was for the company, and not for one person."""
    return settings.get("sharing") is True and bool(company(settings))


def used_before(settings: Settings, more: Sequence[str] = ()) -> list[str]:
    """Names to offer, the latest first."""
    return _real([*_read(settings, "names"), *more])


def _real(names: Sequence[str]) -> list[str]:
    """Each once, without those that stand for having given none."""
    found: dict[str, str] = {}
    for name in names:
        numbered = name.removeprefix("Player ").isdigit()
        if not numbered and name not in (YOU, *CHILD_AND_PARENT):
            found.setdefault(folded(name), name)
    return list(found.values())[:_MOST]


def remember(settings: Settings, seats: Sequence[Seat]) -> None:
    people = [seat.name for seat in seats if not seat.level]
    if not people:
        return
    if len(people) == 1:
        settings.put("name", people[0])
    else:
        settings.put("company", people)
    settings.put("sharing", len(people) > 1)
    settings.put("names", _real([*people, *used_before(settings)]))


def _read(settings: Settings, key: str) -> list[str]:
    stored = settings.get(key)
    names = []
    for name in stored if isinstance(stored, list) else [stored]:
        with suppress(Refusal):
            names.append(person(plain(name) if isinstance(name, str) else "").name)
    return names
