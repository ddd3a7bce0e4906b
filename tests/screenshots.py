"""Remake screenshots/: xvfb-run -s "-screen 0 1920x1200x24" python -m tests.screenshots [NAME...]

The app runs in a pseudo-terminal, where a script can read it and press keys. What it sent is then
passed on to kitty, which is photographed. That needs kitty, ImageMagick and the font DejaVu Sans
Mono, and ssh for the server's screens.
"""

import io
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PIL import Image

from cardtable import bot, deal, review
from tests.bots.playing import turns
from tests.server.populated import game_night, populated_server
from tests.terminal import CARDTABLE, Terminal

FOLDER = Path(__file__).parent.parent / "screenshots"
PHONE = (46, 48)
ROOMY = (110, 36)


class Frame(NamedTuple):
    size: tuple[int, int]
    sent: bytes
    """All that the app has sent so far."""
    seconds: float = 0
    """How long it stays, in a film."""


def frame(terminal):
    return Frame((terminal.screen.columns, terminal.screen.lines), terminal.raw)


def photograph(frames):
    """A picture of each, in one window of kitty."""
    columns, rows = frames[0].size
    settings = [
        "font_family=DejaVu Sans Mono",
        "font_size=12",
        "remember_window_size=no",
        f"initial_window_width={columns}c",
        f"initial_window_height={rows}c",
    ]
    pictures, done = [], 0
    with TemporaryDirectory() as folder:
        subprocess.run(["mkfifo", "window", "bytes"], cwd=folder, check=True)
        kitty = ["kitty", "--config=NONE", *[f"--override={each}" for each in settings]]
        relay = ["sh", "-c", "stty raw -echo; echo $WINDOWID > window; cat bytes"]
        with subprocess.Popen([*kitty, *relay], cwd=folder, stderr=subprocess.DEVNULL) as shown:
            window = Path(folder, "window").read_text().strip()
            with Path(folder, "bytes").open("wb") as pipe:
                for each in frames:
                    pipe.write(each.sent[done:])
                    pipe.flush()
                    time.sleep(0.4 if done else 2)
                    done = len(each.sent)
                    png = subprocess.check_output(["import", "-window", window, "png:-"])
                    pictures.append(Image.open(io.BytesIO(png)).convert("RGB"))
            shown.kill()  # At times it outlives its program.
    return pictures


def save(name, frames):
    """Frames that stay for a while make a film. Any others stand side by side."""
    if frames[0].seconds:
        first, *rest = [fewer_colours(picture) for picture in photograph(frames)]
        stays = [each.seconds * 1000 for each in frames]
        first.save(FOLDER / name, save_all=True, append_images=rest, duration=stays, loop=0)
        return
    pictures = [photograph([each])[0] for each in frames]
    wide, tall = pictures[0].size
    sheet = Image.new("RGB", ((wide + 20) * len(pictures) - 20, tall))
    for at, picture in enumerate(pictures):
        sheet.paste(picture, (at * (wide + 20), 0))
    fewer_colours(sheet).save(FOLDER / name, optimize=True)


def fewer_colours(picture):
    return picture.quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


@contextmanager
def app(*arguments, match=None, command="resume", size=(80, 24)):
    with TemporaryDirectory() as home:
        if match:
            Path(home, "game.txt").write_text(match.to_text())
            arguments = (command, f"{home}/game.txt", *arguments)
        with Terminal(*CARDTABLE, *arguments, size=size, CARDTABLE_HOME=home) as terminal:
            # Asked where its cursor is, a terminal that answers quickly gets every frame.
            terminal.until(lambda: b"\x1b[6n" in terminal.raw)
            terminal.send(b"\x1b[1;1R")
            terminal.settle(0.7)
            yield terminal


def still(*arguments, keys=(), **how):
    with app(*arguments, **how) as terminal:
        for key in keys:
            terminal.press(key)
            terminal.settle(0.7)
        return [frame(terminal)]


def midway(game, seats, wanted, **options):
    """The first seeded game between normal computers in which Ann gets a `wanted` view."""
    for seed in range(1000):
        for match, sight in turns(game, len(seats), seed, **options):
            if sight.seat == 0 and wanted(sight.view, sight.moves):
                named = deal(game, seats=seats, seed=seed, **options)
                for played in match.played:
                    named.play(*played)
                return named
    raise AssertionError("no game came to that position")


def courts(view):
    """In a hand of the usual size."""
    return sum(card.rank > 10 for card in view.hand) if 4 < len(view.hand) < 7 else 0


def bout(seats, pairs, **options):
    def wanted(view, moves):
        in_full_swing = view.defender == 0 and len(view.table) == pairs and len(moves) > 2
        return in_full_swing and view.burned and view.stock > 1 and courts(view) > 1

    return midway("durak", seats, wanted, **options)


def bids(seats, prizes, **options):
    def wanted(view, moves):
        if len(moves) != 8 or len(view.offer) != prizes or view.last.winner is None:
            return False
        return view.offer[0].rank > 10 and max(bid.rank for bid in view.last.bids) > 10

    return midway("gops", seats, wanted, **options)


def duo():
    def wanted(view, moves):
        return len(view.hand) > 6 and len(moves) > 2 and view.discards[-1].rank == 11 < view.pile

    return midway("duo", ["Ann", "bot"], lambda v, m: len(v.discards) > 5 and wanted(v, m))


def hand_over():
    """Ann attacks, the keyboard changes hands, and Bob defends."""

    def wanted(view, moves):
        return len(view.table) == 1 and view.defender and len(moves) > 1 and view.burned

    frames = []
    with app(match=midway("durak", ["Ann", "Bob"], wanted)) as terminal:
        script = [("space", 1.6), ("enter", 2.2), ("space", 1.6), ("enter", 2.2)]
        for key, seconds in script:
            terminal.press(key)
            end = time.monotonic() + seconds
            while time.monotonic() < end:
                time.sleep(0.04)
                if terminal.settle(0.005):
                    frames.append((frame(terminal), time.monotonic()))
    ends = [*[when for _, when in frames[1:]], end]
    return [
        each._replace(seconds=max(0.02, end - when))
        for (each, when), end in zip(frames, ends, strict=True)
    ]


@contextmanager
def visit(size=(80, 24), **how):
    with populated_server(**how) as ssh:
        command = [ssh[0], "-oSetEnv=COLORTERM=truecolor", *ssh[1:]]
        with Terminal(*command, size=size) as terminal:
            yield terminal


def lobby(size=(80, 24)):
    with visit(size) as terminal:
        terminal.until("Choose a game")
        terminal.press("l")
        terminal.until("Under way")
        terminal.settle(0.5)
        return [frame(terminal)]


def night():
    """A server's deals have no seed, so this takes the first that comes to a good moment."""
    while True:
        with visit(ROOMY, populate=game_night) as terminal:
            terminal.click("Join")
            terminal.until("Trumps")
            while "Rematch" not in terminal.text and "No stock" not in terminal.text:
                terminal.settle(0.4)
                if "Ann, beat" in terminal.text and "Bob: " in terminal.text:
                    return [frame(terminal)]
                terminal.press(*["enter"] if "Ann, " in terminal.text else [])


def lost_win():
    """The review of the first seeded game in which Ann threw away a win with a full table."""
    for seed in range(1000):
        match = deal("durak", seats=["Ann", "bot"], seed=seed, rules="podkidnoy")
        luck = Random(seed)
        while match.waiting:
            seat = match.waiting[0]
            match.play(seat, bot("durak", "normal")(match.sight(seat), luck))
        found = review(match, 0) if match.outcome.winners == (1,) else []
        if found[1:] and found[0].proved and found[0].move.verb == found[0].better.verb == "beat":
            with app(match=match, command="review", size=(120, 40)) as terminal:
                terminal.until("Show the win")
                terminal.settle(0.7)
                return [frame(terminal)]
    raise AssertionError("no game came to that position")


def phones():
    four = bout(["Ann", "bot", "bot", "bot"], 2, rules="podkidnoy")
    return [*lobby(PHONE), *still(match=four, size=PHONE), *still("learn", "gops", size=PHONE)]


SHOTS = {
    "hand-over.gif": hand_over,
    "picker.png": lambda: still(size=ROOMY),
    "durak.png": lambda: still(match=bout(["Ann", "bot:expert"], 3), size=(140, 45)),
    "gops.png": lambda: still("--theme", "midnight", match=bids(["Ann", "bot"], 1), size=(140, 45)),
    "duo.png": lambda: still("--theme", "claret", match=duo(), size=ROOMY),
    "memory.png": lambda: still(
        match=midway("memory", ["Ann", "bot"], lambda v, _: v.up and len(v.places) < 22, ranks=6),
        keys=["right"],
        size=ROOMY,
    ),
    "war.png": lambda: still(
        match=midway(
            "war",
            ["Ann", "bot"],
            lambda v, _: v.last and all(len(row) == 1 and row[0].rank > 10 for row in v.last.rows),
        ),
        size=ROOMY,
    ),
    "review.png": lost_win,
    "night.png": night,
    "phones.png": phones,
}

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in sys.argv[1:] or SHOTS:
        save(name, SHOTS[name]())
        print(name, (FOLDER / name).stat().st_size // 1000, "KB", flush=True)
