"""Reading a record, as it is after Notepad, mail or chat."""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from io import StringIO
from itertools import chain
from typing import Any, NamedTuple

from cardtable.engine.cards import read_cards
from cardtable.engine.chance import Chance
from cardtable.engine.game import Game
from cardtable.engine.match import Match
from cardtable.engine.options import Options
from cardtable.engine.record import AIDS, LONGEST_SEED, VERSION, Header
from cardtable.engine.refusal import Refusal, unknown
from cardtable.engine.seats import Seat, person, read_seat
from cardtable.engine.sight import Outcome
from cardtable.engine.text import quoted

LARGEST = 1_000_000
"""In bytes. The longest game that the rules set a limit to, 100 rounds of GOPS for 7, is 90 KB."""
TOO_LARGE = f"this is over {LARGEST // 10**6} MB, far more than any game's record"

_KEYWORDS = (
    "game",
    "seat",
    "option",
    "seed",
    "deck",
    "began",
    "used",
    "stood-in",
    "resigned",
    "places",
)
# Byte-order marks, and the zero-width and direction marks that come with text copied from chat.
_INVISIBLE = "[\ufeff\u200b\u200e\u200f\u2060]"
_QUOTES = str.maketrans("“”", '""')

Rules = type[Game[Any, Any]]


class BadRecord(Refusal):
    def __init__(self, line: int, reason: object) -> None:
        super().__init__(f"line {line}: {reason}")


class _Line(NamedTuple):
    number: int
    word: str
    rest: str


class Reading:
    """A record's header, read at once, and its moves, played by `match`."""

    def __init__(self, text: str | bytes, find: Callable[[str], Rules]) -> None:
        if not isinstance(text, str | bytes):
            raise Refusal("A record is text, such as match.to_text() gives")
        if len(text) > LARGEST:
            raise Refusal(TOO_LARGE)
        self.places: tuple[int, ...] = ()
        """As the header states them, which spares statistics the moves. The moves overrule it."""
        self._find = find
        self._fields: dict[str, Any] = {"seats": (), "options": {}}
        self._where: dict[str, int] = {}
        self._lines = _lines(_decode(text) if isinstance(text, bytes) else text)
        self.header = self._read_header()

    def outcome(self) -> Outcome | None:
        """The result. Where the header states it, no move is played: so no scores or reason."""
        if not self.places:
            return self.match().outcome
        rules = self._find(self.header.game)
        header = self.header
        game = rules(len(header.seats), self._options(rules), Chance(header.seed))
        return game.complete(Outcome(self.places, None, ""))

    def match(self) -> Match:
        rules = self._find(self.header.game)
        header = self.header
        self._options(rules)
        number = self._where.get("deck", self._where["seat"])
        try:
            match = Match(rules, header)
            seats = {str(seat + 1): seat for seat in range(len(header.seats))}
            for line in self._lines:
                number = line.number
                seat = seats.get(line.word.rstrip(".:"))
                if seat is None:
                    raise Refusal(
                        f"a move starts with its seat, 1 to {len(seats)}, not {quoted(line.word)}"
                    )
                match.play(seat, line.rest)
        except Refusal as reason:
            raise BadRecord(number, reason) from None
        return match

    def _options(self, rules: Rules) -> Options:
        players = len(self.header.seats)
        given = list(self.header.options.items())
        try:
            return rules.settle(players, self.header.options)
        except Refusal as reason:
            fault = str(reason)
        # Blame the first line by which this fault is there: a later line may mend another.
        lines = [self._where["seat"], *[self._where[f"option {name}"] for name, _ in given]]
        for count, number in enumerate(lines[:-1]):
            try:
                rules.settle(players, dict(given[:count]))
            except Refusal as reason:
                if str(reason) == fault:
                    raise BadRecord(number, fault) from None
        raise BadRecord(lines[-1], fault)

    def _read_header(self) -> Header:
        line = next(self._lines, _Line(1, "", ""))
        try:
            _check_version(line)
            for line in self._lines:
                if line.word[0].isdigit():
                    self._lines = chain([line], self._lines)
                    break
                self._take(line)
            for needed in ("game", "seat"):
                if needed not in self._where:
                    raise Refusal(f"there is no '{needed}' line before the moves")
            if "seed" not in self._where:
                raise Refusal("there is no 'seed' line before the moves, so the deal is unknown")
        except Refusal as reason:
            raise BadRecord(line.number, reason) from None
        seats = len(self._fields["seats"])
        if len(self.places) not in (0, seats):
            raise BadRecord(self._where["places"], f"there must be {seats} places, one a seat")
        for key in ("stood-in", "resigned"):
            for seat in self._fields.get(key.replace("-", "_"), ()):
                if seat >= seats:
                    raise BadRecord(self._where[key], f"there is no seat {seat + 1}")
        return Header(**self._fields)

    def _take(self, line: _Line) -> None:
        fields = self._fields
        key = line.word.rstrip(":")
        rest = line.rest
        match key:
            case "game":
                fields["game"] = self._find(rest).name()
            case "seat":
                fields["seats"] += (_read_seat(rest),)
            case "option":
                name, _, value = rest.lower().partition(" ")
                fields["options"][name] = value
                key = f"option {name}"
            case "seed":
                if not rest:
                    raise Refusal("the seed is missing from its line, so the deal is unknown")
                fields["seed"] = check_seed(_unquote(rest))
            case "deck":
                fields["deck"] = fields.get("deck", ()) + read_cards(rest)
            case "began":
                fields["began"] = _read_time(rest)
            case "used":
                fields["used"] = tuple(sorted(set(rest.lower().split())))
                for word in fields["used"]:
                    if word not in AIDS:
                        raise unknown("kind of help", word, AIDS)
            case "stood-in":
                fields["stood_in"] = tuple(sorted(_read_seats(key, rest)))
            case "resigned":
                fields["resigned"] = _read_seats(key, rest)
            case "places":
                if not re.fullmatch(r"[1-9]( [1-9])*", rest):
                    raise Refusal(f"places are numbers, one a seat, not {quoted(rest)}")
                self.places = tuple(map(int, rest.split()))
            case _:
                raise unknown("header line", line.word, _KEYWORDS)
        if key in self._where and key not in ("seat", "deck"):
            raise Refusal(f"{quoted(key)} was already given on line {self._where[key]}")
        if len(fields["seats"]) > 99 or len(fields.get("deck", ())) > 999:
            raise Refusal(f"there are far too many '{key}' lines")
        self._where[key] = line.number


def check_seed(seed: str) -> str:
    if len(seed) > LONGEST_SEED:
        raise Refusal(f"A seed can be at most {LONGEST_SEED} characters")
    # A record's quoting joins the halves of a surrogate pair, and must give back the same seed.
    return seed if seed.isascii() else json.loads(json.dumps(seed))


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8")
    # Line by line, so that a stray byte elsewhere can't change the seed, and with it the deal.
    return "\n".join(map(_decode_line, data.splitlines()))


def _decode_line(data: bytes) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")  # What Notepad calls ANSI.


def _lines(text: str) -> Iterator[_Line]:
    """One at a time, since stats read only the header."""
    text = text if text.isascii() else re.sub(_INVISIBLE, "", text)
    for number, line in enumerate(StringIO(text, newline=None), 1):
        words = line.lstrip("> \t\xa0").split()
        if words and not words[0].startswith(("#", "```", "\x1a")):
            first, *rest = words
            yield _Line(number, first.lower(), " ".join(rest))


def _check_version(line: _Line) -> None:
    if line.word != "cardtable" or not re.fullmatch(r"[1-9][0-9]{0,8}", line.rest):
        raise Refusal("this is not a game's record, which starts with 'cardtable 1'")
    if int(line.rest) > VERSION:
        raise Refusal(
            f"this record is from a newer version of cardtable (format {line.rest}; "
            f"this one reads up to {VERSION}). Upgrade to open it"
        )


def _unquote(text: str) -> str:
    if not text.startswith(('"', "“")):
        return text
    try:
        return str(json.loads(text.translate(_QUOTES)))
    except ValueError:
        raise Refusal(f"the quotes or backslashes in {quoted(text)} don't add up") from None


@lru_cache(maxsize=64)
def _read_seat(text: str) -> Seat:
    return person(_unquote(text)) if text.startswith(('"', "“")) else read_seat(text)


def _read_seats(keyword: str, text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[1-9]( [1-9])*", text):
        raise Refusal(f"{keyword} lists seats by number, not {quoted(text)}")
    return tuple(dict.fromkeys(int(number) - 1 for number in text.split()))


def _read_time(text: str) -> str:
    try:
        time = datetime.fromisoformat(text.upper())
        return (time.astimezone(UTC) if time.tzinfo else time).isoformat()[:19] + "Z"
    except (ValueError, OverflowError):
        raise Refusal(f"{quoted(text)} is not a time like 2026-01-31T18:30:00Z") from None
