"""Launch, key to paint, bytes and memory, in a real pseudo-terminal."""

import os
import select
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

import pexpect

from cardtable import deal
from cardtable.engine.catalogue import game_names
from tests.decks import play_at_random
from tests.terminal import Terminal

EMPTY = [sys.executable, str(Path(__file__).with_name("empty_app.py"))]
SCRIPT = str(Path(sys.executable).with_name("cardtable"))
RUNS, KEYS = 21, 100


def painted(command, words, **environ):
    """Seconds from starting the command until these words are on their way to the screen."""
    env = {
        **os.environ,
        "TERM": "xterm-256color",
        "COLORTERM": "truecolor",
        "LANG": "C.UTF-8",
        **environ,
    }
    start, seen = perf_counter(), b""
    child = pexpect.spawn(command[0], command[1:], env=env, dimensions=(24, 80))
    while words not in seen:
        seen += os.read(child.child_fd, 1 << 16)
    taken = perf_counter() - start
    child.kill(9)
    child.wait()
    child.close()
    return taken


def usolitaire(folder):
    """In an environment of its own, since it may want another Textual."""
    if found := shutil.which("usolitaire"):
        return found
    venv.create(folder, with_pip=True)
    subprocess.run([f"{folder}/bin/pip", "install", "usolitaire"], check=True, capture_output=True)
    return f"{folder}/bin/usolitaire"


def store_finished(home, count):
    games = [
        play_at_random(deal(game_names()[n % len(game_names())], seats=["Ann", "bot"], seed=n), n)
        for n in range(50)
    ]
    (home / "finished").mkdir(parents=True)
    for number in range(count):
        ended = time.strftime("%Y%m%d-%H%M%S", time.gmtime(1.7e9 + 600 * number))
        (home / f"finished/{ended}-{number}.txt").write_text(games[number % 50].to_text())


def launch():
    with tempfile.TemporaryDirectory() as scratch:
        store_finished(Path(scratch, "full"), 10_000)
        rivals = {
            "Empty Textual app": lambda: painted(EMPTY, b"ready"),
            "cardtable": lambda: painted([SCRIPT], b"Quit"),
            "cardtable, 10,000 games stored": lambda: painted(
                [SCRIPT], b"Quit", CARDTABLE_HOME=f"{scratch}/full"
            ),
        }
        solitaire = usolitaire(f"{scratch}/venv")
        rivals["usolitaire"] = lambda: painted([solitaire], "╭".encode())
        # By turns, so that all share whatever else the machine is doing.
        runs = [[run() for run in rivals.values()] for _ in range(RUNS)]
    times = [median(column) for column in zip(*runs, strict=True)]
    yield "Launch to first paint", "ms", "Times the floor"
    for name, taken in zip(rivals, times, strict=True):
        yield name, f"{taken * 1000:.0f}", f"{taken / times[0]:.2f}"


def key_to_paint(terminal, key):
    """Seconds until the last byte of the answer, and how many bytes it had."""
    descriptor, size = terminal.child.child_fd, 0
    start = end = perf_counter()
    terminal.press(key)
    while select.select([descriptor], [], [], 0.04 if size else 2)[0]:
        size, end = size + len(os.read(descriptor, 1 << 16)), perf_counter()
    assert size, "the key changed nothing"
    return end - start, size


def resident(terminal):
    status = Path(f"/proc/{terminal.child.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def opened(stack, command, keys):
    terminal = stack.enter_context(Terminal(*command))
    terminal.until(r"ready|Esc Back")
    for key in keys:
        terminal.settle(1.2)
        terminal.press(key)
    terminal.settle(2)
    return terminal


def measure():
    """The empty app and each game, by turns, so that all share the machine's changes of speed."""
    with ExitStack() as stack:
        terminals = [opened(stack, EMPTY, [])]
        terminals += [
            opened(stack, [SCRIPT, game, "--seed", "3"], ["enter"] * 2) for game in game_names()
        ]
        rounds = [[key_to_paint(each, "right") for each in terminals] for _ in range(KEYS)]
        for terminal, presses in zip(terminals, zip(*rounds, strict=True), strict=True):
            delays, sizes = zip(*presses, strict=True)
            yield median(delays), max(sizes), len(terminal.settle(2)), resident(terminal)


def keys():
    rows = list(measure())
    floor = rows[0]
    yield (
        "Moving the cursor",
        "Key to paint, ms",
        "Times the floor",
        "Most bytes",
        "Bytes idle",
        "Memory, MiB",
        "Times the floor",
    )
    for game, (delay, size, idle, memory) in zip((None, *game_names()), rows, strict=True):
        yield (
            game or "Empty Textual app",
            f"{delay * 1000:.1f}",
            f"{delay / floor[0]:.2f}",
            size,
            idle,
            f"{memory:.1f}",
            f"{memory / floor[3]:.2f}",
        )
