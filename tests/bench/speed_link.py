"""A slow link between the program's pseudo-terminal and the player's screen."""

import os
from collections import deque
from pathlib import Path
from time import monotonic

from cardtable import load
from tests.bench.speed_terminal import SCRIPT
from tests.terminal import Terminal

ONE_WAY, RATE = 0.075, 256_000 / 8


class Connection:
    """One direction: bytes leave no faster than RATE, and arrive ONE_WAY later."""

    def __init__(self):
        self.queue, self.free_at, self.longest_wait = deque(), 0.0, 0.0

    def put(self, data):
        now = monotonic()
        self.free_at = max(self.free_at, now) + len(data) / RATE
        self.longest_wait = max(self.longest_wait, self.free_at - now)
        self.queue.append((self.free_at + ONE_WAY, data))

    def arrived(self):
        while self.queue and self.queue[0][0] <= monotonic():
            yield self.queue.popleft()[1]


def through_proxy(size, seconds_apart, presses):
    """Flip War's cards at a steady beat. The proxy's buffer is endless, as a real one's seems."""
    up, down = Connection(), Connection()
    with Terminal(SCRIPT, "war", "Ann", "Bob", "--seed", "3", size=size) as terminal:

        def run(seconds):
            end = monotonic() + seconds
            while monotonic() < end:
                if data := terminal.read(0.002):
                    down.put(data)
                for data in down.arrived():
                    if b"\x1b[6n" in data:
                        up.put(b"\x1b[1;1R")
                for data in up.arrived():
                    terminal.send(data)

        run(4)
        down.longest_wait, sent = 0.0, len(terminal.raw)
        for _ in range(presses):
            up.put(b"\r")
            run(seconds_apart)
        run(1.5)
        sent = len(terminal.raw) - sent
    (record,) = Path(os.environ["CARDTABLE_HOME"]).glob("games/*.txt")
    flips = len(load(record.read_bytes()).played) // 2
    record.unlink()
    return (
        f"{flips} of {presses}",
        f"{down.longest_wait * 1000:.0f}",
        f"{sent / presses / 1000:.1f}",
    )


def slow_link():
    yield (
        "War at 256 kbit/s, 150 ms round trip",
        "Keys that counted",
        "Longest queue, ms",
        "KB a flip",
    )
    for size in ((80, 24), (140, 45)):
        for apart in (0.6, 0.1):
            yield f"{size[0]}x{size[1]}, a flip every {apart} s", *through_proxy(size, apart, 20)
