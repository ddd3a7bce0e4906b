"""The app at the far end of a connection, where it has only its share of the processor."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from textual import events

from cardtable.lobby.visitor import Visitor
from cardtable.server import fairness
from cardtable.server.driver import RemoteDriver
from cardtable.ui.lobby.app import LobbyApp
from cardtable.ui.terminal.capabilities import Capabilities
from cardtable.ui.terminal.link import Link


class Channel(NamedTuple):
    """An app's way to its client, and what it may use on the way."""

    write: Callable[[str], None]
    link: Link
    share: fairness.Share


class RemoteApp(LobbyApp):
    def __init__(
        self, visitor: Visitor, capabilities: Capabilities, channel: Channel, code: str
    ) -> None:
        self.channel = channel
        self.ready = asyncio.Event()
        super().__init__(visitor, capabilities, RemoteDriver, code=code)
        self.link = channel.link
        self.input.before_each = channel.share.rest
        self.leave_streams_alone()

    def write(self, text: str) -> None:
        """The driver's output, which is meant for a terminal."""
        self.channel.write(text)

    def on_load(self) -> None:
        fairness.install()

    def on_ready(self) -> None:
        self.call_later(self.ready.set)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            await self.channel.share.rest()
        await super().on_event(event)
