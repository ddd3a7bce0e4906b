"""What was chosen for a table, and remembering it for next time."""

from typing import Any, NamedTuple

from cardtable.engine.match import Match
from cardtable.engine.options import Options
from cardtable.engine.reading import Rules
from cardtable.engine.seats import Seat, person, read_level
from cardtable.games import deal, find
from cardtable.storage.settings import Settings


class Setup(NamedTuple):
    game: str
    seats: tuple[Seat, ...]
    options: Options
    """Only those that were chosen, so the others follow the size of the table."""
    open_hands: bool = False
    hints: bool | None = None

    def deal(self) -> Match:
        options: dict[str, Any] = dict(self.options)
        return deal(self.game, seats=self.seats, **options)

    def featured(self) -> Options:
        """The options that the picker shows, and so the only ones that a quick start may use."""
        shown = [option.name for option in find(self.game).declared if option.featured]
        return {name: value for name, value in self.options.items() if name in shown}

    def remember(self, settings: Settings) -> None:
        seats = [{"level": s.level} if s.level else {"name": s.name} for s in self.seats]
        chosen = {"options": dict(self.options), "open-hands": self.open_hands, "hints": self.hints}
        settings.put(f"setup {self.game}", {"seats": seats, **chosen})


def against_computer(rules: Rules, name: str, level: str = "normal") -> tuple[Seat, ...]:
    return (Seat(name), *[Seat(level=level)] * (rules.usual_size() - 1))


def recall(settings: Settings, rules: Rules, name: str) -> Setup:
    """The last set-up of this game, or else `name` against the computer."""
    stored = settings.get(f"setup {rules.name()}")
    try:
        seats = tuple(
            Seat(level=read_level(seat["level"])) if "level" in seat else person(seat["name"])
            for seat in stored["seats"]
        )
        settled = rules.settle(len(seats), stored["options"])
        options = {option: settled[option] for option in stored["options"]}
        hints = None if stored["hints"] is None else bool(stored["hints"])
        return Setup(rules.name(), seats, options, bool(stored["open-hands"]), hints)
    except (TypeError, LookupError, ValueError, AttributeError):
        return Setup(rules.name(), against_computer(rules, name), {})
