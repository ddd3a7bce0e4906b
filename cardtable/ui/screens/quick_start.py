"""What the picker's ways to play would deal: a game's last set-up, for the people here now."""

from typing import NamedTuple

from cardtable.bots import levels
from cardtable.engine.catalogue import find
from cardtable.engine.options import Option
from cardtable.engine.seats import LADDER, YOU, Seat, level_number, level_title
from cardtable.engine.text import listed, plain
from cardtable.storage import names
from cardtable.storage.settings import Settings
from cardtable.storage.setup import Setup, nearest_level, recall

ALONE = "alone"
MIXED = "mixed"


class Variant(NamedTuple):
    title: str
    chosen: str


class QuickStart:
    def __init__(self, settings: Settings, game: str, player: str) -> None:
        """`player` is the name that a remote player came in under, or YOU."""
        self.rules = find(game)
        self._settings = settings
        self.name = names.own_name(settings) if player == YOU else player
        """Empty until it has been asked for."""
        self.company = names.company(settings)
        self.last = recall(settings, self.rules, self.name or YOU)
        self.solo = self.last.for_people([self.name or self._sole_person()])

    def shared(self) -> Setup:
        return self.last.for_people(self.company or ["Player 1", "Player 2"])

    def for_form(self) -> Setup:
        """For those who played last, unless the set-up alone knows who they are."""
        people = len(self.last.people)
        if not people or (people > 1 and not self.company):
            return self.last
        return self.shared() if names.sharing(self._settings) else self.solo

    def level(self) -> str:
        """Of the computers, in a word. Empty where all would play alike."""
        seated = {seat.level for seat in self.solo.seats if seat.level}
        if not seated:
            return ALONE
        if not levels(self.last.game):
            return ""
        return seated.pop() if len(seated) == 1 else MIXED

    def level_label(self) -> str:
        level = self.level()
        return level_label(self.last.game, level) if level in LADDER else level

    def advice(self, suggested: str) -> tuple[str, ...]:
        """On the level that would be an even match, from the longest wording to the shortest."""
        if not suggested or self.level() == ALONE:
            return ()
        if suggested == self.level():
            return "an even match", "even"
        numbered = len(levels(self.last.game)) == len(LADDER)
        word = str(level_number(suggested)) if numbered else suggested
        return f"even match: {word}", f"try {word}", f"→{word}"

    def turn_level(self, by: int) -> None:
        offered = levels(self.last.game) or ("normal",)
        choices = [ALONE, *offered] if 1 in self.rules.sizes else list(offered)
        now = ALONE if self.level() == ALONE else nearest_level(self.last.level, offered)
        level = choices[(choices.index(now) + by) % len(choices)]
        if level == ALONE:
            setup = self.solo.resized(1)
        elif now == ALONE:
            setup = self.last.resized(2).at_level(level)
        else:
            setup = self.last.at_level(level)
        setup.remember(self._settings)

    def variant(self) -> Variant | None:
        """What there is to choose between on the picker itself, and the choice."""
        if self.rules.presets:
            preset = self.last.preset()
            return Variant("Variant", preset.title if preset else "custom")
        if option := self._featured():
            values = self.rules.settle(len(self.solo.seats), self.solo.options)
            return Variant(option.title, option.label(values[option.name]))
        return None

    def turn_variant(self, by: int) -> None:
        last = self.last
        presets = self.rules.presets
        players = len(self.solo.seats)
        if presets:
            now = last.preset()
            at = (presets.index(now) + by) % len(presets) if now else 0
            last = last.with_preset(presets[at])
        elif option := self._featured():
            values = option.allowed(players)
            at = values.index(last.options.get(option.name, option.usual(players)))
            last = last._replace(
                options={**last.options, option.name: values[(at + by) % len(values)]}
            )
        last.remember(self._settings)

    def summary(self, shared: bool) -> list[str]:
        """The set-up in words, but for what the picker's other rows show."""
        setup = self.shared() if shared else self.solo
        named = []
        option = self._featured()
        if option and self.rules.presets and not setup.preset():
            named = [option.label(setup.options.get(option.name, option.usual(len(setup.seats))))]
        details = [*named, *setup.details()]
        if details and len(setup.seats) == self.rules.usual_size():
            return details
        return [_sitting(setup.seats), *details]

    def _featured(self) -> Option | None:
        return next((option for option in self.rules.declared if option.featured), None)

    def _sole_person(self) -> str:
        return self.last.people[0] if len(self.last.people) == 1 else YOU


def level_label(game: str, level: str) -> str:
    """With its number, in a game that has levels between the named ones."""
    if level.isdigit() or len(levels(game)) < len(LADDER):
        return level_title(level)
    return f"{level_number(level)} {level}"


def _sitting(seats: tuple[Seat, ...]) -> str:
    people = [plain(seat.name) for seat in seats if not seat.level]
    computers = len(seats) - len(people)
    if len(people) > 1:
        return f"{len(seats)} players"
    if not computers:
        return listed(people)
    return listed([*people, "a computer" if computers == 1 else f"{computers} computers"])
