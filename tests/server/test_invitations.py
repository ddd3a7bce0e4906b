"""`serve --invite`: the word, the prompt for it, and who is remembered."""

import os
import re

import asyncssh
import pytest

from cardtable.lobby.invitations import Invitations
from cardtable.lobby.players import keyless
from cardtable.lobby.room import Terms
from cardtable.lobby.visitor import Visitor
from tests.lobby.night import command as owners_command
from tests.lobby.night import dump
from tests.server.clients import log_in, new_key, pasted, program, until, write_key
from tests.server.populated import leave_out_apps

PROMPT = "Invitation word:"


@pytest.fixture
def no_apps(monkeypatch):
    leave_out_apps(monkeypatch)


def word_of(line):
    return line.split()[-1]


def stored(folder):
    return sorted(folder.rglob("*")), dump(folder)


def guests(folder, *flags):
    return owners_command(folder, "guests", *flags)


def waiting_table(host):
    visitor = Visitor(host.lobby, keyless("Zoe"), "127.0.0.1")
    return visitor.open("war", [""], {}, Terms()).listing.code


async def test_the_line_works_as_pasted_and_the_key_is_remembered(hosting, tmp_path):
    host, key = await hosting(invite=True), write_key(tmp_path / "key")
    line = host.server.line()
    assert re.fullmatch(r"ssh -t -p \d+ NAME@127.0.0.1 [a-z]{4}(-[a-z]{4}){3}", line)
    Visitor(host.lobby, keyless("Zoe"), "127.0.0.1")
    ann = host.run(*pasted(line, key))
    await ann.sees("Your name:")
    for typed, answer in [
        ("zoe", "Zoe is taken"),
        ("a" * 41, "40 char"),
        (line[-19:], "not a name"),
    ]:
        ann.press(typed, "enter")
        await ann.sees(answer)
    ann.press("ан", "left", "ы\x7fя", "enter")
    await host.logs("Аня came in")
    await until(lambda: host.app("Аня"))
    await host.stop()

    again = await hosting(invite=True)
    assert word_of(again.server.line()) == word_of(line)
    again.run(*pasted(again.server.line(), key)[:-1])
    await again.logs("Аня came in")
    assert word_of(line) not in str(host.log + again.log)


async def test_a_stranger_sees_only_a_prompt_and_leaves_nothing(hosting, tmp_path):
    host = await hosting(invite=True, wrong_words=100)
    code, word = waiting_table(host), word_of(host.server.line())
    await host.written()
    before, shown = stored(host.folder), set()
    for wrong in (code, "BBBBB", "hello", word[:-1], f"{code}-bbbbb-bbbbb-bbbbb"):
        eve = await host.join("eve", command=wrong, first=PROMPT)
        shown.add(eve.raw)
    assert shown == {f"That word is wrong, or out of date.\r\n{PROMPT} ".encode()}

    eve = host.run(*pasted(f"ssh -p {host.port} {word}@127.0.0.1"))
    await eve.sees(PROMPT)
    assert eve.text.strip() == PROMPT
    eve.press("l\r", f"{code}\r", "\x1b[A\x1b[2J\r\r?\r")
    assert await eve.ended() == 1 and "Ask whoever invited you" in eve.text
    await host.logs("Refused ... from 127.0.0.1 without a key")
    await host.written()
    assert stored(host.folder) == before and len(host.lobby.visitors) == 1
    assert word[1:-1] not in str(host.log)


async def test_the_word_may_be_typed_in_any_way_and_nothing_else_is_run(hosting, no_apps, tmp_path):
    host = await hosting(invite=True)
    line = host.server.line()
    for name, typed in [("a", word_of(line).upper().replace("-", " ")), ("b", line)]:
        client = await host.join(name, first=PROMPT)
        client.press(f" {typed}\r\n")
        await client.sees("In as")
    for name in ("a", "stranger"):
        for command in (f"touch {tmp_path}/ran", f"{word_of(line)}; touch {tmp_path}/ran"):
            client = await host.join(name, command=command, first="runs no commands")
            assert await client.ended() == 2 and not (tmp_path / "ran").exists()
    await host.join("a", command="whoami", first="runs no commands")
    await host.join("c", command=word_of(line), term=None, first="put -t after ssh")
    gone = await host.join("c", first=PROMPT)
    gone.channel.write_eof()
    assert await gone.ended() == 1
    flood = await host.join("c", first=PROMPT)
    flood.press("x" * 5000)
    assert await flood.ended() == 1 and "over 4096 bytes" in flood.text


async def test_putty_and_dropbear_come_in_with_the_word(hosting, no_apps, tmp_path):
    host = await hosting(invite=True)
    word, port = word_of(host.server.line()), str(host.port)
    known = ["-hostkey", host.host_keys[0].get_fingerprint(), "-noagent", "-no-antispoof"]
    ann = host.run(program("plink"), *known, "-P", port, "ann@127.0.0.1", HOME=tmp_path)
    await ann.sees(PROMPT)
    ann.press(word, "enter")
    await ann.sees("In as Ann")
    command = [program("dbclient"), "-y", "-y", "-t", "-p", port, "bob@127.0.0.1", word]
    await host.run(*command, HOME=tmp_path).sees("In as Bob")


async def test_wrong_words_are_limited_and_never_keep_a_guest_out(hosting, no_apps):
    host = await hosting(invite=True, wrong_words=2, loopback=3)
    word = word_of(host.server.line())
    (await host.join("ann", command=word, first="In as")).drop()
    eve = await host.join("eve", command="one", first=PROMPT)
    waiting = [await host.join(name, first=PROMPT) for name in ("fay", "gus")]
    # Strangers have every connection, and the oldest makes way.
    (await host.join("ann", first="In as")).drop()
    await eve.ended()
    waiting[0].press("two\r")
    await waiting[0].sees("Too many wrong words. Try again in")
    waiting[0].drop()
    waiting[1].press(word, "enter")
    await waiting[1].sees("Too many wrong words")
    waiting[1].drop()
    await until(lambda: not host.server.connections)
    await host.join("ann", command="bbbb-bbbb-bbbb-bbbb", first="In as")


async def test_a_tables_word_lets_in_for_as_long_as_the_room_lasts(hosting, no_apps):
    host = await hosting(invite=True)
    code = waiting_table(host)
    word = word_of(host.lobby.line_for(code))
    assert re.fullmatch("([a-z]{4}-){4}[a-z]{4}", word) and word_of(host.server.line()) not in word
    await host.join("bob", command=word, first=f"In as Bob, for {code}")
    slow = await host.join("NAME", command=word, first="Your name")
    Visitor(host.lobby, keyless("Cy"), "127.0.0.1").enter(code)
    await host.join("late", command=word, first=f"In as Late, for {code}")
    host.lobby.close(host.room)
    slow.press("Dee\r")
    await slow.sees("That word has just run out")
    await host.join("eve", command=word, first=PROMPT)
    await host.join("bob", command=word, first=f"In as Bob, for {code}")
    await host.join("bob", command=code.lower(), first=f"In as Bob, for {code}")


async def test_a_listed_key_obeys_its_line_and_keys_alone_take_no_word(hosting, no_apps, tmp_path):
    ann, bob, keys = new_key(), new_key(), tmp_path / "keys"
    keys.write_bytes(ann.export_public_key())
    host = await hosting(invite=True, keys=keys)
    word = word_of(host.server.line())
    await host.join("ann", key=ann, first="In as Ann")
    await host.join("ann", key=ann, command=word, first="In as Ann")
    await host.join("bob", key=bob, command=word, first="In as Bob")
    for options in (b'expiry-time="20200101" ', b'from="10.9.9.9" ', b'form="*" ', b'from="* '):
        keys.write_bytes(options + bob.export_public_key())
        # Nor may the client go on to another key, or to none.
        with pytest.raises(asyncssh.PermissionDenied):
            await log_in(host.port, "bob", client_keys=[bob, new_key()])
    await host.join("ann", key=ann, first=PROMPT)
    keys.unlink()
    with pytest.raises(asyncssh.PermissionDenied):
        await log_in(host.port, "bob", bob)
    await host.stop()

    keys.write_bytes(ann.export_public_key())
    host = await hosting(keys=keys)
    code = waiting_table(host)
    assert word_of(host.lobby.line_for(code)) == code
    await host.join("ann", key=ann, command=code, first=f"for {code}")
    for key in (bob, None):
        with pytest.raises(asyncssh.PermissionDenied):
            await log_in(host.port, "bob", key)


async def test_someone_without_a_key_comes_back_by_their_private_code(hosting, no_apps):
    host = await hosting(invite=True, guests=1)
    bob = await host.join("bob", key=None, command=word_of(host.server.line()), first="In as")
    code = re.search(r"[A-Z]{4}-[A-Z]{4}-[A-Z]{4}", bob.raw.decode())[0]
    player = host.lobby.visitors[0].player
    bob.drop()
    await host.logs("Bob went")
    await host.join("bob", key=None, first=PROMPT)
    await host.join("bob", key=None, command="BBBB-BBBB-BBBB", first=PROMPT)
    await host.join("NAME", key=None, command=code, first="In as Bob")
    assert host.lobby.visitors[0].player == player
    await host.written()
    assert guests(host.folder, "--remove", "bob").exit_code == 0
    await host.join("bob", key=None, command=code, first=PROMPT)


async def test_the_owner_renews_the_word_and_puts_a_guest_out(hosting, no_apps, tmp_path):
    assert "no invitation" in guests(tmp_path / "server").stdout
    assert "no invitation" in guests(tmp_path / "server", "--renew").stderr
    host = await hosting(invite=True, guests=2, wrong_words=100)
    code, first = waiting_table(host), host.server.line()
    await host.join("ann", command=word_of(first), first="In as")
    await host.written()
    listing = guests(host.folder).output
    assert first in listing and f"{host.keys['ann'].get_fingerprint()}  Ann" in listing

    second = re.search("ssh .*", guests(host.folder, "--renew").output)[0]
    await host.join("eve", command=word_of(first), first=PROMPT)
    await host.join("ann", command=word_of(first), first="In as")
    eve = await host.join("eve", command=word_of(second), first="In as")
    await host.join("cy", command=word_of(second), first="limit of 2 guests")
    table, player = host.lobby.line_for(code), host.lobby.visitors[-1].player
    Visitor(host.lobby, player, "127.0.0.1").open("war", [""], {}, Terms())

    await host.written()
    assert "There is no guest" in guests(host.folder, "--remove", "Evee").stderr
    assert guests(host.folder, "--remove", "").exit_code == 1 and host.server.line() == second
    assert "Eve is put out" in guests(host.folder, "--remove", "eve").output
    assert await eve.ended() == 1 and eve.raw.endswith(b"has put you out.\r\n")
    for line in (second, table):
        await host.join("eve", command=word_of(line), first=PROMPT)
    assert [each.arrival.player.name for each in host.server.sessions if each.app] == ["Ann", "Ann"]
    assert "Eve" not in guests(host.folder).output and not host.lobby.rooms_of(player.id)


async def test_a_damaged_word_lets_no_stranger_in(hosting, no_apps):
    host = await hosting(invite=True)
    code = waiting_table(host)
    (host.folder / "invitation").write_text("")
    for word in ("-", Invitations(host.folder).table_word(code)):
        await host.join("eve", command=word, first=PROMPT)
    await host.logs("holds no invitation")
    assert "--renew" in guests(host.folder).stderr
    line = re.search("ssh .*", guests(host.folder, "--renew").output)[0]
    await host.join("ann", command=word_of(line), first="In as")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act for another user")
def test_a_word_that_root_renews_stays_the_servers_to_read(tmp_path):
    os.chown(tmp_path, 4321, 4321)
    Invitations(tmp_path).renew()
    status = (tmp_path / "invitation").stat()
    assert (status.st_uid, status.st_mode & 0o077) == (4321, 0)
