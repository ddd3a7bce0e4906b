"""The manual's steps for upgrading, backing up and restoring, followed with the real command."""

import asyncio
import os
import re
import shutil
import sys
from hashlib import sha256
from pathlib import Path

import asyncssh
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from cardtable import manual
from tests.lobby.night import command, stored_records
from tests.lobby.test_importing import SECOND
from tests.server.clients import Client, log_in, new_key, until
from tests.server.hosts import port_in, serving


def key_of(name):
    """Those with which the second release's folder was made."""
    key = Ed25519PrivateKey.from_private_bytes(sha256(name.encode()).digest())
    form = serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH
    return asyncssh.import_private_key(key.private_bytes(*form, serialization.NoEncryption()))


async def follow(heading, home):
    """Run the first commands under this heading of the manual."""
    steps = re.search(rf"# {heading}\n.*?```sh\n(.*?)```", manual.page("remote"), re.DOTALL)[1]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    shell = await asyncio.create_subprocess_exec(
        "sh", "-ec", steps, cwd=home, env=os.environ | {"PATH": path}
    )
    assert await shell.wait() == 0


async def test_a_game_goes_on_through_an_upgrade_a_backup_and_a_restore(home, tmp_path):
    folder, log = home / "server", tmp_path / "log"
    shutil.copytree(SECOND, folder)
    host_key = asyncssh.read_private_key(folder / "host_key").convert_to_public()

    async def connect(name, key, **session):
        trusted = ([host_key], [], [])
        connection = await log_in(await port_in(log), name, key, known_hosts=trusted)
        return await Client.start(connection, **session)

    def bids():
        return "".join(stored_records(folder)).count(" bid ")

    phone_key = new_key()
    with serving(home, "--invite", log=log) as server:
        stranger = await connect("dee", new_key(), command="HVZDD-vvkqm-bppsv-tpvwf")
        await stranger.sees("Trumps")
        link = re.search(r"DEVICE\S+", command(folder, "guests", "--link", "bob").output)[0]
        phone = await connect("NAME", phone_key, command=link)
        await phone.sees("Become Bob")
        phone.press("y", "enter")
        await phone.sees("Enter Bid")
        phone.press("enter")
        await until(lambda: bids() == 2, every=0.05)
        await follow("Backing up", home)
        ann = await connect("ann", key_of("ann"))
        await ann.sees("Enter Bid")
        ann.press("enter")
        await until(lambda: bids() == 3, every=0.05)
        server.kill()
    assert "Skipped" not in log.read_text()

    await follow("Restoring", home)
    assert bids() == 2 and (folder / "server.db").stat().st_mode & 0o077 == 0
    with serving(home, "--invite", log=log):
        for key in (key_of("bob"), phone_key):
            bob = await connect("x", key)
            await bob.sees("Bid 2 of 13")
        assert "To send:  ssh -t" in log.read_text() and "krmc-zpmh-bkzd-gbbj" in log.read_text()
