"""What was chosen for a table, remembering it, and fitting it to other people."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from cardtable.engine.catalogue import deal, find
from cardtable.engine.game import Preset
from cardtable.engine.match import Match
from cardtable.engine.options import SWITCH_OR_DIGIT, Option, Options, variants
from cardtable.engine.reading import Rules
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import (
    LADDER,
    YOU,
    Seat,
    level_number,
    person,
    read_level,
    read_seat,
    table_names,
)
from cardtable.engine.text import quoted
from cardtable.storage.settings import Settings

QUICK_PASSES = "Passes for whoever has nothing to add. That tells the others a little."
CHILD_AND_PARENT = ["Child", "Parent"]


class Setup(NamedTuple):
    game: str
    seats: tuple[Seat, ...]
    options: Options
    """Only those that were chosen, so the others follow the size of the table."""
    open_hands: bool = False
    hints: bool | None = None
    quick_passes: bool = False
    level: str = "normal"
    """For a computer that takes a seat, which is kept while only people play."""
    damage: str = ""
    """Why the stored set-up could not be used."""

    @property
    def people(self) -> list[str]:
        return [seat.name for seat in self.seats if not seat.level]

    def deal(self) -> Match:
        options: dict[str, Any] = dict(self.options)
        return deal(self.game, seats=self.seats, **options)

    def featured(self) -> Options:
        """The options that are chosen on the picker itself, a named game's included."""
        rules = find(self.game)
        shown = {option.name for option in rules.declared if option.featured}
        shown |= _preset_options(rules)
        return {name: value for name, value in self.options.items() if name in shown}

    def table(self) -> dict[str, Any]:
        """The choices about the table rather than the game, as keywords."""
        return {
            "open_hands": self.open_hands,
            "hints": self.hints,
            "quick_passes": self.quick_passes,
        }

    def details(self) -> list[str]:
        """All that is not as usual, but for featured options and what a named game stands for."""
        rules = find(self.game)
        players = len(self.seats)
        preset = self.preset()
        declared = [
            option
            for option in rules.declared
            if not (option.featured or (preset and option.name in preset.options))
        ]
        values = rules.settle(players, self.options)
        badges = variants(declared, values, players, table_names(self.seats))
        if self.open_hands:
            badges.append("open hands")
        if self.hints is not None:
            badges.append("hints" if self.hints else "no hints")
        if self.quick_passes:
            badges.append("quick passes")
        return badges

    def preset(self) -> Preset | None:
        """The named game that this is, whatever is chosen that no named game speaks of."""
        rules = find(self.game)
        players = len(self.seats)
        values = rules.settle(players, self.options)
        for preset in rules.presets:
            with suppress(Refusal):
                wanted = rules.settle(players, preset.options)
                if all(values[name] == wanted[name] for name in _preset_options(rules)):
                    return preset
        return None

    def with_preset(self, preset: Preset) -> "Setup":
        rules = find(self.game)
        old = self.preset()
        others = {k: v for k, v in self.options.items() if k not in _preset_options(rules)}
        # A size that was chosen stays, and one that came with the last named game goes with it.
        players = len(self.seats)
        if old and old.players == players:
            players = preset.players
        players = max(players, len(self.people))
        if preset.players != rules.usual_size() or not _allows(rules, players, preset.options):
            players = preset.players
        return self._replace(options={**preset.options, **others})._seating(self.people, players)

    def resized(self, players: int) -> "Setup":
        return self._seating(self.people, players)

    def at_level(self, level: str) -> "Setup":
        seats = tuple(Seat(level=level) if seat.level else seat for seat in self.seats)
        return self._replace(seats=seats, level=level)

    def for_people(self, people: Sequence[str]) -> "Setup":
        """The same game for these people, as many as it seats. Computers fill the table."""
        rules = find(self.game)
        before = len(self.people)
        players = max(len(people), len(self.seats))
        if len(people) > 1 and before > 1:
            players = len(people) + len(self.seats) - before
        players = max(rules.sizes[0], min(players, rules.sizes[-1]))
        if not _allows(rules, players, self.options):
            players = rules.smallest_table(self.options, players)
        return self._seating(people, players)

    def _seating(self, people: Sequence[str], players: int) -> "Setup":
        """People stay where people sat, and options that this size forbids are dropped."""
        rules = find(self.game)
        people = people[:players]
        computer = Seat(level=self.level)
        seats = list(self.seats[:players])
        seats += [computer] * (players - len(seats))
        of_people = [at for at, seat in enumerate(seats) if not seat.level]
        of_computers = [at for at, seat in enumerate(seats) if seat.level]
        theirs = sorted([*of_people, *of_computers][: len(people)])
        seats = [seat if seat.level else computer for seat in seats]
        for at, name in zip(theirs, people, strict=True):
            seats[at] = Seat(name)
        options = dict(self.options)
        if not _allows(rules, players, options):
            options = {}
            for name, value in self.options.items():
                if _allows(rules, players, {**options, name: value}):
                    options[name] = value
        return self._replace(seats=tuple(seats), options=options)

    def remember(self, settings: Settings) -> None:
        stored: dict[str, Any] = {
            "seats": [_stored_seat(seat) for seat in self.seats],
            "options": {},
            "open-hands": self.open_hands,
            "hints": self.hints,
            "quick-passes": self.quick_passes,
            **_stored_level(self.level),
        }
        for option in find(self.game).declared:
            if option.name in self.options:
                stored.setdefault(_shelf(option), {})[option.name] = self.options[option.name]
        settings.put(f"setup {self.game}", stored)


def for_a_child(rules: Rules, preset: Preset, with_parent: bool) -> Setup:
    """Under no real names, so that the child's games stay out of a grown-up's standings."""
    people = CHILD_AND_PARENT if with_parent else [YOU]
    computers = [Seat(level="easy")] * (preset.players - len(people))
    seats = (*map(Seat, people), *computers)
    return Setup(rules.name(), seats, preset.options, open_hands=rules.hidden_hands, level="easy")


def recall(settings: Settings, rules: Rules, name: str) -> Setup:
    """The last set-up of this game, or else `name` against the computer."""
    stored = settings.get(f"setup {rules.name()}")
    computers = [Seat(level="normal")] * (rules.usual_size() - 1)
    usual = Setup(rules.name(), (Seat(name), *computers), {})
    try:
        return usual if stored is None else _read(stored, rules, usual)
    except Refusal as reason:
        return usual._replace(damage=f"The set-up in settings.json was passed over: {reason}")


def _read(stored: object, rules: Rules, usual: Setup) -> Setup:
    if not isinstance(stored, dict):
        raise Refusal("it is not a JSON object")
    seats = tuple(map(_seat, _field(stored, "seats", list))) or usual.seats
    given = {}
    for shelf in dict.fromkeys(["options", *map(_shelf, rules.declared)]):
        given.update(_field(stored, shelf, dict))
    settled = rules.settle(len(seats), given)
    chosen = [typed.lower().replace("_", "-") for typed in given]
    seated = next((seat.level for seat in seats if seat.level), "")
    return Setup(
        rules.name(),
        seats,
        {name: settled[name] for name in chosen},
        bool(_switch(stored, "open-hands")),
        _switch(stored, "hints"),
        bool(_switch(stored, "quick-passes")),
        seated or _level(stored) or usual.level,
    )


def _shelf(option: Option) -> str:
    """Where it is stored. A release passes over a whole set-up for one option that it doesn't
    know, so each option is under a key that older releases don't read."""
    if option.since:
        return f"options since {option.since}"
    return "later options" if option.quiet else "options"


def _field(stored: dict[str, Any], key: str, kind: type) -> Any:
    value = stored.get(key)
    if not isinstance(value, kind | None):
        raise Refusal(f"{key} can't be {quoted(value)}")
    return value or kind()


def _seat(stored: object) -> Seat:
    match stored:
        case str():
            return read_seat(stored)
        case dict() if level := _level(stored):
            return Seat(level=level)
        case {"name": str() | int() as name}:
            return person(str(name))
    raise Refusal(f"a seat has a name or a level, unlike {quoted(stored)}")


def _stored_seat(seat: Seat) -> dict[str, str]:
    return _stored_level(seat.level) if seat.level else {"name": seat.name}


def _stored_level(level: str) -> dict[str, str]:
    """Version 1.0.0 knows only the levels that have names, so it is given the nearest."""
    if not level.isdigit():
        return {"level": level}
    named = nearest_level(level, [each for each in LADDER if not each.isdigit()])
    return {"level": named, "later level": level}


def _level(stored: dict[str, Any]) -> str:
    """Empty if there is none. A name that someone has edited wins over the number beside it."""
    level = read_level(stored["level"]) if stored.get("level") else ""
    if stored.get("later level"):
        later = read_level(stored["later level"])
        if _stored_level(later)["level"] == level:
            return later
    return level


def nearest_level(level: str, offered: Sequence[str]) -> str:
    return min(offered, key=lambda each: abs(level_number(each) - level_number(level)))


def _switch(stored: dict[str, Any], key: str) -> bool | None:
    value = stored.get(key)
    switch = SWITCH_OR_DIGIT.get(str(value).strip().lower())
    if switch is None and value is not None:
        raise Refusal(f"{key} can be true or false, not {quoted(value)}")
    return switch


def _allows(rules: Rules, players: int, options: Options) -> bool:
    try:
        rules.settle(players, options)
    except Refusal:
        return False
    return True


def _preset_options(rules: Rules) -> set[str]:
    return {name for preset in rules.presets for name in preset.options}
