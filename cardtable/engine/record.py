"""Writing the text record of a match. manual/records.md describes the format."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from cardtable.engine.cards import Cards
from cardtable.engine.moves import Move
from cardtable.engine.options import written
from cardtable.engine.seats import Seat
from cardtable.engine.sight import Outcome

VERSION = 3
"""The latest format. A record is written in the first that can hold it."""
AIDS = {"hints": 1, "undo": 1, "same-deal": 2, "play-on": 2, "open-hands": 3}
"""Each kind of help, and the format that brought it."""
LONGEST_SEED = 1000
TIME = "%Y-%m-%dT%H:%M:%SZ"


class Header(NamedTuple):
    game: str
    seats: tuple[Seat, ...]
    options: Mapping[str, Any]
    seed: str
    deck: Cards | None = None
    began: str = ""
    used: tuple[str, ...] = ()
    """Those of AIDS that were."""
    stood_in: tuple[int, ...] = ()
    """The people's seats for which a computer made a move."""
    resigned: tuple[int, ...] = ()
    """The seats of those who left for good, in the order of their going."""

    def has_deal_of(self, other: "Header") -> bool:
        return (self.game, self.seed, self.deck) == (other.game, other.seed, other.deck)


def write(header: Header, outcome: Outcome | None, move_lines: Iterable[str]) -> str:
    lines = [f"cardtable {_version(header)}", f"game {header.game}"]
    lines += [f"seat {seat if seat.level else _quote(seat.name)}" for seat in header.seats]
    lines += [f"option {name} {written(value)}" for name, value in header.options.items()]
    lines.append(f"seed {_quote(header.seed)}")
    # Short lines, which mail does not wrap.
    deck = [str(card) for card in header.deck or ()]
    lines += [f"deck {' '.join(deck[at : at + 13])}" for at in range(0, len(deck), 13)]
    if header.began:
        lines.append(f"began {header.began}")
    if header.used:
        lines.append(f"used {' '.join(header.used)}")
    if header.stood_in:
        lines.append(f"stood-in {_numbers(header.stood_in)}")
    if header.resigned:
        lines.append(f"resigned {_numbers(header.resigned)}")
    if outcome:
        lines.append(f"places {' '.join(map(str, outcome.places))}")
    return "\n".join([*lines, "", *move_lines, ""])


def _version(header: Header) -> int:
    if header.resigned or any(seat.level.isdigit() for seat in header.seats):
        return 3
    return max([2 if header.stood_in else 1, *[AIDS[aid] for aid in header.used]])


def _numbers(seats: Iterable[int]) -> str:
    return " ".join(str(seat + 1) for seat in seats)


def move_line(seat: int, move: Move) -> str:
    return f"{seat + 1} {move}"


def _quote(text: str) -> str:
    """A word as it is; anything else as a JSON string that survives mail and chat."""
    if re.fullmatch(r"[\w.-]+", text) and text.lower() != "bot":
        return text
    safe = "".join(
        char if char.isprintable() and char not in '"\\“”' else json.dumps(char)[1:-1]
        for char in text
    )
    # Reading treats a run of spaces as one, so a real run is escaped.
    return '"' + re.sub(r"(?<= ) ", r"\\u0020", safe) + '"'
