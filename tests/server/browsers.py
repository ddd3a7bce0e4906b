"""The page in a real browser, driven by what it shows."""

import asyncio
import os
import re
import shutil
import time
from contextlib import asynccontextmanager

import pytest

from tests.server.clients import PATIENCE

PHONE = {
    "viewport": {"width": 390, "height": 664},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}
DESKTOP = {"viewport": {"width": 1000, "height": 640}}
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_LINES = "[...document.querySelectorAll('#text > div')].map(row => row.textContent)"
_CENTRE = """([x, y]) => {
    const box = document.getElementById('cells').getBoundingClientRect();
    const row = box.height / document.getElementById('text').children.length;
    return [box.left + (x + 0.5) * box.width / window.columns, box.top + (y + 0.5) * row];
}"""


@asynccontextmanager
async def chromium():
    playwright = pytest.importorskip("playwright.async_api")
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not installed")
    async with playwright.async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=path, args=_QUIET)
        try:
            yield browser
        finally:
            await browser.close()


class Tab:
    def __init__(self, page):
        self.page = page
        self.faults = []
        """Exceptions, and anything that the page's policy had to block."""
        self.columns = 0
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", self.faults.append)
        page.on("console", self._note_console)
        page.on("websocket", lambda socket: socket.on("framesent", self._note_size))

    def _note_console(self, message):
        if "Policy" in message.text or "Trusted" in message.text:
            self.faults.append(message.text)

    def _note_size(self, sent):
        found = isinstance(sent, str) and re.search(r",(\d+),\d+(,\w+)?]$", sent)
        if found:
            self.columns = int(found[1])

    async def lines(self):
        return await self.page.evaluate(_LINES)

    async def text(self):
        """The panel's words if it is open, and else the screen's."""
        panel = self.page.locator("#panel")
        if await panel.is_visible():
            return await panel.inner_text()
        return "\n".join(await self.lines())

    async def sees(self, pattern):
        end = time.monotonic() + PATIENCE
        while not (found := re.search(pattern, text := await self.text())):
            assert time.monotonic() < end, f"waited in vain for {pattern!r} in\n{text}"
            await asyncio.sleep(0.02)
        return found

    async def answer(self, question, line):
        await self.sees(question)
        await self.page.locator("#answer").fill(line)
        await self.page.get_by_role("button", name="OK").click()

    async def centre_of(self, x, y):
        script = _CENTRE.replace("window.columns", str(self.columns))
        return await self.page.evaluate(script, [x, y])

    async def find(self, words):
        """The first cell of the lowest place where these words stand."""
        await self.sees(re.escape(words))
        lines = await self.lines()
        y = max(y for y, line in enumerate(lines) if words in line)
        return lines[y].index(words), y

    async def tap_at(self, x, y):
        await self.page.touchscreen.tap(*await self.centre_of(x, y))

    async def tap(self, words):
        """Once they have stopped moving: a screen and its bars may come in two frames."""
        place = None
        while place != (place := await self.find(words)):
            await asyncio.sleep(0.15)
        await self.tap_at(*place)

    async def slide(self, start, end):
        """A finger, from one cell to another."""
        (x0, y0), (x1, y1) = await self.centre_of(*start), await self.centre_of(*end)
        devtools = await self.page.context.new_cdp_session(self.page)

        async def touch(kind, *points):
            await devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        await touch("touchStart", {"x": x0, "y": y0})
        for part in (0.25, 0.5, 0.75, 1):
            await touch("touchMove", {"x": x0 + (x1 - x0) * part, "y": y0 + (y1 - y0) * part})
        await touch("touchEnd")
