"""The benchmark's clients. They emulate no terminal, which would cost more than the server."""

import asyncio
import re
from time import perf_counter

import asyncssh

from cardtable.bots import levels
from cardtable.engine.catalogue import game_names
from tests.bench.server_marked import MARK
from tests.server.clients import log_in, new_key
from tests.terminal import KEYS


class Player(asyncssh.SSHClientSession):
    def __init__(self):
        self.output, self.received, self.over, self.step = b"", 0, False, 0
        self.game, self.talks = "", False
        self._news = asyncio.Event()
        self._arrived = 0.0

    @classmethod
    async def connect(cls, port, name, size=(80, 24), code=None):
        player = cls()
        # The cipher that OpenSSH prefers, which is the dearest for the server.
        cipher = "chacha20-poly1305@openssh.com"
        player.connection = await log_in(port, name, new_key(), encryption_algs=[cipher])
        player.channel, _ = await player.connection.create_session(
            lambda: player, code, term_type="xterm-256color", term_size=size, encoding=None
        )
        await player.wait_for(rb"Chat" if code else rb"Choose a game")
        return player

    def data_received(self, data, datatype):
        self.output, self._arrived = self.output[-50_000:] + data, perf_counter()
        self.received += len(data)
        if b"\x1b[6n" in data:
            self.channel.write(b"\x1b[1;1R")  # As a terminal does, which earns it every frame.
        self._news.set()

    async def wait_for(self, pattern):
        async with asyncio.timeout(120):
            while not (found := re.search(pattern, self.output)):
                self._news.clear()
                await self._news.wait()
        return found

    async def press(self, key):
        """Gives the seconds until it was painted, or None if it changed nothing."""
        self.output, began = b"", perf_counter()
        self.channel.write(KEYS.get(key, key).encode())
        found = await self.wait_for(MARK)
        self.over, self.step = found[1] == b"1", int(found[2])
        return self._arrived - began if b"H" in self.output[: found.start()] else None

    async def type(self, *keys):
        for key in keys:
            await self.press(key)

    async def play_computer(self, game, expert=False):
        self.game = game
        await self.type(*["right"] * game_names().index(game))
        if expert:
            ladder = levels(game)
            await self.type("down", *["right"] * (ladder.index("expert") - ladder.index("normal")))
        await self.type("enter")

    async def open_table(self, game):
        """Gives its code."""
        self.game = game
        await self.type("l", "t", *["down"] * game_names().index(game), "enter")
        await self.wait_for(rb"Start")
        await self.type("enter")
        return (await self.wait_for(rb"Table ([A-Z]{5})"))[1].decode()

    async def play(self, seconds, random, delays, typing):
        """One key a second, half of them tries at a move. Gives how many moves were seen."""
        began, moves = perf_counter() + random.random(), 0
        beat = random.randrange(5)
        for second in range(seconds):
            await asyncio.sleep(began + second - perf_counter())
            if self.talks and second % 5 == beat:
                # Opens the line, types, sends, and closes it.
                for key in ("/", *"nice", "enter", "enter"):
                    typing.append(await self.press(key))
                    await asyncio.sleep(0.1)
            key = random.choice(["enter", "enter", "right", "up"])
            was = self.step
            delays.append(
                await self.press("r" if self.over else "f" if self.game == "war" else key)
            )
            moves += max(0, self.step - was)
        return moves

    async def pester(self, how):
        """Until cancelled."""
        while True:
            if how == "flood":
                self.channel.write(b"\x1b[B" * 10_000)
            elif how == "pages":
                self.channel.write(b"?q" * 5)
            else:
                for size in ((3000, 3000), (200, 70)):
                    self.channel.change_terminal_size(*size)
                    await asyncio.sleep(0.05)
            await asyncio.sleep(0.5)
