"""`cardtable host`, in a real terminal, with a friend on a stock client."""

import re

from click.testing import CliRunner

from cardtable.cli.commands import cardtable
from tests.server.clients import Stock, pasted, until, write_key
from tests.terminal import CARDTABLE

HOST = ["host", "--host", "127.0.0.1", "--port", "0"]
LINE = r"ssh -t -p \d+ NAME@127.0.0.1 [a-z]{4}(-[a-z]{4}){3}"


async def test_a_friend_comes_by_the_line_and_the_host_is_asked_before_quitting(home, tmp_path):
    owner = Stock(*CARDTABLE, *HOST, "--name", "zoe", "--speed", "instant")
    with owner.terminal:
        first = (await owner.sees(LINE))[0]
        renewed = CliRunner().invoke(cardtable, ["guests", "--renew"]).output
        assert first not in renewed
        await owner.sees(re.search(LINE, renewed)[0])
        owner.press("t", "down", "enter")
        await owner.sees("a friend")
        owner.press("enter")
        line = (await owner.sees(LINE + "-[a-z]{4}"))[0]
        ann = Stock(*pasted(line, write_key(tmp_path / "key")))
        with ann.terminal:
            await ann.sees("Your name")
            ann.press("Ann", "enter")
            await ann.sees("(?s)Zoe.*choose your bid")
            await owner.sees("choose your bid")
            owner.send(b"\x1a\x03")
            await owner.sees("Ann is still here")
            owner.press("enter")
            await until(lambda: "still here" not in owner.text)
            owner.send(b"\x03")
            await owner.click("Stop hosting")
            await until(lambda: owner.text and ann.text and b"The server is stopping" in ann.raw)
            assert await owner.ended() == 0
    assert b"came in" not in owner.raw and owner.raw.count(b"\x1b[?1049l") == 1
    # The window's title is saved before it is first set, and restored after it is last set.
    assert owner.raw.index(b"\x1b[22;0t") < owner.raw.index(b"\x1b]2;")
    assert owner.raw.rindex(b"\x1b[23;0t") > owner.raw.rindex(b"\x1b]2;")


def test_without_a_terminal_nothing_is_started(home):
    result = CliRunner().invoke(cardtable, HOST)
    assert result.exit_code == 2 and "needs a terminal" in result.stderr
    assert not (home / "server").exists()
