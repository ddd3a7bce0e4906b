"""The app at the far end of a connection, where it has only its share of the processor."""

import asyncio
from collections.abc import Callable

from textual import events

from cardtable.lobby.visitor import Visitor
from cardtable.server import fairness
from cardtable.server.driver import RemoteDriver
from cardtable.ui.lobby.app import LobbyApp
from cardtable.ui.terminal.capabilities import Capabilities
from cardtable.ui.terminal.link import Link


class RemoteApp(LobbyApp):
    def __init__(
        self,
        visitor: Visitor,
        capabilities: Capabilities,
        link: Link,
        share: fairness.Share,
        write: Callable[[str], None],
        code: str,
    ) -> None:
        self.write = write
        self._share = share
        self.ready = asyncio.Event()
        super().__init__(visitor, capabilities, RemoteDriver, code=code)
        self.link = link
        self.input.before_each = share.rest
        self.leave_streams_alone()

    def on_load(self) -> None:
        fairness.install()

    def on_ready(self) -> None:
        self.call_later(self.ready.set)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            await self._share.rest()
        await super().on_event(event)
