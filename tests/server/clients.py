"""Clients for the tests: asyncssh's, which is quick, and the stock `ssh` in a pseudo-terminal."""

import asyncio
import os
import re
import shlex
import shutil
import time

import asyncssh
import pyte
import pytest

from tests.emulator import Screen
from tests.terminal import BEYOND_PYTE, KEYS, Terminal

PATIENCE = 40
COLOURS = re.compile(rb"\x1b\[[0-9;]*m")
"""Reading them is most of an emulator's work."""


def program(name):
    """The path of an SSH client, server or tool."""
    found = shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin:/usr/local/sbin")
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


def ssh_command(port, name, key_file=None, *flags):
    return pasted(shlex.join(["ssh", "-p", str(port), *flags, f"{name}@127.0.0.1"]), key_file)


def pasted(line, key_file=None):
    """An ssh command as a shell would run it, with none of the user's own keys or settings."""
    options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=ERROR"]
    options += ["IdentityAgent=none", "IdentitiesOnly=yes"]
    options.append(f"IdentityFile={key_file}" if key_file else "PubkeyAuthentication=no")
    return [program("ssh"), "-F", "/dev/null", *[f"-o{o}" for o in options], *shlex.split(line)[1:]]


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def write_key(path, key=None):
    path.write_bytes((key or new_key()).export_private_key())
    path.chmod(0o600)
    return path


async def until(condition, describe=lambda: "", every=0.003):
    start = time.monotonic()
    while not (found := condition()):
        waited = time.monotonic() - start
        assert waited < PATIENCE, f"waited in vain {describe()}"
        # Looking costs processor time, so a long wait looks less often.
        await asyncio.sleep(max(every, min(waited / 10, 0.05)))
    return found


def log_in(port, name, key=None, **options):
    usual = {"client_keys": [key] if key else None, "known_hosts": None, "agent_path": None}
    usual |= {"config": None, "x509_trusted_certs": None, "gss_host": None}
    # asyncssh tries keyboard-interactive only if it has something to answer with.
    return asyncssh.connect("127.0.0.1", port, username=name, password="", **usual | options)


class Viewer:
    """Acts on what the terminal shows. A subclass has `screen`, `raw`, `send` and `catch_up`."""

    @property
    def lines(self):
        self.catch_up()
        # pyte's own `display` measures every character, which is ten times slower.
        rows, columns = self.screen.buffer, range(self.screen.columns)
        if self.screen.dirty:
            self._lines = [
                "".join([rows[y][x].data for x in columns])
                if y in self.screen.dirty
                else self._lines[y]
                for y in range(self.screen.lines)
            ]
            self.screen.dirty.clear()
        return self._lines

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def title(self):
        self.catch_up()
        return self.screen.title

    async def sees(self, pattern):
        """A notice may share its line with the one before, and so wrap at any word."""
        return await until(
            lambda: re.search(pattern, self.text) or pattern in " ".join(self.text.split()),
            lambda: f"for {pattern!r} in\n{self.text}",
        )

    def press(self, *keys):
        self.send("".join(KEYS.get(key, key) for key in keys).encode())

    async def click(self, words, offset=0):
        """On the lowest place where these words stand: their first cell, or with -1 their last."""
        await self.sees(re.escape(words))
        y = max(y for y, line in enumerate(self.lines) if words in line)
        where = f"0;{self.lines[y].index(words) + offset % len(words) + 1};{y + 1}"
        self.send(f"\x1b[<{where}M\x1b[<{where}m".encode())

    async def open_table(self, game=0):
        """From the picker, with the form as it comes. Gives the code."""
        self.press("l", "t", *["down"] * game, "enter")
        await self.sees("a friend")
        self.press("enter")
        return (await self.sees(r"Table ([A-Z]{5})"))[1]

    def enter_code(self, code):
        self.press("l", "c", code, "enter")


class Client(Viewer, asyncssh.SSHClientSession):
    def __init__(self, size):
        self.screen = Screen(*size)
        self.raw, self.closed = b"", False
        self._stream, self._shown = pyte.ByteStream(self.screen), 0

    @classmethod
    async def start(cls, connection, size=(80, 24), term="xterm-256color", claim=None, **options):
        """`claim` is the size that the server is told, if that differs."""
        client = cls(size)
        client.connection = connection
        client.channel, _ = await connection.create_session(
            lambda: client, term_type=term, term_size=claim or size, encoding=None, **options
        )
        return client

    def data_received(self, data, datatype):
        self.raw += data

    def connection_lost(self, exc):
        self.closed = True

    def catch_up(self):
        if unread := self.raw[self._shown :]:
            unread = COLOURS.sub(b"", unread)
            self._stream.feed(BEYOND_PYTE.sub(b"", unread))
            self._shown = len(self.raw)

    def send(self, data):
        self.channel.write(data)

    def drop(self):
        self.connection.abort()

    async def ended(self):
        await until(lambda: self.closed, lambda: f"for the end of\n{self.text}")
        return self.channel.get_exit_status()


class Stock(Viewer):
    def __init__(self, *command, **environ):
        self.terminal = Terminal(*command, **environ)
        self.screen, self.send = self.terminal.screen, self.terminal.send

    @property
    def raw(self):
        return self.terminal.raw

    def catch_up(self):
        while self.terminal.read(0):
            pass

    def drop(self):
        self.terminal.__exit__()

    async def ended(self):
        await until(lambda: self.text and not self.terminal.child.isalive(), lambda: self.text)
        return self.terminal.ended()
