"""Who gets in, and what is refused past each limit."""

import asyncio
import re
import subprocess

import pytest

from cardtable import deal, manual
from cardtable.engine.refusal import Refusal
from cardtable.lobby.limits import Limits
from cardtable.lobby.players import keyless
from cardtable.lobby.room import Terms
from cardtable.lobby.visitor import Visitor
from cardtable.server.connections import origin
from cardtable.ui.messages import Play
from tests.server.clients import log_in, new_key, program, ssh_command, until, write_key


async def stock_ssh(host, *flags, name="ann"):
    """What the stock client prints, and its exit status."""
    command = ssh_command(host.port, name, None, *flags)
    done = await asyncio.to_thread(
        subprocess.run, command, capture_output=True, text=True, input="", timeout=30
    )
    return done.stdout + done.stderr, done.returncode


async def test_dropbear_and_a_client_without_ed25519_get_in(host, tmp_path):
    command = [program("dbclient"), "-y", "-y", "-p", str(host.port), "ann@127.0.0.1"]
    await host.run(*command, HOME=tmp_path).sees("Choose a game")
    said, _ = await stock_ssh(host, "-T", "-oHostKeyAlgorithms=-*ed25519*")
    assert "needs a terminal" in said
    async with log_in(host.port, "ann") as connection:
        assert connection.get_server_host_key().algorithm == b"ssh-ed25519"


async def test_a_name_may_be_in_any_script(host, tmp_path):
    for typed, name in [("Ann😀", "Ann😀"), ("דנה1", "דנה1"), ("jos\udce9", "Jos\ufffd")]:
        key_file = write_key(tmp_path / "key")
        await host.stock(typed, key_file)
        await host.logs(f"{name} came in from 127.0.0.1 with key")


async def test_a_seat_goes_with_the_key_and_not_the_name(host):
    ann, _ = await host.pair()
    ann.drop()
    await host.logs("Ann went")
    other = await host.join("ann", key=new_key())
    other.press("l")
    await other.sees(r"\[ Watch")
    await host.join("zed", key=host.keys["ann"], first="Trumps")
    assert host.app("Ann").screen.access.seats == (0,)


async def test_no_terminal_is_one_line(host):
    assert await stock_ssh(host, "-T") == (
        "cardtable needs a terminal: use ssh -t, with no command.\n",
        2,
    )


async def test_a_name_is_short_and_only_ever_text(host):
    said, status = await stock_ssh(host, name="a" * 41)
    assert status == 255 and "A name can have 40 characters at most" in said
    assert "40 characters at most" in (await stock_ssh(host, name="a" * 2000))[0]
    client = await host.join("[@click=app.quit][/x]")
    client.press("l")
    await client.sees(re.escape("You are [@click=app.quit][/x]"))


@pytest.mark.parametrize(
    ("limit", "reason"),
    [("connections", "The server is full"), ("loopback", "1 connection from one address")],
)
async def test_connections_are_limited(hosting, limit, reason):
    host = await hosting(**{limit: 1})
    ann = await host.join("ann")
    said, status = await stock_ssh(host)
    assert status == 255 and reason in said
    ann.drop()
    await until(lambda: not host.server.connections)
    await host.join("bob")


def test_an_ipv6_machine_is_one_address():
    assert origin("2001:db8::1") == origin("2001:db8::2") != origin("2001:db8:0:1::1")
    assert origin("::ffff:192.0.2.1") == "192.0.2.1"


async def test_logging_in_and_idling_are_limited(hosting):
    host = await hosting(login_time=2, idle_time=2)
    silent, writer = await asyncio.open_connection("127.0.0.1", host.port)
    ann = await host.join("ann")
    await ann.ended()
    assert b"Disconnected after 2 s without input" in ann.raw
    assert (await silent.read()).startswith(b"SSH-2.0-cardtable")
    await host.logs("within the 2 s allowed to log in")
    writer.close()


async def test_something_that_is_not_ssh_disturbs_nobody(host):
    ann = await host.join("ann")
    reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
    writer.write(b"SSH-2.0-x\r\n" + bytes(range(256)) * 8)
    writer.write_eof()
    await reader.read()
    writer.close()
    ann.press("l")
    await ann.sees("Here now: 1")


async def test_tables_are_limited(hosting):
    host = await hosting(tables=1, all_tables=2)
    ann, bob, cy = (
        Visitor(host.lobby, keyless(name), "127.0.0.1") for name in ("Ann", "Bob", "Cy")
    )
    table = {"game": "war", "others": [""], "options": {}, "terms": Terms()}
    ann.open(**table)
    with pytest.raises(Refusal, match="You can sit at 1 table at most"):
        ann.open(**table)
    bob.open(**table)
    with pytest.raises(Refusal, match="limit of 2 tables"):
        cy.open(**table)


async def test_stored_games_are_limited(hosting):
    host = await hosting(saved_games=1)
    ann = await host.join("ann")
    ann.press("right", "enter")
    await ann.sees("choose your bid")
    ann.press("enter", "esc")
    await ann.sees("Continue")
    host.app("Ann").post_message(Play(deal("war", seats=["Ann", "bot"])))
    await ann.sees("You can keep 1 unfinished game here")


async def test_after_too_many_wrong_codes_not_even_the_right_one_works(hosting):
    host = await hosting(wrong_codes=1)
    ann, bob, cy = (
        Visitor(host.lobby, keyless(name), "127.0.0.1") for name in ("Ann", "Bob", "Cy")
    )
    code = ann.open("war", [""], {}, Terms()).listing.code
    with pytest.raises(Refusal, match="No table has that code"):
        bob.enter("BBBBB" if code != "BBBBB" else "CCCCC")
    with pytest.raises(Refusal, match="Too many wrong codes"):
        cy.enter(code)
    assert host.room.table is None


def test_the_manual_states_every_limit():
    stated = re.findall(r"^\| `([\w-]+)` \| (\d+) \|", manual.page("remote"), re.MULTILINE)
    assert {name.replace("-", "_"): int(value) for name, value in stated} == Limits()._asdict()


async def test_someone_without_a_key_is_given_their_line_before_the_app_and_after_it(host):
    keyed, guest = await host.join("ann"), await host.join("bob", key=None)
    line = host.app("Bob").visitor.private_line.encode()
    for client in (keyed, guest):
        client.send(b"\x03")
        await client.ended()
    before, _, after = re.split(rb"\x1b\[\?1049[hl]", guest.raw)
    assert line.startswith(b"ssh -t") and b"PRIVATE" not in keyed.raw
    assert all(b"PRIVATE" in part and line in part for part in (before, after))
    assert line.split()[-1].decode() not in "\n".join(host.log)
