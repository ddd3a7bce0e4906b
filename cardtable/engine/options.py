"""A game's options, as data. The flags, the set-up form and the record all derive from it."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from cardtable.engine.refusal import Refusal, unknown
from cardtable.engine.seats import YOU
from cardtable.engine.text import listed, quoted

Value = bool | int | str
Options = Mapping[str, Value]

SWITCH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
SWITCH_OR_DIGIT = SWITCH | {"1": True, "0": False}


class Option(NamedTuple):
    name: str
    title: str
    help: str
    default: Value | Callable[[int], Value]
    """A function where it depends on the number of players."""
    values: Sequence[Value] | Callable[[int], Sequence[Value]] = (False, True)
    """Likewise. Left out, the option is a switch."""
    labels: Mapping[Value, str] = {}
    """What players call a value, where that differs from how it is typed."""
    badge: str = ""
    """How a screen names the variant, with {} for the value. Left out: the title, or the label."""
    featured: bool = False
    """Offered on the picker itself, and always named on the game's screen."""
    meanings: Mapping[Value, str] = {}
    """A line on each value, where `help` would only list them."""
    quiet: bool = False
    """Left out of a record while at its default, so that releases without it can open that."""
    since: str = ""
    """The version that added it, if after 1.0.0. Older ones must not find it in their settings."""
    seat_verb: str = ""
    """For a value that is a seat, from 1: what that seat does. 'lead' gives 'Ann leads'."""

    def usual(self, players: int) -> Value:
        return self.default(players) if callable(self.default) else self.default

    def allowed(self, players: int) -> Sequence[Value]:
        return self.values(players) if callable(self.values) else self.values

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    def label(self, value: Value) -> str:
        return self.labels.get(value, written(value))

    def worth_naming(self, value: Value, players: int) -> bool:
        return self.featured or value != self.usual(players)

    def meaning(self, value: Value) -> str:
        return self.meanings.get(value, self.help)

    def span(self, players: int) -> str:
        """The allowed values in words: '1 to 4', 'colour or suit'."""
        allowed = self.allowed(players)
        if isinstance(allowed, range) and len(allowed) > 2:
            return f"{allowed[0]} to {allowed[-1]}"
        return listed(map(written, allowed), "or")

    def read(self, typed: object, players: int) -> Value:
        """The value that a string, int or bool stands for, in any letter case."""
        word = str(typed).strip().lower().replace("_", "-").replace(" ", "-")
        if word == "color":
            word = "colour"
        allowed = self.allowed(players)
        if self.is_switch:
            known: Mapping[str, Value] = SWITCH_OR_DIGIT
        elif isinstance(allowed, range):  # It may be long, and every record's header is read.
            is_allowed = re.fullmatch(r"0|[1-9][0-9]{0,8}", word) and int(word) in allowed
            known = {word: int(word)} if is_allowed else {}
        else:
            known = {written(value): value for value in allowed}
        if word not in known:
            table = f" with {players} at the table" if callable(self.values) else ""
            raise Refusal(
                f"{self.name} can't be {quoted(typed)}{table}: choose {self.span(players)}"
            )
        return known[word]


def written(value: Value) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def settle(declared: Sequence[Option], given: Mapping[str, object], players: int) -> Options:
    """Every option's value: the given ones checked, the rest at their defaults."""
    by_name = {option.name: option for option in declared}
    values = {option.name: option.usual(players) for option in declared}
    for typed, value in given.items():
        name = typed.lower().replace("_", "-")
        if name not in by_name:
            raise unknown("option", typed, by_name)
        values[name] = by_name[name].read(value, players)
    return values


def recorded(declared: Sequence[Option], values: Options, players: int) -> Options:
    """The values that a record names."""
    return {
        option.name: values[option.name]
        for option in declared
        if not option.quiet or values[option.name] != option.usual(players)
    }


def variants(
    declared: Sequence[Option], values: Options, players: int, names: Sequence[str] = ()
) -> list[str]:
    """The names of the variants in force. Given the players' `names`, a seat goes by its own."""
    badges = []
    for option in declared:
        value = values.get(option.name, option.usual(players))
        if option.worth_naming(value, players):
            badges.append(_badge(option, value, names))
    return badges


def _badge(option: Option, value: Value, names: Sequence[str]) -> str:
    if option.seat_verb and names and value:
        name = names[int(value) - 1]
        return f"{name} {option.seat_verb}" if name == YOU else f"{name} {option.seat_verb}s"
    if not option.badge:
        return option.title if option.is_switch else option.label(value)
    badge = option.badge.format(written(value))
    return badge.removesuffix("s") if badge.startswith("1 ") else badge


def first_seat() -> Option:
    """The option of games that are played in turn."""
    return Option(
        "first",
        title="Who starts",
        help="By custom, the youngest starts.",
        default=1,
        values=lambda players: range(1, players + 1),
        badge="seat {} first",
        seat_verb="start",
    )
