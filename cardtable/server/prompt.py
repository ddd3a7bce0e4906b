"""Asking for a line in a client's terminal, before any app has started there."""

import asyncio
import codecs
import re
from collections.abc import Callable

from rich.cells import cell_len

_MOST_BYTES = 4096
"""For all answers together, so that a stranger can't have much stored or echoed."""
_LONGEST = 200
_KEY = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)|\r\n|.", re.DOTALL)
_CUT_SHORT = re.compile(r"\x1b(?:\[[0-?]*[ -/]*|O)?\Z")
_ENTER = ("\r", "\n", "\r\n")
_CTRL_C = "\x03"
_QUIT = (_CTRL_C, "\x04")
_BACKSPACE = ("\x7f", "\b")
_CLEAR = ("\x15", "\x17")


class Prompt:
    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._waiting = ""
        self._room = _MOST_BYTES
        self._news = asyncio.Event()
        self._asked = False
        self.closed = False

    @property
    def typed_ahead(self) -> bytes:
        """Keys for the app. What follows an answer is not: it may be the rest of a paste."""
        return b"" if self._asked else self._waiting.encode()

    def receive(self, data: bytes) -> None:
        self._waiting += self._decode(data[: self._room])
        self._room = max(0, self._room - len(data))
        self._news.set()

    def close(self) -> None:
        self.closed = True
        self._news.set()

    def say(self, text: str) -> None:
        self._send(f"{text}\r\n")

    async def ask(self, question: str) -> str | None:
        """Nothing, if they give up or the prompt is closed."""
        self._asked = True
        answer = ""
        self._send(question)
        while (key := await self._next_key()) not in (*_ENTER, *_QUIT):
            if key in _BACKSPACE + _CLEAR:
                kept = answer[:-1] if key in _BACKSPACE else ""
                self._send("\b \b" * (cell_len(answer) - cell_len(kept)))
                answer = kept
            elif key.isprintable() and len(answer) < _LONGEST:
                answer += key
                self._send(key)
        self.say("")
        return None if key in _QUIT else answer.strip()

    async def confirm(self, question: str) -> bool:
        """Anything but a yes is a no."""
        answer = await self.ask(f"{question} [y/N] ")
        return is_yes(answer)

    async def _next_key(self) -> str:
        while not self.closed:
            if (key := _KEY.match(self._waiting)) and not _CUT_SHORT.match(self._waiting):
                self._waiting = self._waiting[key.end() :]
                return key[0]
            if not self._room:
                self._send(f"\r\nThat is over {_MOST_BYTES} bytes.")
                break
            self._news.clear()
            await self._news.wait()
        return _CTRL_C


def is_yes(answer: str | None) -> bool:
    return answer is not None and answer.lower() in ("y", "yes")
