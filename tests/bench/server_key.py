"""The server's processor time for a key: python -m tests.bench.server_key [--against FOLDER].

It takes turns between this tree over SSH, this tree in a browser's socket, and another checkout
over SSH, so that all meet the same machine. It counts the server's own time, and so can be run on
a busy one. Every player gets the same cards, and nothing is animated. Linux only.
"""

import argparse
import asyncio
import os
import re
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.server.clients import Client, log_in, new_key, until
from tests.server.hosts import port_in
from tests.server.sockets import PageSocket
from tests.terminal import KEYS

SERVE = """
from cardtable.engine import chance
chance.new_seed = lambda: "bench"
from cardtable.storage import settings
settings.SPEEDS["normal"] = 0.0
from cardtable.cli import main
main()
"""
WORK = {
    "a cursor key in Durak": (["enter"], ["right", "left"] * 20),
    "a bid in GOPS": (["right", "enter"], ["enter"] * 12),
}
"""The keys that start a game against the computer, and those that are measured."""
QUIET = 0.06


class OverSsh:
    async def connect(self, server, name, size):
        # The cipher that OpenSSH prefers, which is the dearest for the server.
        cipher = "chacha20-poly1305@openssh.com"
        connection = await log_in(server.port, name, new_key(), encryption_algs=[cipher])
        self.client = await Client.start(connection, size)
        await until(lambda: b"Choose a game" in self.client.raw)

    async def send(self, keys):
        self.client.send(keys.encode())

    def received(self):
        return len(self.client.raw)


class InBrowser:
    async def connect(self, server, name, size):
        self.client = await (await PageSocket.open(server.web_port)).hello(size=size)
        await self.client.sees("name")
        await self.client.type(f"{name}\r")
        await self.client.sees("Choose a game")

    async def send(self, keys):
        await self.client.type(keys)

    def received(self):
        return sum(kind == "cells" for kind, *_ in self.client.heard)


class Served:
    def __init__(self, pid, port, log):
        self.pid = pid
        self.port = port
        self._log = log

    @property
    def web_port(self):
        return int(re.search(r"http://[\d.]+:(\d+)", self._log.read_text())[1])

    @property
    def cpu(self):
        """Seconds, over all its threads, but not the computers' processes."""
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads) / 1e9

    async def goes_quiet(self):
        while True:
            before = self.cpu
            await asyncio.sleep(QUIET)
            if self.cpu - before < 0.0002:
                return


@asynccontextmanager
async def served(tree, *flags):
    """With the checkout's own .venv, if it has one."""
    python = tree / ".venv/bin/python"
    command = [python if python.exists() else sys.executable, "-c", SERVE, "serve", "--port", "0"]
    with TemporaryDirectory() as folder, (log := Path(folder, "log")).open("wb") as output:
        environ = os.environ | {"CARDTABLE_HOME": folder, "PYTHONDONTWRITEBYTECODE": "1"}
        process = subprocess.Popen([*command, *flags], cwd=tree, env=environ, stdout=output)
        try:
            yield Served(process.pid, await port_in(log), log)
        finally:
            process.terminate()
            process.wait()


async def cost(server, player, name, size, work):
    """Milliseconds for each measured key. Every key must be answered."""

    async def press(key):
        before = player.received()
        await player.send(KEYS[key])
        await until(lambda: player.received() > before, lambda: f"for an answer to {key}")
        await server.goes_quiet()

    opening, measured = work
    await player.connect(server, name, size)
    await player.send("\x1b[1;1R")  # As a terminal nearby does, which earns it every frame.
    for key in opening:
        await press(key)
    if isinstance(player, OverSsh) and "Enter Start" in player.client.text:
        await press("enter")  # Version 1.0 shows its form first.
    await asyncio.sleep(1)  # For the computer's first move.
    before = server.cpu
    for key in measured:
        await press(key)
    spent = server.cpu - before
    player.client.drop()
    await server.goes_quiet()
    return spent / len(measured) * 1000


async def compare(given):
    async with AsyncExitStack() as stack:
        here = Path(__file__).parents[2]
        ours = await stack.enter_async_context(served(here, "--open", "--web", "--web-port", "0"))
        ways = {"ssh": (ours, OverSsh), "browser": (ours, InBrowser)}
        if given.against:
            ways["other"] = (await stack.enter_async_context(served(given.against)), OverSsh)
        names = (f"p{number}" for number in range(10_000))
        for title, work in WORK.items():
            costs = {way: [] for way in ways}
            for _ in range(1 + given.rounds):
                for way, (server, player) in ways.items():
                    costs[way].append(await cost(server, player(), next(names), given.size, work))
            # The first round fills the caches.
            report(title, {way: each[1:] for way, each in costs.items()})


def report(title, costs):
    middle = {way: median(each) for way, each in costs.items()}
    print(title)
    for way, each in costs.items():
        print(f"  {way}: {middle[way]:.2f} ms, from {min(each):.2f} to {max(each):.2f}")
    print(f"  browser over ssh: {middle['browser'] / middle['ssh']:.2f}")
    if "other" in middle:
        print(f"  ssh over the other's: {middle['ssh'] / middle['other']:.2f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--size", type=lambda text: tuple(map(int, text.split("x"))), default="80x24"
    )
    asyncio.run(compare(parser.parse_args()))


if __name__ == "__main__":
    main()
