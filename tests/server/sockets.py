"""A stand-in for the browser's page, which needs no browser."""

import asyncio
import json
import secrets
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.server.clients import until


class PageSocket:
    @classmethod
    async def open(cls, port, **options):
        page = cls()
        address = f"127.0.0.1:{port}"
        usual = {"origin": f"http://{address}", "proxy": None, "ping_interval": None}
        page.socket = await connect(f"ws://{address}/socket", **usual | options)
        page.heard = []
        page._reading = asyncio.create_task(page._read())
        return page

    async def hello(self, word="", token=None, size=(80, 24)):
        self.token = token or secrets.token_hex(32)
        await self.tell("hello", self.token, word, *size, False)
        return self

    async def tell(self, *message):
        await self.socket.send(json.dumps(message))

    async def type(self, keys):
        await self.socket.send(keys.encode())

    @property
    def text(self):
        """All the words that it has been sent, whether or not they are still on screen."""
        said = []
        for kind, *details in self.heard:
            if kind == "cells":
                said += ["".join(piece[0] for piece in run[2:]) for run in details[0]]
            else:
                said += map(str, details)
        return "\n".join(said)

    async def sees(self, words):
        await until(lambda: words in self.text, lambda: f"for {words!r} in\n{self.text}")

    async def ended(self):
        """Gives the close code."""
        await until(self._reading.done, lambda: f"for the end of\n{self.text}")
        return self.socket.close_code

    def drop(self):
        self.socket.transport.abort()

    async def _read(self):
        with suppress(ConnectionClosed):
            async for lines in self.socket:
                self.heard += [json.loads(line) for line in lines.split("\n") if line]


async def request(port, path="/", **headers):
    """Gives the status, the headers and the body, as text."""
    lines = [f"GET {path} HTTP/1.1"]
    lines += [f"{name}: {value}" for name, value in ({"Host": "127.0.0.1"} | headers).items()]
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write("\r\n".join([*lines, "", ""]).encode())
    head, _, body = (await reader.readuntil(b"\r\n\r\n")).decode().partition("\r\n\r\n")
    length = int(head.partition("Content-Length: ")[2].split()[0])
    body = (await reader.readexactly(length)).decode()
    writer.close()
    return int(head.split()[1]), head, body
