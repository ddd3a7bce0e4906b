"""One deal of an arena, played with the seats rotated so that no level keeps the good cards."""

import time
from dataclasses import dataclass
from math import ceil
from random import Random
from typing import NamedTuple

from cardtable.bots.arena.players import described, find_player
from cardtable.engine.catalogue import deal
from cardtable.engine.match import Match
from cardtable.engine.options import Options
from cardtable.engine.refusal import Refusal
from cardtable.engine.sight import Outcome
from cardtable.engine.text import quoted

MOST_MOVES = 20_000
"""Twice the longest game that the rules allow for: GOPS for seven, over 100 rounds."""


class Contest(NamedTuple):
    game: str
    levels: tuple[str, ...]
    games: int
    seed: str
    options: Options = {}

    @property
    def deals(self) -> int:
        return ceil(self.games / len(self.levels))


class Foul(Refusal):
    """A player broke off the contest."""


@dataclass
class Record:
    """What one level did with one deal."""

    games: int = 0
    score: float = 0.0
    """Its shares of the wins, added up. Playing alone, the game's own scores."""
    moves: int = 0
    seconds: float = 0.0
    longest: float = 0.0


class Thinking(NamedTuple):
    level: str
    since: float
    """So that no two moves look alike."""


class Referee:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._players = [find_player(contest.game, level) for level in contest.levels]
        self.thinking: Thinking | None = None
        """Who is choosing a move now."""

    def play_deal(self, number: int) -> list[Record]:
        """A record for each level."""
        game, levels, games, seed, options = self._contest
        players = len(levels)
        records = [Record() for _ in levels]
        for shift in range(min(players, games - number * players)):
            match = deal(game, players, seed=f"{seed}/{number}", seats=None, deck=None, **options)
            seated = [(seat + shift) % players for seat in range(players)]
            outcome = self._play(match, seated, records)
            for seat, player in enumerate(seated):
                records[player].games += 1
                if players == 1 and outcome.scores:
                    records[player].score += outcome.scores[seat]
                elif seat in outcome.winners:
                    records[player].score += 1 / len(outcome.winners)
        return records

    def _play(self, match: Match, seated: list[int], records: list[Record]) -> Outcome:
        generators = [Random(f"{match.header.seed}/{seat}") for seat in range(len(seated))]
        while not match.outcome:
            if len(match.played) >= MOST_MOVES:
                raise Foul(f"A game was still going after {MOST_MOVES:,} moves{_where(match)}")
            seat = match.waiting[0]
            self._move(match, seat, seated[seat], generators[seat], records[seated[seat]])
        return match.outcome

    def _move(self, match: Match, seat: int, player: int, random: Random, record: Record) -> None:
        level = self._contest.levels[player]
        moves = match.moves(seat)
        if len(moves) == 1 and ":" not in level:
            match.play(seat, moves[0])
            return
        sight = match.sight(seat)
        self.thinking = Thinking(level, time.monotonic())
        start = time.process_time()
        try:
            move = self._players[player](sight, random)
        except (Exception, SystemExit) as error:
            raise Foul(f"{level} raised {described(error, level)}{_where(match)}") from None
        self.thinking = None
        seconds = time.process_time() - start
        if len(moves) > 1:  # Forced moves would only flatter the mean.
            record.moves += 1
            record.seconds += seconds
            record.longest = max(record.longest, seconds)
        try:
            match.play(seat, move)
        except (Refusal, TypeError, AttributeError) as error:
            legal = ", ".join(map(str, moves[:6])) + (", ..." if len(moves) > 6 else "")
            what = quoted(move) if isinstance(error, Refusal) else "a malformed Move"
            raise Foul(
                f"{level} returned {what}, but the legal moves were {legal}{_where(match)}"
            ) from None


def _where(match: Match) -> str:
    return f"\nThis was move {len(match.played) + 1} of the deal with seed {match.header.seed!r}"
