"""Looking back over a game: all of it once it is finished, else what a spectator saw."""

from collections.abc import Iterator
from typing import Any

from cardtable.engine.cards import Card
from cardtable.engine.match import Match
from cardtable.engine.result import headline, standings
from cardtable.engine.seats import names
from cardtable.engine.sight import Sight
from cardtable.engine.text import plain


class Replay:
    def __init__(self, match: Match, *, public: bool = False) -> None:
        """`public` keeps the hands and the seed even of a finished game."""
        self._match = match
        self.rules = type(match.game)
        self.names = names(match.header.seats)
        self.steps = len(match.played)
        self.tells_all = match.outcome is not None and not public
        self.seed = plain(match.header.seed) if self.tells_all else None
        self.stacked = match.header.deck is not None

    def sight(self, step: int, seat: int | None = None) -> Sight[Any]:
        return self._match.sight_at(step, seat if self.tells_all else None)

    def lines(self) -> Iterator[str]:
        """The moves and the result, as text."""
        match = self._match
        yield f"{self.rules.title}: {', '.join(self.names)}"
        if self.seed is not None:
            yield f"Seed: {self.seed}"
        sealed = self._sealed()
        for step, (seat, move) in enumerate(match.played, 1):
            shown = f"{move.verb} (sealed)" if step in sealed else move
            yield f"{step:4}. {self.names[seat]}: {shown}"
        if match.outcome is None:
            yield "Unfinished."
            return
        yield f"{headline(match.outcome, self.names)}. {match.outcome.reason}."
        yield from standings(match.outcome, self.names)

    def _sealed(self) -> set[int]:
        """The steps whose cards no spectator has seen since."""
        seen: set[Card] = set()
        sealed = set()
        for step in range(self.steps, 0, -1):
            seen.update(card for event in self._match.events_of(step) for card in event.cards)
            if not self.tells_all and not seen.issuperset(self._match.played[step - 1].move.cards):
                sealed.add(step)
        return sealed
