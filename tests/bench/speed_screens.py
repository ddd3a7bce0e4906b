"""What a held key costs on every screen, in a real pseudo-terminal, locally and over SSH."""

import os
import select
import socket
from pathlib import Path
from time import monotonic

from cardtable import deal
from tests.bench.speed_terminal import SCRIPT, store_finished
from tests.terminal import Terminal

RATE, HELD, MANY = 30, 40, 150
FORM = "Players and options"
# Each screen, the words to click to get there from the picker, and the keys to hold, by turns.
# The picker stays at the game that was chosen last, and forty steps bring it back there.
ANYWHERE = [
    ("A game of GOPS", ["GOPS", "Play the computer"], ["right"]),
    ("Picker, rows", [], ["down"]),
    ("Picker, games", [], ["right"]),
    ("Set-up, fields", [FORM], ["down"]),
    ("Set-up, a value", [FORM, "Rounds"], ["right"]),
    ("Set-up, how many play", [FORM], ["right"]),
    ("Names, typing", ["Share this keyboard"], ["a", "\x7f"]),
    ("Settings, fields", ["Settings"], ["down"]),
    ("Settings, theme", ["Settings"], ["right"]),
    ("Rules", ["Durak", "? Rules"], ["down"] * 20 + ["up"] * 20),
]
WITH_RECORDS = [
    ("History, 10,000 games", ["History"], ["down"]),
    ("Standings", ["Standings"], ["down", "up"]),
    ("Unfinished games", ["All saves"], ["down"] * 20 + ["up"] * 20),
]


def processor(pid):
    """Seconds, over all threads."""
    tasks = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def resident(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024


def drain(terminal, seconds, until_quiet=False):
    """Gives the bytes, and when the last came. Emulating the screen now would slow the program."""
    descriptor, data, last = terminal.child.child_fd, b"", monotonic()
    end = last + seconds
    while select.select([descriptor], [], [], max(0, end - monotonic()))[0]:
        more, last = os.read(descriptor, 1 << 16), monotonic()
        data += more
        end = last + seconds if until_quiet else end
    return data, last


def rest(terminal, pid):
    """Wait until the program has nothing more to do."""
    before = None
    while before != (before := round(processor(pid), 3)):
        terminal.settle(0.1)


def hold(terminal, pid, keys):
    """Processor time and bytes a key, and how long after the last key the screen came to rest."""
    before, sent = processor(pid), 0
    for at in range(HELD):
        terminal.press(keys[at % len(keys)])
        released = monotonic()
        sent += len(drain(terminal, 1 / RATE)[0] if at + 1 < HELD else b"")
    answered = select.select([terminal.child.child_fd], [], [], 5)[0]
    assert answered, "the last key changed nothing"
    data, last = drain(terminal, 0.3, until_quiet=True)
    return (processor(pid) - before) / HELD, (sent + len(data)) / HELD, last - released


def growth(terminal, pid, keys):
    before = resident(pid)
    for start in range(0, MANY, 50):
        terminal.press(*[keys[at % len(keys)] for at in range(start, start + 50)])
        drain(terminal, 0.05, until_quiet=True)
    drain(terminal, 0.2, until_quiet=True)
    return resident(pid) - before


def visit(terminal, pid, screens, memory):
    floor = None
    for name, clicks, keys in screens:
        terminal.until("Quit")
        for words in clicks:
            terminal.click(words)
            terminal.read(0.2)
            rest(terminal, pid)
        if floor is None:  # The name is asked for once, and then the cards are dealt.
            terminal.until(r"Esc Back")
            terminal.press(*(["enter"] if "your name" in terminal.text else []))
            terminal.until("Robo")
            terminal.settle(1)
        taken, size, lag = hold(terminal, pid, keys)
        floor = floor or taken
        grown = [f"{growth(terminal, pid, keys):.1f}"] if memory else []
        figures = f"{taken * 1000:.1f}", f"{taken / floor:.1f}", f"{size:.0f}", f"{lag * 1000:.0f}"
        yield name, *figures, *grown
        terminal.screen.reset()
        terminal.press("esc")
        drain(terminal, 0.15, until_quiet=True)
        terminal.press("\x0c")  # Ctrl+L, since the emulator has missed what was drained.


TITLES = ("Processor a key, ms", "Times a game's", "Bytes a key", "Lag at the end, ms")


def local():
    home = Path(os.environ["CARDTABLE_HOME"])
    store_finished(home, 10_000)
    for number in range(4):  # More people, so that the standings scroll.
        record = sorted(home.glob("finished/*"))[number]
        record.write_text(record.read_text().replace("seat Ann", f"seat P{number}"))
    (home / "games").mkdir()
    for seed in range(30):
        (home / f"games/{seed}.txt").write_text(deal("duo", seed=seed).to_text())
    yield "A key held", *TITLES, f"MiB more after {MANY} keys"
    with Terminal(SCRIPT) as terminal:
        yield from visit(terminal, terminal.child.pid, ANYWHERE + WITH_RECORDS, memory=True)


def over_ssh():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    yield "A key held, over SSH", *TITLES
    quiet = ["-F", "/dev/null", "-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null"]
    with Terminal(SCRIPT, "serve", "--open", "--host", "127.0.0.1", "--port", port) as server:
        server.until(port)
        with Terminal(
            "ssh", *quiet, "-oPubkeyAuthentication=no", "-p", port, "ann@127.0.0.1"
        ) as ssh:
            yield from visit(ssh, server.child.pid, ANYWHERE, memory=False)


def history():
    yield "From the key to the first games", "ms"
    store_finished(Path(os.environ["CARDTABLE_HOME"]), 10_000)
    with Terminal(SCRIPT) as terminal:
        for name, key, words in (("History", "h", b"10000 games"), ("Standings", "s", b"Ann")):
            terminal.until("Quit")
            terminal.settle(0.5)
            start, seen = monotonic(), b""
            terminal.press(key)
            while words not in seen:
                seen += drain(terminal, 0.005)[0]
            yield (
                f"{name}, 10,000 games, opened for the first time",
                f"{(monotonic() - start) * 1000:.0f}",
            )
            terminal.press("esc")
