"""The browser's transport, without a browser: what it serves, whom it refuses, and its limits."""

import asyncio
import re
import subprocess
import sys
from importlib.resources import files

import pytest
from click.testing import CliRunner
from websockets.exceptions import InvalidStatus

from cardtable.cli.commands import cardtable
from cardtable.engine.cards import read_cards
from cardtable.engine.catalogue import find, game_names
from cardtable.lobby.room import Terms
from cardtable.server import process
from cardtable.server.web.site import read_address
from cardtable.ui.lobby.messages import Attend, SetTable
from tests.server.clients import until
from tests.server.hosts import guests
from tests.server.sockets import PageSocket, request

PAGE = files("cardtable.server.web") / "page"
PICKER = "Choose a game"


@pytest.fixture
async def host(hosting):
    return await hosting(web=True, invite=True)


def word_for(host):
    return host.server.web_link().partition("#")[2]


async def visit(host, word="", token=None, **hello):
    page = await PageSocket.open(host.web_port)
    host.clients.append(page)
    return await page.hello(word, token, **hello)


async def newcomer(host, name, **hello):
    page = await visit(host, word_for(host), **hello)
    await page.sees("name")
    await page.type(f"{name}\r")
    await until(lambda: host.app(name) and host.app(name).ready.is_set(), lambda: page.text)
    return page


def stored(host):
    return {path: path.read_bytes() for path in host.folder.rglob("*") if path.is_file()}


async def test_it_serves_its_own_small_files_and_no_others(host):
    sizes = []
    for file in PAGE.iterdir():
        path = "/?from=chat" if file.name == "index.html" else f"/{file.name}"
        status, head, body = await request(host.web_port, path)
        assert (status, body) == (200, file.read_bytes().decode())
        assert "Content-Security-Policy: default-src 'none'" in head and "unsafe" not in head
        assert not re.search(r"//(?!www.w3.org/2000/svg)\w", body)
        sizes.append(len(body.encode()))
    assert sum(sizes) < 60_000
    for path in ("/../site.py", "/page/main.js", "/%2e%2e/site.py", "//main.js", "/main.js/"):
        assert (await request(host.web_port, path))[0] == 404


async def test_a_host_that_is_not_ours_is_refused(hosting):
    host = await hosting(web="https://cards.example.org/")
    for name in ("cards.example.org", "LOCALHOST:9", "[::1]:8222"):
        assert (await request(host.web_port, Host=name))[0] == 200
    for name in (
        "other.example",
        "cards.example.org.other.example",
        "192.0.2.1",
        "",
        "a@localhost",
    ):
        status, _, body = await request(host.web_port, Host=name)
        assert status == 421 and "--web-address" in body
    await host.logs("Refused 127.0.0.1: This server is not known as 'other.example'")
    # A proxy and the server might each believe a different one of two.
    assert (await request(host.web_port, Host="localhost", host="other.example"))[0] == 421


async def test_only_the_pages_own_origin_opens_a_socket(hosting):
    host = await hosting(web="https://cards.example.org/")
    own = f"127.0.0.1:{host.web_port}"
    for origin in (f"http://{own}", "https://cards.example.org"):
        (await PageSocket.open(host.web_port, origin=origin)).drop()
    for origin in (
        None,
        "null",
        "http://127.0.0.1:1",
        f"https://{own}",
        "http://cards.example.org",
    ):
        with pytest.raises(InvalidStatus, match="403"):
            await PageSocket.open(host.web_port, origin=origin)
    # The public name, reached without its TLS.
    plain = {"Host": "cards.example.org", "Origin": "http://cards.example.org"}
    assert (await request(host.web_port, "/socket", **plain))[0] == 403
    await host.logs("Refused 127.0.0.1: Only this server's own page may open a socket")


async def test_a_malformed_or_oversized_message_ends_only_its_own_socket(host):
    token = '"' + "a" * 64 + '"'
    hello = f'["hello",{token},"",80,24,false]'
    for sent in (
        ["{"],
        ["[" * 4000],
        [b"keys before hello"],
        ['["size",80,24]'],
        ['["hello","short","",80,24,false]'],
        [hello.replace("80", "-1")],
        [hello.replace("80", "true")],
        [hello.replace("80", "1e999")],
        [hello.replace('""', f'"{"b" * 201}"')],
        [hello, hello],
    ):
        page = await PageSocket.open(host.web_port)
        for message in sent:
            await page.socket.send(message)
        assert await page.ended() == 1008 and "malformed" in page.text, sent
    page = await visit(host)
    await page.type("x" * 4097)
    assert await page.ended() == 1009
    await host.logs("over 4096 bytes")
    assert (await request(host.web_port, **{f"X-{n}": "x" * 7000 for n in range(5)}))[0] == 431
    await until(lambda: not host.server.connections and not host.server.sessions)


async def test_without_the_word_there_is_a_prompt_and_nothing_is_stored(host):
    await host.written()
    before = stored(host)
    page = await visit(host, "bcdf-bcdf-bcdf-bcdf")
    await page.sees("wrong")
    await page.type("bbbb\rcccc\r")
    await page.ended()
    assert {kind for kind, *_ in page.heard} == {"beat", "say", "ask", "end"}
    await host.written()
    assert stored(host) == before


async def test_a_token_brings_its_person_back_in_place_of_the_old_page(host):
    first = await newcomer(host, "Ann")
    second = await visit(host, token=first.token)
    await second.sees(PICKER)
    await first.ended()
    assert first.heard[-1] == ["end", "You have opened cardtable in another tab.", False]
    assert [each.visitor.player.name for each in host.server.sessions] == ["Ann"]
    assert "already" not in second.text
    await host.written()
    kept = b"".join(stored(host).values()) + "\n".join(host.log).encode()
    assert first.token.encode() not in kept and word_for(host) not in "\n".join(host.log)


async def test_a_private_code_or_a_device_link_makes_another_browser_that_person(host):
    await newcomer(host, "Ann")
    code = host.app("Ann").visitor.private_line.split()[-1]
    elsewhere = await visit(host, word_for(host))
    await elsewhere.type("Ann\r")
    await elsewhere.sees("type your private code")
    await elsewhere.type(f"{code}\r")
    await elsewhere.sees(PICKER)

    await host.written()
    link = re.search(r"http://\S+#(\S+)", await asyncio.to_thread(guests, host, "--link", "Ann"))
    linked = await visit(host, link[1])
    await until(lambda: linked.heard and linked.heard[-1][0] == "confirm", lambda: linked.text)
    await linked.type("yes\r")
    await linked.sees(PICKER)
    assert [each.visitor.player.name for each in host.server.sessions] == ["Ann"] * 3

    await asyncio.to_thread(guests, host, "--remove", "Ann")
    await linked.ended()
    await (await visit(host, token=linked.token)).sees("Invitation word")


async def test_a_page_is_sent_no_card_of_another_hand(host):
    ann = await host.join("ann", command=word_for(host))
    bob = await newcomer(host, "Bob")
    # Otherwise the lowest trump is shown, to settle who begins.
    host.app("Ann").post_message(SetTable("durak", [""], {"first": 1}, Terms()))
    await until(lambda: host.lobby.rooms)
    host.app("Bob").post_message(Attend(host.app("Bob").visitor.enter(host.room.code)))
    await bob.sees("Stock")
    await ann.sees("Stock")
    own, other = (host.match.sight(seat).view.hand for seat in (1, 0))
    # The picker, which came first, is decorated with cards.
    emblems = {card for game in game_names() for card in read_cards(find(game).emblem)}
    other = set(other) - emblems
    shown = set(re.findall(r"(?:10|[6-9JQKA])[♠♥♣♦]", bob.text))
    assert shown >= {card.face for card in own}
    assert other and not shown & {card.face for card in other}


async def test_a_page_that_is_slow_to_draw_is_not_taken_for_a_slow_link(host, monkeypatch):
    time = [0.0]
    monkeypatch.setattr("cardtable.ui.terminal.link.monotonic", lambda: time[0])
    page = await newcomer(host, "Ann")
    await until(lambda: ["ping"] in page.heard)
    time[0] += 1
    await page.type("\x1b[1;1R")
    await until(lambda: page.heard.count(["ping"]) == 2)
    assert not host.app("Ann").link.near
    await page.type("\x1b[1;1R?")
    await page.sees("Esc Back")
    assert host.app("Ann").link.near and page.heard.count(["ping"]) == 2


async def test_connections_of_both_kinds_count_towards_one_limit(hosting):
    host = await hosting(web=True, connections=1)
    _, unused = await asyncio.open_connection("127.0.0.1", host.web_port)
    await until(lambda: host.server.connections)
    await host.join("ann")
    status, _, body = await request(host.web_port)
    assert status == 503 and "The server is full" in body
    unused.close()


async def test_an_unfinished_request_an_idle_page_and_a_dead_link_are_ended(hosting):
    host = await hosting(web=True, invite=True, login_time=1, idle_time=1, keepalive=1)
    reader, writer = await asyncio.open_connection("127.0.0.1", host.web_port)
    writer.write(b"GET / HTTP/1.1\r\nHost: ")
    silent = await PageSocket.open(host.web_port)
    assert await reader.read() == b"" and await silent.ended() == 1008
    assert "allowed to log in" in silent.text
    writer.close()

    host.lobby.limits = host.server.connections.limits = host.lobby.limits._replace(login_time=60)
    idle, dead = await newcomer(host, "Ann"), await visit(host)
    dead.socket.transport.pause_reading()
    await idle.ended()
    assert "without input" in idle.text and idle.heard[-1][-1] is False
    await until(lambda: not host.server.connections)


async def test_a_pages_window_and_input_are_limited(hosting):
    host = await hosting(web=True, invite=True, columns=90, rows=30, input_rate=100)
    page = await newcomer(host, "Ann", size=(10**12, 3000))
    await page.sees("at most 90x30")
    await page.type("\x1b[B" * 50)
    await page.sees("over 100 bytes")
    assert host.app("Ann").size == (90, 30)


def test_the_flags(monkeypatch):
    plans = []
    monkeypatch.setattr(process, "run", lambda plan, say: plans.append(plan))

    def serve(flags):
        return CliRunner().invoke(cardtable, ["serve", *flags.split()])

    for flags, reason in {
        "--web": "needs --invite or --open",
        "--web --keys friends": "needs --invite or --open",
        "--open --web-port 1": "--web-port needs --web",
        "--open --web-address http://box": "--web-address needs --web",
        "--open --web --web-address box:80": "must be a URL",
        "--open --web --web-address http://box/#word": "must be a URL",
        "--open --web --web-address http://box:70000": "must be a URL",
    }.items():
        result = serve(flags)
        assert result.exit_code == 2 and reason in result.stderr, flags
    for flags in ("--open", "--open --web", "--invite --web --web-port 0"):
        serve(flags)
    assert [plan.web_port for plan in plans] == [None, 8222, 0]
    assert read_address("HTTPS://Cards.Example.org:443/Play") == "https://cards.example.org/Play/"


def test_nothing_of_it_is_imported_unless_asked_for():
    script = "import sys, cardtable.cli.serve, cardtable.server.host; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-W", "ignore", "-c", script], text=True)
    assert "asyncssh" in modules and not re.search(r"server\.web|websockets|segno", modules)
