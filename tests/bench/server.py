"""Measure the server: python -m tests.bench.server [keys] [pests] [churn] [idle]. Linux only."""

import argparse
import asyncio
import gc
import os
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from cardtable.games import GAMES
from tests.bench.server_players import Player
from tests.ssh.hosts import descendants, port_in


class Process:
    def __init__(self, pid, port=0):
        self.pid, self.port = pid, port

    @property
    def memory(self):
        """Resident MiB."""
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    @property
    def cpu(self):
        """Seconds, over all its threads."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@asynccontextmanager
async def server():
    """The real command, with its default limits."""
    with TemporaryDirectory() as folder, (log := Path(folder, "log")).open("wb") as output:
        command = [sys.executable, "-m", "tests.bench.server_marked", "serve", "--port", "0"]
        environ = os.environ | {"CARDTABLE_HOME": folder}
        process = subprocess.Popen(command, env=environ, stdout=output, stderr=output)
        try:
            yield Process(process.pid, await port_in(log))
        finally:
            process.terminate()
            process.wait()
        faults = [line for line in log.read_text().splitlines() if "rror" in line]
        assert not faults, faults


async def seat(port, count, size):
    """Six in ten play each other. The rest play computers, a quarter of them experts."""
    players = [await Player.connect(port, f"p{number}", size) for number in range(count)]
    paired = count * 3 // 10 * 2
    for at in range(0, paired, 2):
        await players[at].play_friend(players[at + 1], GAMES[at // 2 % len(GAMES)])
    for at, player in enumerate(players[paired:]):
        game = GAMES[at % len(GAMES)]
        await player.play_computer(game, expert=at % 4 == 0 and game != "war")
    return players


async def keys(given, pests=()):
    async with server() as process:
        empty = process.memory
        players = await seat(process.port, given.connections, given.size)
        pestering = [
            asyncio.create_task((await Player.connect(process.port, how)).pester(how))
            for how in pests
        ]
        gc.collect()
        gc.freeze()
        delays, cpu, sent = [], process.cpu, sum(player.received for player in players)
        games = [each.play(given.seconds, Random(at), delays) for at, each in enumerate(players)]
        moves = sum(await asyncio.gather(*games))
        for task in pestering:
            task.cancel()
        painted = sorted(delay * 1000 for delay in delays if delay is not None)
        at = {share: painted[int(len(painted) * share / 100)] for share in (50, 95, 99)}
        sent = sum(player.received for player in players) - sent
        helpers = sum(Process(pid).memory for pid in descendants(process.pid))
        print(f"{len(players)} players, {given.seconds} s" + f", pests: {pests}" * bool(pests))
        print(f"  {len(delays)} keys, {len(painted)} painted, {moves} moves seen")
        print("  key to paint: " + ", ".join(f"p{p} {ms:.1f} ms" for p, ms in at.items()), end="")
        print(f", worst {painted[-1]:.0f} ms")
        print(f"  server: {(process.cpu - cpu) / given.seconds:.0%} of a core", end="")
        print(f", {sent / len(delays):.0f} bytes a key")
        each = (process.memory - empty) / len(players)
        print(f"  memory: {empty:.0f} MiB empty, {each:.2f} MiB more for each connection", end="")
        print(f", {helpers:.0f} MiB in the computers' processes")


async def pests(given):
    kinds = ("flood", "pages", "resize")
    for kind in kinds:
        await keys(argparse.Namespace(**vars(given) | {"seconds": given.seconds // 3}), (kind,))
    await keys(given, kinds)


async def churn(given):
    async with server() as process:
        sizes = {0: process.memory}
        for number in range(1, given.connects + 1):
            player = await Player.connect(process.port, f"p{number}")
            if number % 2:
                await player.play_computer(GAMES[number % len(GAMES)])
                await player.type("enter")
            else:
                await player.type("l", *["?"] * (number % 10 == 0))
            player.connection.abort() if number % 3 else player.connection.close()
            if number % (given.connects // 10) == 0:
                sizes[number] = process.memory
        print("MiB after so many connects: " + ", ".join(f"{n}: {m:.1f}" for n, m in sizes.items()))


async def idle(given):
    async with server() as process:
        players = await seat(process.port, given.connections - 20, given.size)
        players += [await Player.connect(process.port, f"q{number}") for number in range(20)]
        for player in players[-10:]:
            await player.type("l")
        await asyncio.sleep(15)  # For the computers' first moves, and the deals' animations.
        cpu, sent, wire = process.cpu, sum(player.received for player in players), []
        for player in players:
            count_bytes(player.connection, wire)
        await asyncio.sleep(given.seconds)
        sent = sum(player.received for player in players) - sent
        print(
            f"{len(players)} idle for {given.seconds} s: {process.cpu - cpu:.2f} s of CPU in all,"
        )
        print(f"  {sent} bytes to terminals, {sum(wire) / len(players):.0f} bytes of SSH for each")


def count_bytes(connection, counts):
    receive = connection.data_received

    def counting(data):
        counts.append(len(data))
        receive(data)

    connection.data_received = counting


def main():
    parts = {part.__name__: part for part in (keys, pests, churn, idle)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    parser.add_argument("--connections", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--connects", type=int, default=1000)
    parser.add_argument(
        "--size", type=lambda text: tuple(map(int, text.split("x"))), default="80x24"
    )
    given = parser.parse_args()
    if unknown := set(given.parts) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")
    for name in given.parts or parts:
        asyncio.run(parts[name](given))
        print(f"  load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores", flush=True)


if __name__ == "__main__":
    main()
