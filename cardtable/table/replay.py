"""Looking back over a game: all of it once it is finished, else what a spectator saw."""

from collections.abc import Iterator
from typing import Any

from cardtable.engine.match import Match
from cardtable.engine.result import headline, standings
from cardtable.engine.seats import names
from cardtable.engine.sight import Sight
from cardtable.engine.text import plain


class Replay:
    def __init__(self, match: Match, *, public: bool = False) -> None:
        """`public` keeps the hands and the seed even of a finished game."""
        self.match = match
        self.rules = type(match.game)
        self.names = names(match.header.seats)
        self.steps = len(match.played)
        self.tells_all = match.outcome is not None and not public
        self.seed = plain(match.header.seed) if self.tells_all else None
        self.stacked = match.header.deck is not None

    def sight(self, step: int, seat: int | None = None) -> Sight[Any]:
        return self.match.sight_at(step, seat if self.tells_all else None)

    def lines(self) -> Iterator[str]:
        """The moves and the result, as text."""
        match = self.match
        yield f"{self.rules.title}: {', '.join(self.names)}"
        if self.seed is not None:
            yield f"Seed: {self.seed}"
        for step, (seat, _) in enumerate(match.played, 1):
            yield f"{step:4}. {self.names[seat]}: {self.move_text(step)}"
        if match.outcome is None:
            yield "Unfinished."
            return
        yield f"{headline(match.outcome, self.names)}. {match.outcome.reason}."
        yield from standings(match.outcome, self.names)

    def move_text(self, step: int) -> str:
        """The move that reached this step, without its cards while they are secret."""
        move = self.match.played[step - 1].move
        if self.tells_all or not self.rules.is_secret(move):
            return str(move)
        shown_by = self.rules.secret[move.verb]
        later = (self.match.events_of(each) for each in range(step, self.steps + 1))
        shown = any(event.kind == shown_by for events in later for event in events)
        return str(move) if shown else f"{move.verb} (sealed)"
