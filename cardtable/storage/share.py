"""Playing a finished game's deal again: here, or elsewhere from one command."""

import re
import sys
from typing import Any

from cardtable.engine.catalogue import deal, find
from cardtable.engine.match import Match
from cardtable.engine.options import written
from cardtable.engine.record import Header
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import Seat
from cardtable.engine.text import plain

POWERSHELL = sys.platform == "win32"


def same_deal(header: Header) -> Match:
    """A new match of the same cards and seats, marked as aided."""
    options: dict[str, Any] = dict(header.options)
    match = deal(header.game, seats=header.seats, seed=header.seed, deck=_deck(header), **options)
    match.note_help("same-deal")
    return match


def command(header: Header, powershell: bool = POWERSHELL) -> str:
    """The command that deals this game again. A Refusal, for a seed that no shell can pass."""
    return " ".join(words(header, powershell))


def words(header: Header, powershell: bool = POWERSHELL) -> list[str]:
    """The same, each quoted."""
    rules = find(header.game)
    players = len(header.seats)
    values = rules.settle(players, header.options)
    quote = _for_powershell if powershell else _for_sh
    seats = [_seat(seat, at) for at, seat in enumerate(header.seats)]
    flags = []
    for option in rules.declared:
        value = values[option.name]
        if value != option.usual(players):
            switch = [f"--{option.name}" if value else f"--no-{option.name}"]
            flags += switch if option.is_switch else [f"--{option.name}", written(value)]
    if deck := _deck(header):
        flags += ["--deck", deck]
    seed = header.seed
    if re.search("[\0\ud800-\udc7f\udd00-\udfff]", seed) or (powershell and seed != plain(seed)):
        raise Refusal("This game's seed holds a character that a command can't. Send its record.")
    flags += [f"--seed={seed}"] if seed.startswith("-") or not seed else ["--seed", seed]
    dashed = any(seat.startswith("-") for seat in seats)
    given = [*flags, "--", *seats] if dashed else [*seats, *flags]
    return ["cardtable", header.game, *map(quote, given)]


def _deck(header: Header) -> str | None:
    return None if header.deck is None else ",".join(map(str, header.deck))


def _seat(seat: Seat, at: int) -> str:
    """Names don't change the deal, so one that would be read as a computer's is replaced."""
    name = plain(seat.name).strip()
    if seat.level:
        return str(seat)
    return f"Player {at + 1}" if name.partition(":")[0].lower() in ("bot", "") else name


def _for_sh(word: str) -> str:
    """Not shlex.quote, which leaves zsh its `=word`, fish its backslash, and controls bare."""
    if re.fullmatch(r"[\w.,:-]+", word):
        return word
    if not word.isprintable():
        data = word.encode(errors="surrogateescape")
        return "$'" + "".join(chr(b) if bytes([b]).isalnum() else f"\\{b:03o}" for b in data) + "'"
    parts = filter(None, re.split(r"(['\\])", word))
    return "".join(f"\\{part}" if part in ("'", "\\") else f"'{part}'" for part in parts)


def _for_powershell(word: str) -> str:
    if re.fullmatch(r"(--)?[A-Za-z][\w:-]*|[0-9]+", word):
        return word
    return "'" + re.sub("(['‘’‚‛])", r"\1\1", word) + "'"
