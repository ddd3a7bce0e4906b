"""Bytes from a terminal to Textual's events, whatever the bytes are.

Textual's own parser is private. It also takes Esc and the next key for Alt, a thumb button for the
left one and an unknown sequence for typing, and swallows all that follows an unfinished paste.
"""

import codecs
import re
from collections.abc import Callable
from time import monotonic

from textual import events, messages
from textual.message import Message

from cardtable.engine.text import is_writing
from cardtable.ui.terminal.key_names import sequence_keys, typed_key
from cardtable.ui.terminal.mouse import Mouse

LONGEST_PASTE = 1000
"""Characters, each of which takes four bytes at most."""
_PASTE_END = b"\x1b[201~"
_ESCAPE_PATIENCE = 0.05
_PATIENCE = 0.5
"""Seconds of silence after which no more is expected of a lone Esc, and of anything longer."""
_TOKEN = re.compile(
    rb"""(?P<text>[^\x1b]+)
    | (?P<unfinished>\x1b(?:O|\[(?:M.{0,2}|\[|[0-?]{0,1000}\$?))?\Z)
    | \x1b\[M(?P<old_mouse>...)
    | \x1b(?P<sequence>\[\[[A-E]|\[[0-?]*[ -/]*[@-~]|O[A-FHMP-Sj-y]|\x7f)
    | (?P<broken>\x1b\[[0-?]*[ -/]*)
    | \x1b""",
    re.DOTALL | re.VERBOSE,
)
_MOUSE = re.compile(r"\[(<?)(\d{1,3});(-?\d{1,5});(-?\d{1,5})([Mm])")
_CURSOR = re.compile(r"\[(\d{1,5});(\d{1,5})R")


class KeyReader:
    """Call `feed` with input, and `tick` every so often in a silence while `busy`."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._mouse = Mouse(clock)
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._held = b""
        self._paste: bytes | None = None
        self._last_input = 0.0

    @property
    def busy(self) -> bool:
        """Whether silence could still turn into an event."""
        return bool(self._held) or self._paste is not None

    def feed(self, data: bytes) -> list[Message]:
        data, self._held, self._last_input = self._held + data, b"", self._clock()
        found: list[Message] = []
        for token in _TOKEN.finditer(data):
            if token.lastgroup == "unfinished":
                self._held = token[0]
            elif self._paste is None:
                found += self._read(token)
            elif token[0] == _PASTE_END:
                found += self._end_paste()
            else:
                self._paste = (self._paste + token[0])[: 4 * LONGEST_PASTE]
        if any(isinstance(message, events.Key) for message in found):
            self._mouse.typed()
        return found

    def tick(self) -> list[Message]:
        lone = self._held == b"\x1b" and self._paste is None
        if self._clock() - self._last_input <= (_ESCAPE_PATIENCE if lone else _PATIENCE):
            return []
        held = self._held
        self._held = b""
        if self._paste is not None:
            return self._end_paste()
        keys = held.decode() if held in (b"\x1b", b"\x1bO", b"\x1b[") else ""
        return [typed_key(char) for char in keys]

    def _end_paste(self) -> list[Message]:
        text = (self._paste or b"").decode("utf-8", "ignore")
        self._paste = None
        # Every field has one line, in which a break between two words is a space.
        line = re.sub(r"[^\S ]+", " ", text.strip("\r\n"))
        return [events.Paste("".join(filter(is_writing, line))[:LONGEST_PASTE])]

    def _read(self, token: re.Match[bytes]) -> list[Message]:
        match token.lastgroup:
            case "text":
                return [typed_key(char) for char in self._decode(token[0])]
            case "old_mouse":
                # Raw bytes, which past column 95 are not UTF-8.
                code, x, y = (byte - 32 for byte in token["old_mouse"])
                return self._mouse.old_report(code, x, y)
            case "sequence":
                return self._sequence(token["sequence"].decode())
            case "broken":
                return []
        # Nothing is bound to Alt, so whatever follows is a key that a slow link ran into this one.
        return [typed_key("\x1b")]

    def _sequence(self, sequence: str) -> list[Message]:
        """Without its Esc."""
        if report := _MOUSE.fullmatch(sequence):
            code, x, y = map(int, report.group(2, 3, 4))
            if report[1]:
                return self._mouse.report(code, x, y, released=report[5] == "m")
            return self._mouse.old_report(code - 32, x, y)
        if sequence in ("[I", "[O"):
            return self._mouse.focus(gained=sequence == "[I")
        if sequence == "[200~":
            self._paste = b""
            return []
        if report := _CURSOR.fullmatch(sequence):
            return [events.CursorPosition(int(report[2]) - 1, int(report[1]) - 1)]
        if sequence in ("[?2026;1$y", "[?2026;2$y"):
            return [messages.TerminalSupportsSynchronizedOutput()]
        return [*sequence_keys(sequence)]
