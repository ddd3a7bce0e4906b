"""Playing a finished game's deal again: here, or elsewhere from one command."""

import re
import sys
from collections.abc import Callable
from typing import Any

from cardtable.engine.catalogue import deal, find
from cardtable.engine.match import Match
from cardtable.engine.options import written
from cardtable.engine.record import Header
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import Seat
from cardtable.engine.text import plain

POWERSHELL = sys.platform == "win32"
_FEWEST_COLUMNS = 20
"""With too few for a quoted character, a word could never be used up."""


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
    quote = _for_powershell if powershell else _for_sh
    return [quote(word) for word in _arguments(header, powershell)]


def rows(
    header: Header, columns: int, width: Callable[[str], int] = len, powershell: bool = POWERSHELL
) -> list[str]:
    """The command in rows that a shell joins again, for selecting on a screen.

    Draw them from edge to edge: a space before a row, or after its mark, would split a word.
    """
    mark = "`" if powershell else "\\"
    room = max(columns, _FEWEST_COLUMNS) - len(mark)
    done: list[str] = []
    row = ""
    for word in _arguments(header, powershell):
        first, *rest = _pieces(word, room, width, powershell)
        if row and (rest or width(f"{row} {first} ") > room):
            done.append(row + " " * (room - width(row)) + mark)
            row = ""
        row = f"{row} {first}" if row else first
        for piece in rest:
            done.append(row if powershell else row + "''" * ((room - width(row)) // 2) + mark)
            row = piece
    return [*done, row]


def _pieces(word: str, room: int, width: Callable[[str], int], powershell: bool) -> list[str]:
    """The word, quoted in as many pieces as it needs. The last leaves room for a space."""
    quote = _for_powershell if powershell else _for_sh
    if width(quote(word)) < room:
        return [quote(word)]
    if powershell:
        # PowerShell can't continue a word on the next row, but it can add strings up.
        quote = _in_single_quotes
        room -= len("(+")
    pieces = []
    while width(quote(word)) >= room:
        end = 1
        while end + 1 < len(word) and width(quote(word[: end + 1])) <= room:
            end += 1
        pieces.append(quote(word[:end]))
        word = word[end:]
    pieces.append(quote(word))
    if powershell:
        return ("(" + "+\n".join(pieces) + ")").split("\n")
    return pieces


def _arguments(header: Header, powershell: bool) -> list[str]:
    rules = find(header.game)
    players = len(header.seats)
    values = rules.settle(players, header.options)
    seats = [_seat(seat, at, powershell) for at, seat in enumerate(header.seats)]
    flags = []
    for option in rules.declared:
        value = values[option.name]
        if value != option.usual(players):
            switch = [f"--{option.name}" if value else f"--no-{option.name}"]
            flags += switch if option.is_switch else [f"--{option.name}", written(value)]
    if deck := _deck(header):
        flags += ["--deck", deck]
    seed = header.seed
    if re.search("[\0\ud800-\udc7f\udd00-\udfff]", seed) or (powershell and _garbled(seed)):
        raise Refusal("This game's seed holds a character that a command can't. Send its record.")
    flags += [f"--seed={seed}"] if seed.startswith("-") or not seed else ["--seed", seed]
    dashed = any(seat.startswith("-") for seat in seats)
    given = [*flags, "--", *seats] if dashed else [*seats, *flags]
    return ["cardtable", header.game, *given]


def _deck(header: Header) -> str | None:
    return None if header.deck is None else ",".join(map(str, header.deck))


def _seat(seat: Seat, at: int, powershell: bool) -> str:
    """Names don't change the deal, so one that would not arrive as itself is replaced."""
    if seat.level:
        return str(seat)
    name = plain(seat.name).strip()
    if name.partition(":")[0].lower() in ("bot", "") or (powershell and _garbled(name)):
        return f"Player {at + 1}"
    return name


def _garbled(word: str) -> bool:
    """Whether a PowerShell would change the word on its way to a program.

    Version 5.1 puts a word with a space in double quotes, and escapes nothing inside them.
    """
    escapes_its_quote = word.endswith("\\") and any(char.isspace() for char in word)
    return word != plain(word) or '"' in word or escapes_its_quote or word == "--%"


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
    # A number with a leading zero, or a long one, would be read as a number and written anew.
    if re.fullmatch(r"(--)?[A-Za-z][\w:-]*|0|[1-9][0-9]{0,8}", word):
        return word
    return _in_single_quotes(word)


def _in_single_quotes(word: str) -> str:
    return "'" + re.sub("(['‘’‚‛])", r"\1\1", word) + "'"
