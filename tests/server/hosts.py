"""Servers for the tests, on a free loopback port: in this process, or as the real command."""

import asyncio
import os
import re
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from click.testing import CliRunner

from cardtable.cli.commands import cardtable
from cardtable.engine.catalogue import find, game_names
from cardtable.lobby.limits import Limits
from cardtable.lobby.room import Terms
from cardtable.server.server import Server
from cardtable.server.ssh.host_keys import host_keys
from cardtable.server.ssh.keys_file import KeysFile
from cardtable.server.ssh.wire import ssh_wires
from cardtable.server.web.site import Site, plain_address
from cardtable.server.web.wire import Web
from cardtable.storage import writer
from cardtable.ui.lobby.messages import SetTable
from tests.server.clients import (
    Client,
    Stock,
    log_in,
    new_key,
    program,
    ssh_command,
    until,
    write_key,
)
from tests.terminal import CARDTABLE, Terminal

UNHURRIED = {"logins": 1000, "processor": 100}
"""Tests connect and type faster than people."""


class Host:
    def __init__(self, folder, keys=None, pool=None, invite=False, web=False, web_port=0, **limits):
        """`web` may be the page's public address. `web_port` is for a restart."""
        self.folder, self.log, self.clients, self.keys = folder, [], [], {}
        keys_file = keys and KeysFile(keys, self.log.append)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        command = f"ssh -t -p {self.port} NAME@127.0.0.1"
        who = {"keys_file": keys_file, "invite": invite}
        self._web = None
        if web:
            listener = socket.create_server(("127.0.0.1", web_port))
            self.web_port = listener.getsockname()[1]
            who["web_address"] = plain_address("127.0.0.1", self.web_port) if web is True else web
            self._web = Web([listener], Site(who["web_address"], []))
        self.host_keys = host_keys(folder)
        self.server = Server(
            folder, Limits(**UNHURRIED | limits), self.log.append, command, pool=pool, **who
        )
        self.lobby = self.server.lobby
        self._ssh = ssh_wires(self.server.shared, self.host_keys, keys_file)

    async def start(self):
        await self.server.start()
        await self.server.listen([self.listener], self._ssh)
        if self._web:
            await self.server.listen(self._web.sockets, self._web.wires(self.server.shared))
        return self

    async def stop(self):
        for client in self.clients:
            client.drop()
        self.clients.clear()
        await self.server.stop()

    async def join(self, name, *, key=True, first="Choose a game", **terminal):
        """Each name has a key of its own. `key` may be another, or None for a guest."""
        if key is True:
            key = self.keys.setdefault(name, new_key())
        client = await Client.start(await log_in(self.port, name, key), **terminal)
        self.clients.append(client)
        await client.sees(first)
        return client

    def run(self, *command, **environ):
        """A real client, in a terminal."""
        self.clients.append(Stock(*command, **environ))
        return self.clients[-1]

    async def stock(self, name, key_file=None):
        client = self.run(*ssh_command(self.port, name, key_file))
        await client.sees("Choose a game")
        return client

    async def pair(self, game=0, **bob):
        """Ann and Bob at a table that has started. `game` counts along the picker."""
        ann, rules = await self.join("ann"), find(game_names()[game])
        others = ["", *["normal"] * (rules.usual_size() - 2)]
        self.app("Ann").post_message(SetTable(rules.name(), others, {}, Terms()))
        await until(lambda: self.lobby.rooms)
        bob = await self.join("bob", first="Chat", command=self.room.code, **bob)
        await ann.sees("Esc Back")
        return ann, bob

    @property
    def room(self):
        (room,) = self.lobby.rooms.values()
        return room

    @property
    def match(self):
        return self.room.table.match

    def app(self, name):
        apps = [session.app for session in self.server.sessions]
        return next((app for app in reversed(apps) if app and app.player == name), None)

    async def written(self):
        await asyncio.to_thread(writer.finish)

    async def logs(self, pattern):
        return await until(
            lambda: re.search(pattern, "\n".join(self.log)), lambda: f"for {pattern} in {self.log}"
        )

    async def move(self, client, name, move=None):
        """Press Enter once this player's screen has caught up, and wait for the move."""
        match, made = self.match, len(self.match.played)
        await until(lambda: getattr(self.app(name).screen, "step", None) == made)
        if move:
            self.app(name).screen.table.point_at(move)
        client.press("enter")

        def moved():
            client.catch_up()  # The stock ssh passes on no key while its terminal is full.
            return len(match.played) > made

        await until(moved, lambda: f"for a move in\n{client.text}")


def guests(host, *flags):
    """What `cardtable guests` prints, beside this server."""
    environ = {"CARDTABLE_HOME": str(host.folder.parent)}
    result = CliRunner().invoke(cardtable, ["guests", *flags], env=environ)
    assert result.exit_code == 0, result.output
    return result.output


@contextmanager
def serving(home, *flags, log, **environ):
    """`cardtable serve`. What it prints goes to the file `log`."""
    with log.open("wb") as output:
        process = subprocess.Popen(
            [*CARDTABLE, "serve", "--port", "0", *flags],
            env=os.environ | {"CARDTABLE_HOME": str(home)} | environ,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(20)
        finally:
            process.kill()


@contextmanager
def sshd(folder, keys, **more):
    """OpenSSH's own server. Gives its process id and port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {
        "ListenAddress": f"127.0.0.1:{port}",
        "HostKey": write_key(folder / "host_key"),
        "AuthorizedKeysFile": keys,
        "AuthenticationMethods": "publickey",
        "PidFile": "none",
        "StrictModes": "no",
    }
    (folder / "config").write_text("".join(f"{k} {v}\n" for k, v in (settings | more).items()))
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(0o755, exist_ok=True)  # As root, sshd won't start without it.
    log = folder / "sshd.log"
    command = ["timeout", "120", program("sshd"), "-D", "-E", str(log), "-f", f"{folder}/config"]
    with Terminal(*command) as server:
        server.until(lambda: log.exists() and b"Server listening" in log.read_bytes())
        yield server.child.pid, port


async def port_in(log):
    found = await until(lambda: re.search(r"ssh (?:-t )?-p (\d+)", log.read_text()), log.read_text)
    return int(found[1])


def descendants(pid):
    rows = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True).splitlines()
    parents = dict(map(int, row.split()) for row in rows)
    found = [pid]
    for each in found:
        found += [child for child, parent in parents.items() if parent == each]
    return found[1:]


def running(pid):
    """A process that has ended but that nobody has waited for does not count."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")
