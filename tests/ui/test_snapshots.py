"""Each screen looks as it did: its text and its colours, kept in tests/ui/snapshots.

After a change that was meant, renew them, and read the diff before you commit it:

    RENEW=1 pytest tests/ui/test_snapshots.py

To add a screen, add a line to SHOTS. It must not show the time, or anything left to chance.
"""

import asyncio
import difflib
import os
import zlib
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pytest
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from cardtable import deal
from cardtable.coach import puzzles
from cardtable.coach.lessons import Lesson
from cardtable.engine.catalogue import find, game_names
from cardtable.lobby.codes import LETTERS
from cardtable.lobby.limits import Limits
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.players import key_holder
from cardtable.lobby.visitor import Visitor
from cardtable.storage.home import Home
from cardtable.storage.setup import Setup
from cardtable.table.replay import Replay
from cardtable.ui.lobby.lobby import LobbyScreen
from cardtable.ui.lobby.shared import SharedTable
from cardtable.ui.lobby.waiting import WaitingRoom
from cardtable.ui.play.opening import game_screen
from cardtable.ui.play.puzzle import puzzle_screen
from cardtable.ui.screens.names import NamesPage
from cardtable.ui.screens.picker import Picker
from cardtable.ui.terminal.glyphs import ASCII
from tests import positions
from tests.pilot import playing
from tests.sample import SAMPLES
from tests.server.populated import populate

KEPT = Path(__file__).with_name("snapshots")
PHONE, USUAL, WALL = (44, 20), (80, 24), (140, 45)
SHIPPED = [game for game in game_names() if game not in SAMPLES]


def picker(app):
    return Picker()


class Shot(NamedTuple):
    name: str
    screen: Callable = picker
    """Gets the app, whose home is new and empty, and gives the screen to show."""
    keys: str = ""
    """Pressed next, with spaces between their names."""
    wait_for: str = ""
    """Words that show that a screen has finished its work in the background."""
    sizes: tuple = (PHONE, USUAL)


def after(moves, game, **options):
    """Each plays the first move on offer, so that no change to a computer changes a picture."""
    seats = ["Ann", "Bob", "Cy", "Dee"][: find(game).usual_size()]
    match = deal(game, seats=seats, seed="snapshot", **options)
    while match.waiting and len(match.played) < moves:
        match.play(match.waiting[0], match.moves(match.waiting[0])[0])
    return match


def table(position, *given, open_hands=True, **options):
    return lambda app: app.seat(position(*given, **options), open_hands=open_hands)


def after_an_evening(app):
    """The picker, with a finished game of each kind from long ago."""
    app.home.saves.finished.mkdir(parents=True)
    for minute, game in enumerate(("durak", "gops", "duo")):
        record = app.home.saves.finished / f"20200102-12{minute:02}00-{game}-0.txt"
        record.write_text(after(999, game).to_text(), "utf-8")
    return Picker()


def arrival(app):
    """Ann, on a server whose clock stands still."""
    lobby = Lobby(app.home.folder, Limits(), id, None, clock=lambda: 0.0)
    lobby.line_for = "ssh -t -p 2222 NAME@box {}".format
    codes = (letter * 5 for letter in LETTERS)
    lobby.unused_code = lambda: next(codes)
    populate(lobby)
    return Visitor(lobby, key_holder(b"", "Ann"), "127.0.0.1")


def shared_table(app):
    attendance = arrival(app).enter("GGGGG")
    attendance.talk.say("Who is winning?")
    return game_screen(attendance.access(), SharedTable(attendance, "", None, id))


SHOTS = [
    *(Shot(game, table(after, 5, game), sizes=(PHONE, USUAL, WALL)) for game in SHIPPED),
    Shot("durak-six", table(positions.durak_six_pairs), sizes=(USUAL,)),
    Shot("durak-thirty-cards", table(positions.durak_hand_of, 30)),
    Shot("gops-seven", table(positions.gops_all_prizes), sizes=(USUAL,)),
    Shot("hand-over", table(after, 1, "durak", open_hands=False)),
    Shot("log", table(after, 5, "durak"), "l"),
    Shot("result", table(after, 999, "durak", pack=24), wait_for="Rematch"),
    Shot("review", lambda app: app.review(Replay(after(999, "gops", cards=4))), wait_for="best"),
    Shot("puzzle", lambda app: puzzle_screen(puzzles.from_seed("2026-01-31"), "Ann")),
    Shot("replay", lambda app: app.replay(Replay(after(999, "gops"))), "right right"),
    Shot("lesson", lambda app: app.teach(Lesson("durak", "Ann"))),
    Shot("picker"),
    Shot("rules", keys="question_mark"),
    Shot("settings", keys="o"),
    Shot("names", lambda app: NamesPage(Setup("durak", (), {}), ["Ann", "Bob"])),
    Shot("set-up", keys="up up enter"),
    Shot("saved", keys="g"),
    Shot("history", after_an_evening, "h", wait_for="2020"),
    Shot("standings", after_an_evening, "s", wait_for="Bob"),
    Shot("lobby", lambda app: LobbyScreen(arrival(app))),
    Shot("waiting-room", lambda app: WaitingRoom(arrival(app).enter("BBBBB"), "", "hello")),
    Shot("shared-table", shared_table, "slash"),
]


def path_of(shot, size):
    return KEPT / f"{shot.name}-{size[0]}x{size[1]}.txt"


def picture(strips):
    """The text, then a line for each style: its rows, and a checksum of just where it is."""
    places = defaultdict(list)
    for y, strip in enumerate(strips):
        x = 0
        for text, style, _ in strip:
            style = style or Style()
            inked, paper = str(style).replace("not bold ", ""), str(style.background_style)
            for char in text:
                shows_ink = char != " " or style.reverse or style.underline
                places[inked if shows_ink else paper].append((y, x := x + 1))
    styles = [
        f"{style}: rows {at[0][0] + 1}-{at[-1][0] + 1}, {zlib.crc32(repr(at).encode()):08x}"
        for style, at in sorted(places.items())
    ]
    return "\n".join([*(strip.text.rstrip() for strip in strips), "", *styles, ""])


async def take(player, shot, folder):
    app = player.app
    app.home = Home(folder)
    app.home.settings.for_now["speed"] = "instant"
    # Earlier screens stay underneath, since closing one would draw the one below it again.
    await app.push_screen(shot.screen(app))
    await player.press(*shot.keys.split())
    await player.until(shot.wait_for)
    await app.workers.wait_for_complete()
    # A screen is laid out in rounds: wait for one that changes nothing.
    last = None
    while (strips := player.strips) != last:
        last = strips
        await player.pilot.pause(0)
    app.clear_notifications()
    return picture(strips)


@pytest.mark.parametrize("size", [PHONE, USUAL, WALL], ids="{0[0]}x{0[1]}".format)
async def test_every_screen_looks_as_it_did(size, home, no_guard):
    changes = []
    async with playing(size=size) as player:
        for shot in (shot for shot in SHOTS if size in shot.sizes):
            async with asyncio.timeout(60):
                now, path = await take(player, shot, home / shot.name), path_of(shot, size)
            if os.environ.get("RENEW"):
                path.write_text(now, "utf-8", newline="\n")
            kept = path.read_text("utf-8") if path.exists() else ""
            changes += difflib.unified_diff(
                kept.splitlines(True), now.splitlines(True), path.name, "now", n=1
            )
    if changes:
        pytest.fail(f"{''.join(changes)}\n{__doc__}", pytrace=False)


def test_no_snapshot_is_left_over():
    wanted = {path_of(shot, size) for shot in SHOTS for size in shot.sizes}
    for path in set(KEPT.iterdir()) - wanted:
        assert os.environ.get("RENEW"), f"{path.name} is no longer in SHOTS"
        path.unlink()


def test_every_symbol_on_them_has_a_stand_in_in_ascii():
    drawn = "".join(path.read_text("utf-8") for path in KEPT.iterdir()).translate(ASCII)
    assert {char for char in drawn if not char.isascii()} <= set("".join(positions.LONG_NAMES))


def test_a_change_of_colour_alone_is_caught():
    red, blue = Style(color="red", bgcolor="white"), Style(color="blue", bgcolor="white")
    rows = [(red, red), (red, blue), (blue, red), (red, red + Style(bgcolor="black"))]
    assert len({picture([Strip(map(Segment, "ab", row))]) for row in rows}) == len(rows)
