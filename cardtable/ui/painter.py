"""When the canvases send their changes: all together, and no faster than the link can take."""

import asyncio
from collections.abc import Callable

from cardtable.ui.terminal.link import Link

Flush = Callable[[], None]


class Painter:
    """A task, since a message to each canvas would cost a third as much as its drawing."""

    def __init__(self, fail: Callable[[Exception], None]) -> None:
        self._fail = fail
        self._due: dict[Flush, None] = {}
        self._task: asyncio.Task[None] | None = None

    def request(self, flush: Flush, link: Link) -> None:
        self._due[flush] = None
        if self._task is None:
            self._task = asyncio.create_task(self._paint(link.hold()))

    async def _paint(self, wait: float) -> None:
        if wait:
            await asyncio.sleep(wait)
        self._task = None
        self.paint_now()

    def paint_now(self) -> None:
        due = self._due
        self._due = {}
        try:
            for flush in due:
                flush()
        except Exception as error:
            self._fail(error)
