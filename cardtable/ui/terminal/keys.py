"""Bytes from a terminal to Textual's events, whatever the bytes are."""

import codecs
import re
from time import monotonic

from textual import events, messages
from textual.message import Message

from cardtable.ui.terminal.private import new_parser

LONGEST_PASTE = 200
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_PASTE_PATIENCE = 0.5
_OLD_MOUSE = re.compile(rb"\x1b\[M(.)(.)(.)", re.DOTALL)
_SEQUENCE = re.compile(r"(\x1b\[[0-?]*[ -/]*[@-~]|(?=\x1b))")
_UNFINISHED = re.compile(rb"\x1b(\[(M.{0,2}|2(0[01]?)?)?)?\Z", re.DOTALL)


class KeyReader:
    """Call `feed` with input, and `tick` every 0.1 s of silence while `busy`."""

    def __init__(self) -> None:
        self._parser = new_parser()
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._held = b""
        self._paste: bytes | None = None
        self._last_input = 0.0
        self._midway = False

    @property
    def busy(self) -> bool:
        """Whether silence could still turn into an event."""
        recent = monotonic() - self._last_input < _PASTE_PATIENCE
        return bool(self._held) or self._paste is not None or (self._midway and recent)

    def feed(self, data: bytes) -> list[Message]:
        data, self._last_input = self._held + data, monotonic()
        unfinished = _UNFINISHED.search(data, max(0, len(data) - 6))
        cut = unfinished.start() if unfinished else len(data)
        data, self._held, found = data[:cut], data[cut:], []
        # Textual's parser would swallow every key after a paste that never ends.
        while data:
            if self._paste is None:
                typed, started, data = data.partition(_PASTE_START)
                found += self._parse(typed)
                self._paste = b"" if started else None
            else:
                pasted, ended, data = data.partition(_PASTE_END)
                self._paste = (self._paste + pasted)[:LONGEST_PASTE]
                found += self._end_paste() if ended else []
        return found

    def tick(self) -> list[Message]:
        silence = monotonic() - self._last_input
        if self._paste is not None:
            return self._end_paste() if silence > _PASTE_PATIENCE else []
        found = list(self._parser.tick())
        if self._held and silence > 0.05:
            held, self._held = self._held, b""
            found += [events.Key("escape", "\x1b")] * (held == b"\x1b")
        return found

    def _end_paste(self) -> list[Message]:
        text, self._paste = (self._paste or b"").decode("utf-8", "ignore"), None
        return [events.Paste("".join(char for char in text if char.isprintable()))]

    def _parse(self, data: bytes) -> list[Message]:
        found: list[Message] = []
        # One sequence at a time, so that a bad one costs nothing but itself.
        for part in _SEQUENCE.split(self._decode(_OLD_MOUSE.sub(_modern_mouse, data))):
            before = len(found)
            try:
                for message in self._parser.feed(part) if part else ():
                    if isinstance(message, events.Resize):
                        # Size comes from the system; this would also put the mouse in pixels.
                        self._parser = new_parser()
                    elif not isinstance(message, messages.InBandWindowResize):
                        found.append(message)
            except Exception:
                self._parser = new_parser()
            if part:
                self._midway = len(found) == before
        return found


def _modern_mouse(report: re.Match[bytes]) -> bytes:
    """Old terminals report a click as raw bytes, which past column 95 are not UTF-8."""
    button, x, y = (max(0, group[0] - 32) for group in report.groups())
    released = button & 0b1100011 == 3
    return b"\x1b[<%d;%d;%d%c" % (0 if released else button, x, y, b"m" if released else b"M")
