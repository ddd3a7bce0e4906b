"""What the picker's ways to play would deal: a game's last set-up, for the people here now."""

from cardtable.bots import levels
from cardtable.engine.catalogue import find
from cardtable.engine.options import Option
from cardtable.engine.seats import YOU, Seat
from cardtable.engine.text import listed, plain
from cardtable.storage import names
from cardtable.storage.settings import Settings
from cardtable.storage.setup import Setup, recall

ALONE = "alone"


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
        return "" if not levels(self.last.game) else seated.pop() if len(seated) == 1 else "mixed"

    def turn_level(self, by: int) -> None:
        choices = [*([ALONE] if 1 in self.rules.sizes else []), *levels(self.last.game)]
        now = self.level() if self.level() in choices else self.last.level
        level = choices[(choices.index(now) + by) % len(choices)]
        last = self.last
        if level == ALONE:
            last = self.solo.resized(1)
        else:
            last = (last.resized(2) if now == ALONE else last).at_level(level)
        last.remember(self._settings)

    def variant(self) -> tuple[str, str] | None:
        """What there is to choose between on the picker itself, and the choice."""
        if self.rules.presets:
            preset = self.last.preset()
            return "Variant", preset.title if preset else "custom"
        if option := self._featured():
            values = self.rules.settle(len(self.solo.seats), self.solo.options)
            return option.title, option.label(values[option.name])
        return None

    def turn_variant(self, by: int) -> None:
        last = self.last
        presets = self.rules.presets
        players = len(self.solo.seats)
        if presets:
            now = last.preset()
            last = last.with_preset(presets[(presets.index(now) + by) % len(presets) if now else 0])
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
        plain_table = len(setup.seats) == self.rules.usual_size() and details
        return details if plain_table else [_sitting(setup.seats), *details]

    def _featured(self) -> Option | None:
        return next((option for option in self.rules.declared if option.featured), None)

    def _sole_person(self) -> str:
        return self.last.people[0] if len(self.last.people) == 1 else YOU


def _sitting(seats: tuple[Seat, ...]) -> str:
    people = [plain(seat.name) for seat in seats if not seat.level]
    computers = len(seats) - len(people)
    if len(people) > 1:
        return f"{len(seats)} players"
    others = {0: [], 1: ["a computer"]}.get(computers, [f"{computers} computers"])
    return listed([*people, *others])
