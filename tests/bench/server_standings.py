"""The standings of 100,000 results and 2,000 names: python -m tests.bench.server_standings."""

import asyncio
import json
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.bench.server import Process
from tests.bench.server_start import start
from tests.server.clients import Client, log_in, new_key, until
from tests.server.hosts import port_in, serving

RESULTS = 100_000
NAMES = 2000
PRESSES = 20


def store(folder):
    """As version 1.0 did. There is no break between them, so all are tonight's too."""
    luck = Random(1)
    names = {f"key-{number:032x}": f"Player {number}" for number in range(NAMES)}
    now = time.time()
    people = {
        key: {"name": name, "muted": [], "news": [], "seen": now} for key, name in names.items()
    }
    folder.mkdir()
    (folder / "people.json").write_text(json.dumps({"format": 1, "people": people}))
    keys = list(names)
    with (folder / "results.jsonl").open("w") as results:
        for number in range(RESULTS):
            pair = luck.sample(keys, 2)
            seats = [[names[key], ""] for key in pair]
            game = luck.choice(["durak", "gops", "duo", "memory", "war"])
            outcome = [[1, 2], None, "", None, ""]
            line = [str(number), now - RESULTS + number, game, pair, seats, outcome, False]
            print(json.dumps(line), file=results)


async def browse(home, what):
    log = Path(home, "log")
    with serving(home, "--limit", "processor=100", log=log) as server:
        process = Process(server.pid)
        ann = await Client.start(await log_in(await port_in(log), "ann", new_key()))
        await ann.sees("Choose a game")
        ann.press("l")
        await ann.sees("Lobby")
        used = 0
        while used != process.cpu:
            used = process.cpu
            await asyncio.sleep(1)
        print(f"{what}: counted after {used:.1f} s of CPU in all")
        pages = []
        for key in ["s", *["\t", "right"] * (PRESSES // 2)]:
            used, before = process.cpu, ann.text
            ann.press(key)
            await until(lambda before=before: ann.text != before and "Player" in ann.text)
            await asyncio.sleep(0.3)
            pages.append(process.cpu - used)
        status = Path(f"/proc/{server.pid}/status").read_text()
        peak = int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
        print(
            f"  the dearest of {len(pages)} pages: {max(pages):.2f} s of CPU. {peak:.0f} MB at most"
        )
        ann.drop()


def main():
    with TemporaryDirectory() as home:
        store(Path(home, "server"))
        asyncio.run(start(home, "Imported"))
        asyncio.run(browse(home, "Counted afresh"))
        asyncio.run(start(home, "From the database"))
        asyncio.run(browse(home, "From the stored count"))


if __name__ == "__main__":
    main()
