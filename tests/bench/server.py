"""The server: python -m tests.bench.server [keys] [chat] [pests] [churn] [idle]. Linux only."""

import argparse
import asyncio
import gc
import os
import signal
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from cardtable.engine.catalogue import game_names
from tests.bench.server_players import Player
from tests.server.hosts import descendants, port_in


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

    @contextmanager
    def profiled(self):
        if "PROFILE" in os.environ:
            os.kill(self.pid, signal.SIGUSR1)
        yield
        if "PROFILE" in os.environ:
            os.kill(self.pid, signal.SIGUSR2)


async def watch_steal(stolen):
    """For each second, how much processor a virtual machine's host kept from it."""

    def so_far():
        return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")

    while True:
        before = so_far()
        await asyncio.sleep(1)
        stolen.append(so_far() - before)


@asynccontextmanager
async def server():
    """The real command, with its default limits, but for how many may come from this machine."""
    with TemporaryDirectory() as folder, (log := Path(folder, "log")).open("wb") as output:
        command = [sys.executable, "-m", "tests.bench.server_marked", "serve", "--port", "0"]
        command += ["--limit", "loopback=1000", "--limit", "connections=1000"]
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
    players = []
    for table in range(count * 3 // 10):
        host = await Player.connect(port, f"h{table}", size)
        code = await host.open_table(game_names()[table % len(game_names())])
        players += [host, await Player.connect(port, f"f{table}", size, code)]
        players[-1].game = host.game
    for at in range(count - len(players)):
        players.append(await Player.connect(port, f"p{at}", size))
        game = game_names()[at % len(game_names())]
        await players[-1].play_computer(game, expert=at % 4 == 0 and game != "war")
    return players


async def keys(given, pests=(), talkers=0):
    async with server() as process:
        empty = process.memory
        players = await seat(process.port, given.connections, given.size)
        for player in players[: 2 * talkers : 2]:
            player.talks = True
        pestering = [
            asyncio.create_task((await Player.connect(process.port, how)).pester(how))
            for how in pests
        ]
        gc.collect()
        gc.freeze()
        delays, cpu, sent = [], process.cpu, sum(player.received for player in players)
        typing, own_cpu, stolen = [], process_time(), [0.0]
        watching = asyncio.create_task(watch_steal(stolen))
        games = [p.play(given.seconds, Random(at), delays, typing) for at, p in enumerate(players)]
        with process.profiled():
            moves = sum(await asyncio.gather(*games))
        delays += typing
        for task in (watching, *pestering):
            task.cancel()
        painted = [delay for delay in delays if delay is not None]
        sent = sum(player.received for player in players) - sent
        helpers = sum(Process(pid).memory for pid in descendants(process.pid))
        print(f"{len(players)} players, {given.seconds} s" + (f", pests: {pests}" if pests else ""))
        print(f"  {len(delays)} keys, {len(painted)} painted, {moves} moves seen")
        print(f"  key to paint: {spread(painted)}")
        if typing:
            print(f"  the {len(typing)} keys of {talkers} who talk, alone: {spread(typing)}")
        print(f"  server: {(process.cpu - cpu) / given.seconds:.1%} of a core", end="")
        print(f", {sent / len(delays):.0f} bytes a key", end="")
        # Their work is always the same, so this tells how fast the machine was.
        print(f"; clients: {(process_time() - own_cpu) / given.seconds:.1%}")
        print(f"  stolen by the host: {max(stolen) * 1000:.0f} ms in the worst second")
        each = (process.memory - empty) / len(players)
        print(f"  memory: {empty:.0f} MiB empty, {each:.2f} MiB more for each connection", end="")
        print(f", {helpers:.0f} MiB in the computers' processes")


def spread(delays):
    ms = sorted(delay * 1000 for delay in delays if delay is not None)
    shares = [f"p{share} {ms[len(ms) * share // 100]:.1f} ms" for share in (50, 95, 99)]
    return f"{', '.join(shares)}, worst {ms[-1]:.0f} ms"


async def chat(given):
    """A fifth of the players, one at each of so many shared tables, also talk."""
    await keys(given, talkers=given.connections // 5)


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
                await player.play_computer(game_names()[number % len(game_names())])
                await player.type("enter")
            else:
                await player.type("l", *(["?"] if number % 10 == 0 else []))
            player.connection.abort() if number % 3 else player.connection.close()
            if number % max(1, given.connects // 10) == 0:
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
        shared = players[: (given.connections - 20) * 3 // 10 * 2]
        clocks = sum(player.received for player in shared)
        for player in players:
            count_bytes(player.connection, wire)
        await asyncio.sleep(given.seconds)
        sent = sum(player.received for player in players) - sent
        clocks = sum(player.received for player in shared) - clocks
        print(
            f"{len(players)} idle for {given.seconds} s: {process.cpu - cpu:.2f} s of CPU in all,"
        )
        print(
            f"  {sent - clocks} bytes to terminals that show no clock, {clocks} to shared tables,"
        )
        print(f"  {sum(wire) / len(players):.0f} bytes of SSH for each")


def count_bytes(connection, counts):
    receive = connection.data_received

    def counting(data):
        counts.append(len(data))
        receive(data)

    connection.data_received = counting


def main():
    parts = {part.__name__: part for part in (keys, chat, pests, churn, idle)}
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
