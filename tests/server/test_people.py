"""Devices and private lines, as people meet them over SSH."""

import re

import asyncssh
import pytest

from cardtable.lobby import membership
from cardtable.lobby.players import key_holder
from cardtable.lobby.room import Terms
from cardtable.lobby.visitor import Visitor
from cardtable.server.admission import Login
from tests.lobby.night import command
from tests.server.clients import log_in, new_key, until
from tests.server.populated import leave_out_apps
from tests.server.sockets import PageSocket

BECOME = "Become Ann? Ann's other devices will see your cards."
LINK = r"DEVICE-[A-Z]{7}-[A-Z]{7}"
PRIVATE_CODE = r"[A-Z]{4}-[A-Z]{4}-[A-Z]{4}"


@pytest.fixture
def no_apps(monkeypatch):
    leave_out_apps(monkeypatch)


def link_for(host, name):
    return str(membership.new_link(host.lobby, host.lobby.people.named(name)))


async def use_link(host, link, key):
    client = await host.join("NAME", key=key, command=link, first=BECOME)
    client.press("y", "enter")
    await client.sees("In as Ann")
    return client


async def test_a_device_is_added_from_the_lobby_and_dropped_again(host):
    ann = await host.join("ann")
    ann.press("l", "p", "down", "enter")
    await ann.sees("Add a device")
    ann.press("enter")
    link = (await ann.sees(LINK))[0]
    assert "PRIVATE" in ann.text
    phone = await host.join("phone")
    for keys, name in ((["enter"], "Phone"), (["right", "enter"], "Ann")):
        phone.press(*["l"] if name == "Phone" else [], "c", f"ssh -t NAME@box {link}", "enter")
        await phone.sees("This device is already Phone")
        assert BECOME in phone.text
        phone.press(*keys)
        await phone.sees(f"You are {name}")
    ann.press("esc", "down", "down", "enter")
    await ann.sees("Drop this device?")
    ann.press("right", "enter")
    assert await phone.ended() == 1 and b"has been dropped" in phone.raw
    assert link[-7:] not in str(host.log)


async def test_a_link_lets_a_stranger_in_only_after_a_yes_and_only_once(hosting, no_apps):
    host = await hosting(invite=True, guests=1)
    await host.join("ann", command=host.server.line().split()[-1], first="In as Ann")
    await host.written()
    link = re.search(LINK, command(host.folder, "guests", "--link", "Ann").output)[0]
    phone, tablet = new_key(), new_key()
    unsure = await host.join("NAME", key=phone, command=link, first=BECOME)
    unsure.press("enter")
    assert await unsure.ended() == 1 and "Nothing has changed" in unsure.text
    await host.logs("Refused NAME from .*: Nothing has changed")

    slow = await host.join("NAME", key=tablet, command=link, first=BECOME)
    await use_link(host, link, phone)
    slow.press("y", "enter")
    await slow.sees("has been used")
    await host.join("NAME", key=tablet, command=link, first="Invitation word")
    await host.join("NAME", key=phone, command=link, first="In as Ann")

    keyless = await use_link(host, link_for(host, "Ann"), None)
    code = re.search(PRIVATE_CODE, keyless.raw.decode())[0]
    await host.join("NAME", key=None, command=code, first="In as Ann")
    assert not re.search(f"{code}|{link[-7:]}", str(host.log))


async def test_the_name_prompt_takes_a_private_code(host, no_apps):
    ann = await host.join("ann", key=None, first="In as Ann")
    again = await host.join("NAME", key=None, first="Your name")
    again.press("Аnn", "enter")
    await again.sees("type your private code")
    again.press(re.search(PRIVATE_CODE, ann.raw.decode())[0], "enter")
    await again.sees("In as Ann,")


async def test_a_link_with_a_private_code_makes_a_browser_nobody_else_unasked(hosting, no_apps):
    host = await hosting(web=True)
    mal = await host.join("mal", key=None, first="In as Mal")
    code = re.search(PRIVATE_CODE, mal.raw.decode())[0]
    page = await PageSocket.open(host.web_port)
    host.clients.append(page)
    await page.hello(code.lower())
    await page.sees("Become Mal?")
    await page.type("no\r")
    await page.ended()
    assert host.lobby.people.named("Mal").has_only_private_codes


async def test_under_keys_alone_a_linked_key_must_be_listed_too(hosting, no_apps, tmp_path):
    laptop, phone, keys = new_key(), new_key(), tmp_path / "keys"
    keys.write_bytes(laptop.export_public_key() + phone.export_public_key())
    host = await hosting(keys=keys)
    await host.join("ann", key=laptop, first="In as Ann")
    await use_link(host, link_for(host, "Ann"), phone)
    keys.write_bytes(laptop.export_public_key())
    with pytest.raises(asyncssh.PermissionDenied):
        await log_in(host.port, "ann", phone)


async def test_devices_are_in_only_while_a_line_admits_their_person(hosting, no_apps, tmp_path):
    laptop, stolen, phone, keys = new_key(), new_key(), new_key(), tmp_path / "keys"
    keys.write_bytes(laptop.export_public_key() + stolen.export_public_key())
    host = await hosting(invite=True, keys=keys)
    await host.join("ann", key=laptop, first="In as Ann")
    await use_link(host, link_for(host, "Ann"), stolen)
    linked = await use_link(host, link_for(host, "Ann"), phone)
    admission = host.server.admission
    assert admission.expects_another_key(Login("Ann", "127.0.0.1", new_key()))
    assert not admission.expects_another_key(Login("Ann", "127.0.0.1", phone))
    assert not admission.expects_another_key(Login("Bob", "127.0.0.1", new_key()))

    keys.write_bytes(laptop.export_public_key())
    await host.join("x", key=stolen, first="Invitation word")
    await host.join("x", key=phone, first="In as Ann")
    link = link_for(host, "Ann")
    keys.write_bytes(b'from="10.9.9.9" ' + laptop.export_public_key())
    await host.join("x", key=phone, first="Invitation word")
    await host.join("x", key=None, command=link, first="Invitation word")
    admission.keys_file.settled_after_change = lambda: True
    await until(lambda: linked.closed)
    assert b"off the list" in linked.raw


async def test_a_browser_is_not_shown_its_private_code_at_a_table(hosting):
    host = await hosting(web=True)
    ann = Visitor(host.lobby, key_holder(b"ann", "Ann"), "127.0.0.1")
    table = ann.open("gops", ["", ""], {}, Terms())
    page = await PageSocket.open(host.web_port)
    host.clients.append(page)
    await page.hello(table.code)
    await page.sees("name")
    await page.type("Bob\r")
    await page.sees("for Ann to start")
    table.start()
    await page.sees("choose your bid")
    assert str(host.app("Bob").visitor.player.private_code) not in page.text
