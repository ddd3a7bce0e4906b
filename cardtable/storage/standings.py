"""Wins, streaks and head-to-head, worked out from the finished records."""

import os
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from cardtable.bots import levels
from cardtable.engine.reading import LARGEST, Reading
from cardtable.engine.record import Header
from cardtable.engine.refusal import Refusal
from cardtable.engine.text import plain
from cardtable.games import find
from cardtable.storage import files
from cardtable.storage.saves import Saves, records_in


@dataclass(slots=True)
class Score:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    streak: int = 0
    best: int = 0

    def add(self, place: int, best_other: int) -> None:
        self.won += place < best_other
        self.drawn += place == best_other
        self.lost += place > best_other
        self.streak = self.streak + 1 if place < best_other else 0
        self.best = max(self.best, self.streak)


class Sheet(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: list[tuple[str | int, ...]]


_Scores = defaultdict[tuple[str, ...], Score]


@dataclass
class _Book:
    by_game: _Scores = field(default_factory=lambda: defaultdict(Score))
    by_rival: _Scores = field(default_factory=lambda: defaultdict(Score))

    def add(self, header: Header, places: tuple[int, ...]) -> None:
        game = find(header.game).title + " alone" * (len(places) == 1)
        computer = "Computer ({})" if levels(header.game) else "Computer"
        called = [computer.format(s.level) if s.level else plain(s.name) for s in header.seats]
        for at, seat in enumerate(header.seats):
            if seat.level:
                continue
            rivals = [other for other in range(len(places)) if other != at]
            best_other = min((places[other] for other in rivals), default=2)
            self.by_game[called[at], game].add(places[at], best_other)
            # Computers of one level are one rival, at the best of their places.
            for rival in {called[other] for other in rivals}:
                theirs = min(places[other] for other in rivals if called[other] == rival)
                self.by_rival[called[at], rival, game].add(places[at], theirs)

    def sheets(self, note: str) -> list[Sheet]:
        figures = ("Games", "Won", "Drawn", "Lost", "Streak", "Best")
        return [
            Sheet(f"Results{note}", ("Player", "Game", *figures), _rows(self.by_game)),
            Sheet(
                f"Head to head{note}", ("Player", "Against", "Game", *figures), _rows(self.by_rival)
            ),
        ]


def _rows(scores: _Scores) -> list[tuple[str | int, ...]]:
    return [
        (*key, s.won + s.drawn + s.lost, s.won, s.drawn, s.lost, s.streak, s.best)
        for key, s in sorted(scores.items(), key=lambda item: item[0])
    ]


def gather(saves: Saves) -> tuple[list[Sheet], list[str]]:
    """The sheets that have any rows, and a line on each record that could not be read."""
    games, damaged = [], []
    for path in records_in(saves.finished):
        try:
            with open(path, "rb", buffering=0) as file:
                status = os.fstat(file.fileno())
                reading = Reading(file.read(min(status.st_size, LARGEST) + 1), find)
            places = reading.places
            if len(places) != len(reading.header.seats):
                outcome = reading.match().outcome
                if outcome is None:
                    raise Refusal("this game is unfinished")
                places = outcome.places
            games.append((reading.header.began, status.st_mtime_ns, path, reading.header, places))
        except OSError as error:
            damaged.append(f"{files.named(Path(path), saves.show_paths)}: {files.why(error)}")
        except Refusal as reason:
            damaged.append(f"{files.named(Path(path), saves.show_paths)}: {reason}")

    unaided, aided = _Book(), _Book()
    for *_, header, places in sorted(games):
        (aided if header.used else unaided).add(header, places)
    sheets = unaided.sheets("") + aided.sheets(", with undo or hints")
    return [sheet for sheet in sheets if sheet.rows], damaged
