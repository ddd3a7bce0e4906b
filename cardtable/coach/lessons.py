"""A guided first game: a stacked deal, and the moves that bring up each rule once.

A game's lesson is the lesson.toml in its folder. The learner has the first seat.
"""

import tomllib
from pathlib import Path
from typing import NamedTuple

from cardtable.engine.catalogue import deal, entry_of, find
from cardtable.engine.match import Match
from cardtable.engine.moves import Move, read_move
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import Seat

LEARNER = 0


class Step(NamedTuple):
    say: str
    move: Move


def has_lesson(game: str) -> bool:
    return _file(game).is_file()


def _file(game: str) -> Path:
    return entry_of(game).folder / "lesson.toml"


class Lesson:
    def __init__(self, game: str, learner: str) -> None:
        rules = find(game)
        if not has_lesson(rules.name()):
            raise Refusal(f"{rules.title} has no lesson")
        data = tomllib.loads(_file(rules.name()).read_text("utf-8"))
        self.steps = [Step(step["say"], read_move(step["move"])) for step in data["steps"]]
        self.ending: str = data["ending"]
        self._replies = [read_move(move) for step in data["steps"] for move in step.get("then", ())]
        seats = [Seat(learner), *[Seat(level="easy")] * (rules.usual_size() - 1)]
        self.match = deal(game, seats=seats, seed="lesson", deck=data["deck"], **data["options"])

    def reached(self, moves: int) -> int:
        """How many steps the learner had taken after this many moves of the match."""
        return sum(seat == LEARNER for seat, _ in self.match.played[:moves])

    def reply(self, match: Match) -> Move | None:
        """The computers' next move, for as long as the lesson has one for them."""
        made = sum(seat != LEARNER for seat, _ in match.played)
        return self._replies[made] if match is self.match and made < len(self._replies) else None
