"""Driving the app with Textual's Pilot, by what a player can see."""

import asyncio
import time
from contextlib import asynccontextmanager

from textual import events

from cardtable.storage import files
from cardtable.storage.home import Home, data_folder
from cardtable.ui.app import CardTable
from cardtable.ui.terminal.capabilities import Capabilities
from cardtable.ui.widgets.canvas import CanvasWidget

PATIENCE = 20
"""Seconds to wait for something to show."""


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def table(self):
        return self.screen.table

    @property
    def strips(self):
        """With nothing left for Textual's next frame."""
        screen = self.screen
        if screen._layout_required:
            screen._on_timer_update()
        for canvas in screen.walk_children(CanvasWidget):
            canvas.flush()
        return screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def cells(self):
        """Every character with its colours."""
        return [[(char, run.style) for run in strip for char in run.text] for strip in self.strips]

    async def press(self, *keys):
        """All at once, as if typed ahead. `Pilot.press` sleeps between keys."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        reached = asyncio.Event()
        if self.app.call_later(reached.set):
            await asyncio.wait_for(reached.wait(), 20)
        await self.app.input.handled()
        await self.pilot.pause(0)
        await self.pilot.pause(0)

    async def click_at(self, x, y, *, double=False):
        """`double` makes this the second half of a double-click."""
        self.app.CLICK_CHAIN_TIME_THRESHOLD = 1e9 if double else -1
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await self.press()

    def where(self, target):
        """A cell of the table at which this card, place or Move is on top."""
        board, (left, top) = self.table.board, self.table.region.offset
        areas = [area for area, each in board.targets if each == target]
        cells = [(x, y) for area in areas for y in area.line_range[::-1] for x in area.column_range]
        x, y = next(cell for cell in cells if board.target_at(cell) == target)
        return left + x, top + y

    async def mouse(self, *reports):
        """Each is a kind of event, a place, and the button that is down."""
        for kind, (x, y), button in reports:
            self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False))
        await self.press()

    async def hover(self, target):
        await self.mouse((events.MouseMove, self.where(target), 0))

    async def drag(self, start, end):
        down, move, up = events.MouseDown, events.MouseMove, events.MouseUp
        await self.mouse((down, start, 1), (move, end, 1), (up, end, 1))

    async def click(self, words, *, twice=False):
        """On the lowest place where these words stand."""
        await self.until(words)
        y = max(y for y, line in enumerate(self.lines) if words in line)
        x = self.lines[y].index(words)
        await self.click_at(x, y)
        if twice:
            await self.click_at(x, y, double=True)

    async def until(self, wanted):
        """Wait for words on the screen, or for a condition."""
        end = time.monotonic() + PATIENCE
        while time.monotonic() < end:
            if wanted() if callable(wanted) else wanted in self.text:
                return
            await asyncio.sleep(0.005)
        raise AssertionError(f"never saw {wanted!r} in\n{self.text}")


@asynccontextmanager
async def playing(match=None, *, size=(80, 24), speed="instant", opening=None, **table):
    """The app on the picker, or at this match."""
    home = Home(data_folder())
    home.settings.for_now["speed"] = speed
    app = CardTable(
        home, Capabilities(), (lambda app: app.seat(match, **table)) if match else opening
    )
    # With no terminal, each change would otherwise be sent round by the compositor.
    app.paint = lambda runs: True
    async with app.run_test(size=size) as pilot:
        player = Player(pilot)
        await player.press()
        yield player
    flush()


def flush():
    files.DISK.submit(int).result()
