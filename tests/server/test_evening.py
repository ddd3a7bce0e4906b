"""From the local picker to a table of friends on stock clients, and back."""

import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from cardtable.engine.catalogue import load
from cardtable.lobby.lock import alone_in
from tests.server.clients import Stock, pasted, until, write_key

LINE = r"ssh -t -p \d+ NAME@{} [a-z]{{4}}(-[a-z]{{4}}){{4}}"


async def test_one_line_brings_two_friends_and_a_latecomer(home, tmp_path):
    home.mkdir()
    (home / "settings.json").write_text('{"format": 1, "speed": "instant"}')
    with ExitStack() as stack:
        busy = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        port = busy.getsockname()[1]
        laptop = [sys.executable, "-m", "tests.server.laptop", str(port)]
        ann = Stock(*laptop, cwd=Path(__file__).parents[2])
        stack.callback(ann.drop)

        async def friend(name):
            here = line.replace("192.168.1.20", "127.0.0.1")
            client = Stock(*pasted(here, write_key(tmp_path / name)))
            stack.callback(client.drop)
            await client.sees("Your name")
            client.press(name, "enter")
            return client

        with alone_in(home / "server"):
            await ann.click("Play with friends")
            await ann.sees("Who may connect")
            ann.press("Ann", "enter", "enter", "enter")
            await ann.sees("You are hosting already")
        ann.press("enter")
        await ann.sees(f"Port {port} is in use")
        ann.press("enter")
        line = (await ann.sees(LINE.format("192.168.1.20")))[0]
        await ann.sees(r"(?s)reaches this network only.*Host key SHA256:\S{43}")
        ann.press("a")
        await ann.sees(LINE.format("172.17.0.1"))
        assert "172.17.0.1" in (home / "server/command").read_text()

        bob, cy = await friend("Bob"), await friend("Cy")
        await ann.click("Start with the 3 here")
        for client in (ann, bob, cy):
            await client.sees("Trumps")
        dee = await friend("Dee")
        await dee.sees("Watching Durak")
        assert not list(home.glob("games/*")) + list(home.glob("finished/*"))

        # Computers finish the game, once Ann has sent her friends out and resigned.
        for client, name in ((bob, "Bob"), (cy, "Cy")):
            ann.press("+")
            await ann.sees(f"▸{name}")
            ann.press("enter")
            await ann.click("Send out")
            await client.sees("host has sent you out")
            await ann.sees("At this table")
            ann.press("esc")
            await ann.sees("Trumps")
        stranger = Stock(*pasted(line.replace("192.168.1.20", "127.0.0.1")))
        stack.callback(stranger.drop)
        await stranger.sees("wrong, or out of date")
        ann.press("esc")
        await ann.sees("Resign")
        ann.press("\x1b[3~")
        await ann.sees("for good")
        ann.press("\x1b[3~")
        everyone = (ann, bob, cy, dee)
        (record,) = await until(
            lambda: all(each.text for each in everyone) and list(home.glob("finished/*.txt"))
        )
        assert load(record.read_text()).header.seats[0].name == "Ann"

        ann.press("esc")
        await ann.sees("Bob, Cy and Dee are still here")
        await ann.click("Stop hosting")
        await until(lambda: all(each.text for each in everyone) and b"is stopping" in dee.raw)
        await ann.click("History")
        await ann.sees(r"(?s)History · 1 game.*Ann, Bob and Cy")
        ann.send(b"\x03")
        assert await ann.ended() == 0


def test_launch_imports_nothing_of_hosting():
    script = "import sys, cardtable.cli.launch, cardtable.ui.local; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    parts = {part for name in imported for part in name.split(".")}
    assert "picker" in parts and not parts & {"friends", "lobby", "server", "ifaddr", "asyncssh"}
