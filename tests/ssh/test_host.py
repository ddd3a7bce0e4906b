"""`cardtable host`, in a real terminal, with a friend on a stock client."""

import re

from click.testing import CliRunner

from cardtable.cli.commands import cardtable
from tests.ssh.clients import Stock, pasted, until, write_key
from tests.terminal import CARDTABLE

HOST = ["host", "--host", "127.0.0.1", "--port", "0"]


async def test_a_friend_comes_by_the_line_and_the_host_is_asked_before_quitting(home, tmp_path):
    owner = Stock(*CARDTABLE, *HOST, "--name", "zoe", "--speed", "instant")
    with owner.terminal:
        await owner.sees("Zoe")
        line = re.search("ssh .*", CliRunner().invoke(cardtable, ["guests"]).output)[0]
        ann = Stock(*pasted(line, write_key(tmp_path / "key")))
        with ann.terminal:
            await ann.sees("Your name")
            ann.press("Ann", "enter")
            await ann.sees("Durak")
            owner.send(b"\x1a\x03")
            await owner.sees("Ann is still here")
            owner.press("enter")
            await until(lambda: "still here" not in owner.text)
            owner.send(b"\x03")
            await owner.click("Quit anyway")
            assert await owner.ended() == 0
            await ann.sees("The server is stopping")
    assert b"came in" not in owner.raw and owner.raw.count(b"\x1b[?1049l") == 1


def test_without_a_terminal_nothing_is_started(home):
    result = CliRunner().invoke(cardtable, HOST)
    assert result.exit_code == 2 and "needs a terminal" in result.stderr
    assert not (home / "server").exists()
