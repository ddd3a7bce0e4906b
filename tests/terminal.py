"""A program in a real pseudo-terminal, and the screen that a terminal would show for it."""

import os
import re
import select
import sys
import time

import pexpect
import pyte

from tests.emulator import Screen

CARDTABLE = [sys.executable, "-m", "cardtable"]
KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "enter": "\r",
    "space": " ",
    "esc": "\x1b",
    "tab": "\t",
}
BEYOND_PYTE = re.compile(rb"\x1b\[(?:[<>=]\d*u|\?\d+\$p)|\x1b\]22;\w+\x07")
_UNFINISHED = re.compile(rb"\x1b(\[[0-9;<>=?$]*)?\Z")


class Terminal:
    def __init__(self, *command, size=(80, 24), cwd=None, **environ):
        """A variable set to None is removed."""
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        unset = dict.fromkeys(["NO_COLOR", "LC_ALL", "LC_CTYPE", "PYTHONUTF8", "TMUX"])
        env = {**os.environ, **unset, **usual, **environ}
        self.screen = Screen(*size)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self._held = b""
        self.child = pexpect.spawn(
            command[0],
            list(command[1:]),
            env={name: str(value) for name, value in env.items() if value is not None},
            dimensions=size[::-1],
            cwd=cwd,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.ptyproc.delayafterclose = 0.01
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self, patience=0.02):
        """Whatever arrives within this many seconds, or as soon as anything does."""
        data = b""
        if select.select([self.child.child_fd], [], [], patience)[0]:
            try:
                data = os.read(self.child.child_fd, 1 << 16)
            except OSError:
                time.sleep(patience)
        self.raw += data
        whole, self._held = self._held + data, b""
        if unfinished := _UNFINISHED.search(whole):
            whole, self._held = whole[: unfinished.start()], unfinished[0]
        self._stream.feed(BEYOND_PYTE.sub(b"", whole))
        return data

    def settle(self, quiet=0.15):
        """Read until there is silence."""
        data = b""
        while more := self.read(quiet):
            data += more
        return data

    def until(self, wanted, limit=30):
        """Wait for a pattern on the screen, or for a condition."""
        end = time.monotonic() + limit
        while not (found := wanted() if callable(wanted) else re.search(wanted, self.text)):
            assert time.monotonic() < end, f"never saw {wanted!r} in\n{self.text}"
            self.read()
        return found

    def garble(self, data):
        """As if another program had written to the terminal."""
        self._stream.feed(data)

    def send(self, data):
        os.write(self.child.child_fd, data)

    def press(self, *keys):
        self.send("".join(KEYS.get(key, key) for key in keys).encode())

    def click(self, words):
        self.until(re.escape(words))
        y = max(y for y, line in enumerate(self.screen.display) if words in line)
        where = f"0;{self.screen.display[y].index(words) + 1};{y + 1}"
        self.send(f"\x1b[<{where}M\x1b[<{where}m".encode())

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def ended(self):
        """Wait for the program to end, and give its exit status."""
        self.until(lambda: not self.child.isalive())
        self.settle(0.01)
        return self.child.exitstatus
