"""Looking back over a game: all of it once it is finished, else what a spectator saw."""

from collections.abc import Iterator
from typing import Any

from cardtable.engine.match import Match
from cardtable.engine.result import headline, standings
from cardtable.engine.seats import table_names
from cardtable.engine.sight import Sight
from cardtable.engine.text import plain


class Replay:
    def __init__(self, match: Match, *, public: bool = False, tells_all: bool = False) -> None:
        """`public` keeps the hands and the seed even of a finished game.

        `tells_all` shows them even of an unfinished one: for a branch of a game that is over.
        """
        self.match = match
        self.rules = type(match.game)
        self.names = table_names(match.header.seats)
        self.steps = len(match.played)
        self.tells_all = tells_all or (match.outcome is not None and not public)
        self.seed = plain(match.header.seed) if self.tells_all else None

    def sight(self, step: int, seat: int | None = None) -> Sight[Any]:
        return self.match.sight_at(step, seat if self.tells_all else None)

    def side_of(self, player: str) -> int:
        """The seat that this player most likely wants: their own, or else the person who lost."""
        seats = self.match.header.seats
        outcome = self.match.outcome
        places = outcome.places if outcome else (0,) * len(seats)
        own = [at for at, seat in enumerate(seats) if seat.name == player]
        people = [at for at, seat in enumerate(seats) if not seat.level]
        return max(own or people or range(len(seats)), key=lambda at: places[at])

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
        sealed = not self.tells_all and self.match.is_sealed(step, at=self.steps)
        return f"{move.verb} (sealed)" if sealed else str(move)
