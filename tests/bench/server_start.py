"""Start the real server on 1,000 long tables: python -m tests.bench.server_start. Linux only."""

import asyncio
import json
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, time

from cardtable import deal, load
from cardtable.lobby.codes import LETTERS
from tests.bench.server import Process
from tests.decks import play_at_random
from tests.server.hosts import port_in, serving

TARGET = 1000


def store(folder, record, seats, count):
    """In format 1, which costs the most to read."""
    folder.mkdir(parents=True)
    for number, letters in zip(range(count), product(LETTERS, repeat=5), strict=False):
        usual = {"level": "", "parked": False, "given_up": False}
        places = [
            usual | {"player": f"key-{number}-{name}", "name": f"{name}{number}"} for name in seats
        ]
        table = {"format": 1, "game": "gops", "options": {"target": TARGET}, "places": places}
        table |= {"listed": True, "hints": False, "used": time(), "stand-ins": {}, "results": []}
        (folder / f"{''.join(letters)}.json").write_text(json.dumps(table | {"record": record}))


async def start(home, what):
    log, began = Path(home, "log"), perf_counter()
    with serving(home, log=log) as process:
        await port_in(log)
        took, status = perf_counter() - began, Path(f"/proc/{process.pid}/status").read_text()
        cpu = Process(process.pid).cpu
    assert "Skipped" not in log.read_text(), log.read_text()
    peak = int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    print(f"{what}: up in {took:.2f} s ({cpu:.2f} of CPU), {peak:.0f} MB at most")


def main():
    seats = list("ABCDEFG")
    match = play_at_random(deal("gops", seats=seats, seed=1, target=TARGET), 1, moves=6000)
    record = match.to_text()
    print(f"Each is GOPS for seven after {len(match.played)} moves, {len(record) // 1000} KB")
    for count in (0, 1000):
        with TemporaryDirectory() as home:
            store(Path(home, "server/tables"), record, seats, count)
            asyncio.run(start(home, f"{count} tables, imported"))
            asyncio.run(start(home, f"{count} tables, from the database"))
    began = process_time()
    load(record)
    print(f"The first visit to one replays it, in {process_time() - began:.2f} s of processor")


if __name__ == "__main__":
    main()
