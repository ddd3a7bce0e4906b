"""Remake screenshots/ from the running app: python -m tests.screenshots [NAME...]

It needs the font DejaVu Sans Mono, and ssh for the server's screens.
"""

import sys
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont
from pyte.screens import Char

from cardtable import bot, deal, review
from tests.bots.playing import turns
from tests.server.populated import game_night, populated_server
from tests.terminal import CARDTABLE, Terminal

FOLDER = Path(__file__).parent.parent / "screenshots"
WIDE, TALL = 12, 24
PHONE = (44, 20)


@cache
def tile(char, ink, paper, bold):
    ink, paper = (f"#{colour}" if colour != "default" else "gray" for colour in (ink, paper))
    font = ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 20)
    image = Image.new("RGB", (WIDE, TALL), paper)
    ImageDraw.Draw(image).text((0, 0), char, ink, font)
    return image


def cells(terminal):
    screen = terminal.screen
    return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]


def picture(rows):
    image = Image.new("RGB", (len(rows[0]) * WIDE, len(rows) * TALL))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            image.paste(tile(cell.data, cell.fg, cell.bg, cell.bold), (x * WIDE, y * TALL))
    return image.quantize(255, dither=Image.Dither.NONE)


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
        return [(cells(terminal), 0)]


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


def bout(seats, pairs, **options):
    def wanted(view, moves):
        in_full_swing = view.defender == 0 and len(view.table) == pairs and len(moves) > 2
        return in_full_swing and view.burned and view.stock > 1 and len(view.hand) > 3

    return midway("durak", seats, wanted, **options)


def bids(seats, prizes, **options):
    def wanted(view, moves):
        return len(moves) == 9 and len(view.offer) == prizes and view.last.cancelled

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
                if terminal.read() + terminal.settle(0.01):
                    frames.append((cells(terminal), time.monotonic()))
    ends = [*[when for _, when in frames[1:]], end]
    return [(rows, max(0.02, end - when)) for (rows, when), end in zip(frames, ends, strict=True)]


@contextmanager
def visit(size=(80, 24), **how):
    with populated_server(**how) as ssh:
        command = [ssh[0], "-oSetEnv=COLORTERM=truecolor", *ssh[1:]]
        with Terminal(*command, size=size) as terminal:
            yield terminal


def lobby(size=(80, 24)):
    with visit(size) as terminal:
        terminal.click("Lobby (l)")
        terminal.until("Under way")
        terminal.settle(0.5)
        return [(cells(terminal), 0)]


def night():
    """A server's deals have no seed, so this takes the first that comes to a good moment."""
    while True:
        with visit(populate=game_night) as terminal:
            terminal.click("Join")
            terminal.until("Trumps")
            while "Rematch" not in terminal.text and "No stock" not in terminal.text:
                terminal.settle(0.4)
                if "Ann, beat" in terminal.text and "Bob: " in terminal.text:
                    return [(cells(terminal), 0)]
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
            with app(match=match, command="review", size=(100, 32)) as terminal:
                terminal.until("Show the win")
                terminal.settle(0.7)
                return [(cells(terminal), 0)]
    raise AssertionError("no game came to that position")


def phones():
    four = bout(["Ann", "bot", "bot", "bot"], 2, rules="podkidnoy")
    shots = [lobby(PHONE), still(match=four, size=PHONE), still("learn", "gops", size=PHONE)]
    gap = [Char(" ", bg="000000")] * 2
    rows = zip(*[shot[0][0] for shot in shots], strict=True)
    return [([[*left, *gap, *middle, *gap, *right] for left, middle, right in rows], 0)]


SHOTS = {
    "hand-over.gif": hand_over,
    "picker.png": still,
    "durak.png": lambda: still(match=bout(["Ann", "bot:expert"], 3)),
    "gops.png": lambda: still("--theme", "midnight", match=bids(["Ann", "bot"], 2)),
    "duo.png": lambda: still("--theme", "claret", match=duo()),
    "memory.png": lambda: still(
        match=midway("memory", ["Ann", "Bob"], lambda view, _: view.up and len(view.places) < 42),
        keys=["c", "7"],
    ),
    "war.png": lambda: still(
        match=midway(
            "war",
            ["Ann", "Bob"],
            lambda v, _: v.last and len(v.last.rows[0]) > 3 and min(v.counts) > 15,
        )
    ),
    "review.png": lost_win,
    "lobby.png": lobby,
    "night.png": night,
    "phones.png": phones,
}

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in sys.argv[1:] or SHOTS:
        frames, seconds = zip(*SHOTS[name](), strict=True)
        first, *rest = map(picture, frames)
        film = {"append_images": rest, "duration": [s * 1000 for s in seconds], "loop": 0}
        first.save(FOLDER / name, optimize=True, **{"save_all": True, **film} if rest else {})
        print(name, (FOLDER / name).stat().st_size // 1000, "KB")
