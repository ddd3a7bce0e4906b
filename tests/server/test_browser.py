"""The page in Chromium, as a phone and as a desktop. `.ci/web` runs these."""

import asyncio
import re
import socket
import subprocess
from contextlib import contextmanager
from random import Random

import pytest

from cardtable import bot, deal, manual
from cardtable.engine.catalogue import find, game_names
from cardtable.games.durak import screen as durak
from cardtable.lobby.room import Terms
from cardtable.ui.lobby.messages import SetTable
from cardtable.ui.messages import Play
from tests.decks import supplied
from tests.pilot import Player
from tests.server.browsers import DESKTOP, PHONE, Tab, chromium
from tests.server.clients import Stock, pasted, program, until, write_key
from tests.server.hosts import guests
from tests.terminal import CARDTABLE
from tests.ui.test_whole_games import by_clicks

pytestmark = pytest.mark.browser
PICKER = "Choose a game"


@pytest.fixture
async def host(hosting, monkeypatch):
    monkeypatch.setattr(durak, "REPEAT_DELAY", 0)  # Taps come faster here than from any finger.
    return await hosting(web=True, invite=True)


@pytest.fixture
async def open_tab():
    """A test fails if a page raises, or tries anything that its policy forbids."""
    tabs = []
    async with chromium() as browser:

        async def open_tab(link, device=PHONE, beside=None):
            context = beside.page.context if beside else await browser.new_context(**device)
            tabs.append(Tab(await context.new_page()))
            await tabs[-1].page.goto(link)
            return tabs[-1]

        yield open_tab
    assert not [fault for tab in tabs for fault in tab.faults]


async def newcomer(open_tab, link, name="Ann", device=PHONE, first=PICKER):
    tab = await open_tab(link, device)
    await tab.answer("name", name)
    await tab.sees(first)
    return tab


class Tapper(Player):
    """Knows from the app where things are, and taps them on the page."""

    def __init__(self, host, name, tab):
        self.app, self.tab = host.app(name), tab
        self._session = next(each for each in host.server.sessions if each.app is self.app)

    async def click_at(self, x, y):
        keyboard = self._session._keyboard
        before = keyboard.last_used
        # Or two quick taps would count as a double-click.
        self.app.CLICK_CHAIN_TIME_THRESHOLD = -1
        await self.tab.tap_at(x, y)
        await until(lambda: keyboard.last_used != before and not keyboard._waiting)
        reached = asyncio.Event()
        self.app.call_later(reached.set)
        await reached.wait()
        await self.app.input.handled()

    async def has_to_move(self):
        await until(lambda: hasattr(self.screen, "hand_over") and self.table.on_terminal)
        screen = self.screen
        await until(lambda: screen.over or (screen.hand_over.to_act and not screen.behind))
        return not screen.over

    async def move(self, match):
        while getattr(self.table, "last_turn", dict)():
            await self.click_at(*self.table.region.offset)
        seat, step = self.screen.hand_over.holder, len(match.played)
        move = bot(match.game.name(), "normal")(match.sight(seat), Random(step))
        await by_clicks(self, move)
        await until(lambda: (seat, move) in match.played[step:], lambda: self.text)


async def test_every_game_to_its_end_by_taps(host, open_tab, monkeypatch):
    monkeypatch.setattr("cardtable.ui.terminal.link.NEAR", 0)  # The harder case: a slow link.
    tab = await newcomer(open_tab, host.server.web_link())
    player = Tapper(host, "Ann", tab)
    for game in game_names():
        seats = ["Ann"] + ["bot:easy"] * (find(game).usual_size() - 1)
        match = deal(game, seats=seats, seed="taps", **supplied(game, "SHORT", {}))
        player.app.post_message(Play(match))
        while await player.has_to_move():
            await player.move(match)
        await tab.sees("Rematch")
        assert not re.search(r"\b(Esc|Enter|Tab)\b", await tab.text())
        await tab.tap("Back")
        await tab.sees(PICKER)


async def durak_against_ssh(host, open_tab, tmp_path):
    """Bob, on a stock ssh, opens a table, and Ann follows its link."""
    line = host.server.line().replace("NAME", "bob")
    bob = host.run(*pasted(line, write_key(tmp_path / "key")))
    await bob.sees(PICKER)
    host.app("Bob").post_message(SetTable("durak", [""], {}, Terms()))
    await until(lambda: host.lobby.rooms)
    ann = await newcomer(open_tab, host.server.web_link(host.room.code), first="Stock")
    return ann, bob


async def test_a_phone_plays_a_whole_game_of_durak_against_ssh(host, open_tab, tmp_path):
    ann, bob = await durak_against_ssh(host, open_tab, tmp_path)
    assert "#" not in ann.page.url
    player, match, titles = Tapper(host, "Ann", ann), host.match, set()
    while not match.outcome:
        if 1 in match.waiting:
            await player.has_to_move()
            titles.add(await ann.page.title())
            await player.move(match)
        else:
            await host.move(bob, "Bob")
    await ann.sees("Rematch")
    await bob.sees("Rematch")
    assert any("Your move" in title for title in titles)


async def test_chat_is_typed_in_a_real_field_and_is_only_text(host, open_tab, tmp_path):
    ann, bob = await durak_against_ssh(host, open_tab, tmp_path)
    await ann.tap("Chat")
    field = ann.page.locator("#line")
    await field.tap()
    assert (await field.bounding_box())["y"] < 60
    # A phone's keyboard comes up.
    size = host.app("Ann").size
    await ann.page.set_viewport_size({"width": 390, "height": 300})
    await field.fill("привед")
    await field.fill("привет 你好 <img src=x>")
    await ann.page.get_by_role("button", name="OK").tap()
    await bob.sees("привет 你好 <img src=x>")
    await ann.sees("Ann.*привет 你好 <img src=x>")
    assert host.app("Ann").size == size and not await ann.page.locator("img").count()


async def test_a_reload_a_lost_link_and_a_restart_bring_back_the_seat(
    host, hosting, open_tab, tmp_path
):
    ann, _ = await durak_against_ssh(host, open_tab, tmp_path)
    hand = [card.face for card in host.match.sight(1).view.hand]

    async def is_seated(host):
        await ann.sees("Stock")
        assert host.app("Ann").screen.access.seats == (1,)
        assert [card.face for card in host.match.sight(1).view.hand] == hand

    await ann.page.reload()
    await is_seated(host)
    host.server.connections.hang_up()
    await ann.sees("The link to the server is lost")
    await is_seated(host)
    await host.stop()
    await ann.sees("The server is stopping")
    await is_seated(await hosting(web=True, invite=True, web_port=host.web_port))


async def test_a_page_that_was_replaced_or_put_out_only_offers_a_button(host, open_tab):
    first = await newcomer(open_tab, host.server.web_link())
    second = await open_tab(host.server.web_address, beside=first)
    await first.sees("another tab")
    await second.sees(PICKER)
    await host.written()
    await asyncio.to_thread(guests, host, "--remove", "Ann")
    await second.sees("put you out")
    await asyncio.sleep(1.5)  # A lost link is tried again in half a second.
    assert not host.server.connections
    await first.page.get_by_role("button", name="Connect again").tap()
    await first.sees("Invitation")


async def test_a_page_that_is_refused_says_why(hosting, open_tab):
    host = await hosting(web=True, invite=True, login_time=2)
    tab = await open_tab(f"{host.server.web_address}#bcdf-bcdf-bcdf-bcdf")
    await tab.sees("(?s)wrong.*Invitation")
    await tab.sees("(?s)allowed to log in.*Connect again")

    limits = host.server.connections.limits
    host.server.connections.limits = limits._replace(connections=0)
    await tab.page.get_by_role("button").tap()
    await tab.sees("The server is full")
    host.server.connections.limits = limits
    await tab.sees("Invitation")

    # As when a proxy has a name that the server was not told of.
    host._web.site.check_origin = lambda request: host._web.site.file(request)
    await tab.page.reload()
    await tab.sees("(?s)can't open a game.*try another browser")


async def test_another_sites_page_gets_no_socket(host, open_tab):
    async def other_site(reader, writer):
        await reader.read(4096)
        writer.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\nanother site")
        writer.close()

    async with await asyncio.start_server(other_site, "127.0.0.1", 0) as other:
        tab = await open_tab(f"http://127.0.0.1:{other.sockets[0].getsockname()[1]}/")
    script = """address => new Promise(done => {
        const socket = new WebSocket(address);
        socket.onopen = socket.onerror = event => done(event.type);
    })"""
    assert await tab.page.evaluate(script, f"ws://127.0.0.1:{host.web_port}/socket") == "error"
    await host.logs("Only this server's own page may open a socket")


async def test_a_name_that_is_not_the_servers_gets_no_page(host, open_tab):
    # Chromium itself takes any name under localhost to this machine, and asks no resolver.
    tab = await open_tab(f"http://other.localhost:{host.web_port}/")
    assert "This server is not known as 'other.localhost" in await tab.page.inner_text("body")


@pytest.mark.parametrize(
    ("message", "logged"),
    [("{", "malformed message"), ("x" * 4097, "over 4096 bytes")],
    ids=["malformed", "oversized"],
)
async def test_a_bad_message_ends_the_pages_socket(host, open_tab, message, logged):
    tab = await newcomer(open_tab, host.server.web_link())
    spoil_the_next = """message => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function () {
            WebSocket.prototype.send = send;
            this.addEventListener("close", event => { window.closedWith = event.code; });
            send.call(this, message);
        };
    }"""
    await tab.page.evaluate(spoil_the_next, message)
    await tab.tap("Settings")
    await host.logs(logged)
    await tab.page.wait_for_function("() => window.closedWith")
    if message == "{":
        await tab.sees("(?s)malformed message.*Connect again")
    else:
        assert await tab.page.evaluate("closedWith") == 1009
        await tab.sees(PICKER)


async def test_a_drag_plays_a_card_and_a_swipe_scrolls(host, open_tab):
    tab = await newcomer(open_tab, host.server.web_link())
    player = Tapper(host, "Ann", tab)
    match = deal("durak", seats=["Ann", "bot:easy"], seed="drag", first=1)
    player.app.post_message(Play(match))
    await tab.sees("Stock")
    await player.has_to_move()
    move = match.moves(0)[-1]
    region = player.table.region
    await tab.slide(player.where(move.cards[0]), (region.width // 2, region.y + region.height // 3))
    await until(lambda: (0, move) in match.played)

    await tab.tap("Rules")
    await until(lambda: player.screen.query(".sheet"))
    sheet = player.screen.query_one(".sheet")
    await until(lambda: sheet.max_scroll_y)
    await tab.slide((20, 20), (20, 8))
    await until(lambda: sheet.scroll_y >= 8)


async def test_it_fits_a_phone_either_way_up_in_whole_pixels(host, open_tab):
    tab = await newcomer(
        open_tab, host.server.web_link(), device=PHONE | {"device_scale_factor": 2.625}
    )
    app = host.app("Ann")
    for width, height in [(390, 664), (750, 340), (320, 560)]:
        before = app.size
        await tab.page.set_viewport_size({"width": width, "height": height})
        await until(lambda: app.size != before or width == 390)  # noqa: B023
        box = await tab.page.locator("#cells").bounding_box()
        pixels = await tab.page.evaluate("[cells.width, cells.height]")
        columns, rows = app.size
        assert columns >= 46 and rows >= 20
        assert pixels[0] % columns == 0 and pixels[1] % (2 * rows) == 0
        assert pixels[0] == pytest.approx(box["width"] * 2.625, abs=0.1)
        assert width - 12 < box["width"] <= width and height - 22 < box["height"] <= height


async def test_on_a_desktop_keys_and_clicks_work_and_shortcuts_are_the_browsers(host, open_tab):
    tab = await newcomer(open_tab, host.server.web_link(), device=DESKTOP)
    keyboard = tab.page.keyboard
    await tab.page.evaluate(
        "taken = []; addEventListener('keydown', e => e.defaultPrevented && taken.push(e.key))"
    )
    for key in ("Control+c", "Meta+l", "F6", "?"):
        await keyboard.press(key)
    await tab.sees("Esc Back")
    await keyboard.press("Escape")
    await tab.sees(PICKER)
    assert await tab.page.evaluate("taken") == ["?", "Escape"]
    x, y = await tab.find(PICKER)
    await keyboard.down("Shift")
    await tab.page.mouse.move(*await tab.centre_of(x - 0.5, y))
    await tab.page.mouse.down()
    await tab.page.mouse.move(*await tab.centre_of(x + len(PICKER) - 0.5, y))
    await tab.page.mouse.up()
    await keyboard.up("Shift")
    assert await tab.page.evaluate("getSelection().toString()") == PICKER
    await tab.page.mouse.click(*await tab.centre_of(*await tab.find("Quit")))
    await tab.sees("You have left the table")


def scan(screen, path):
    """The text of the QR code on a terminal's screen, in which a cell is two squares."""
    from PIL import Image  # Only `.ci/web` needs it.

    picture = Image.new("L", (screen.columns, 2 * screen.lines))
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink, paper = (cell.bg, cell.fg) if cell.reverse else (cell.fg, cell.bg)
            for half, colour in enumerate([paper, ink if cell.data == "▄" else paper]):
                picture.putpixel((x, 2 * y + half), 255 if colour == "ffffff" else 0)
    picture.resize((picture.width * 6, picture.height * 6), Image.Resampling.NEAREST).save(path)
    command = [program("zbarimg"), "--quiet", "--raw", "--nodbus", path]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


async def test_a_phone_comes_to_the_hosts_table_by_the_qr_code(home, open_tab, tmp_path):
    flags = ["--host", "127.0.0.1", "--port", "0", "--web", "--web-port", "0", "--name", "Zoe"]
    owner = Stock(*CARDTABLE, "host", *flags)
    with owner.terminal:
        await owner.sees("http://127.0.0.1")
        owner.press("t", "enter")
        await owner.sees("a friend")
        owner.press("enter")
        await owner.sees("Table [A-Z]{5}")
        owner.press("q")
        await owner.sees("Scan this")
        link = await until(
            lambda: owner.text and scan(owner.screen, tmp_path / "qr.png"), every=0.3
        )
        await newcomer(open_tab, link, first="Zoe")


@contextmanager
def caddy(folder, caddyfile):
    (folder / "Caddyfile").write_text(caddyfile)
    command = ["timeout", "120", program("caddy"), "run", "--config", "Caddyfile"]
    environ = {"HOME": str(folder), "PATH": "/usr/bin:/bin"}
    with (folder / "log").open("w") as log:
        proxy = subprocess.Popen(command, cwd=folder, env=environ, stdout=log, stderr=log)
    try:
        yield folder / "log"
    finally:
        proxy.terminate()
        proxy.wait()


async def test_the_manuals_proxy_gives_the_page_tls(hosting, open_tab, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        public = f"localhost:{free.getsockname()[1]}"
    page = manual.page("browser").replace("cards.example.org", public)
    host = await hosting(web=re.search(r"--web-address (https:\S+)", page)[1], invite=True)
    recipe = re.search(r"(?s)```caddy\n(.*?)```", page)[1].replace("8222", str(host.web_port))
    # On loopback alone, with a certificate of Caddy's own that nothing is made to trust.
    only_here = ["admin off", "local_certs", "skip_install_trust", "default_bind 127.0.0.1"]
    only_here.append("auto_https disable_redirects")
    with caddy(tmp_path, "\n".join(["{", *only_here, "}", recipe])) as log:
        await until(lambda: "certificate obtained" in log.read_text(), log.read_text, every=0.1)
        link = host.server.web_link()
        assert link.startswith(f"https://{public}/#")
        tab = await newcomer(open_tab, link, device=PHONE | {"ignore_https_errors": True})
        assert tab.page.url == f"https://{public}/"
