"""What goes wrong when many Textual apps share one process behind asyncssh."""

import asyncio
import gc
import re
import sys
import weakref
import webbrowser

import asyncssh
import pytest
from textual.geometry import Size

from cardtable.coach import background
from cardtable.server.session import CRASHED
from cardtable.ui.lobby.picker import RemotePicker
from cardtable.ui.screens.game_picker import GamePicker
from tests.decks import play_at_random
from tests.server.clients import Client, log_in, new_key, until


async def answers(client):
    """The picker still takes keys."""
    client.press("l")
    await client.sees("Here now")
    client.press("esc")
    await client.sees("Choose a game")


async def test_an_app_leaves_no_eager_task_factory_for_later_logins(host):
    for name in ("ann", "bob", "cy"):
        await answers(await host.join(name))
    started = []

    async def note():
        started.append(True)

    task = asyncio.create_task(note())
    assert not started
    await task


async def test_each_client_keeps_its_own_colours_whatever_the_servers_are(host, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("TERM", "dumb")
    terminals = {
        rb"48;2;": {"env": {"COLORTERM": "truecolor"}},
        rb"48;5;": {},
        rb"[\[;]107m": {"term": "linux"},
        rb"\[0;1;7m": {"env": {"NO_COLOR": "1"}},
    }
    for number, (own, terminal) in enumerate(terminals.items()):
        client = await host.join(f"p{number}", **terminal)
        await client.sees("Quit")
        assert re.search(own, client.raw)
        richer = list(terminals)[: min(number, 2)]
        assert not [codes for codes in richer if codes in client.raw]


async def test_closed_apps_are_freed(host):
    ann, bob = await host.pair()
    bob.press("?")
    await bob.sees("This is table")
    apps = [weakref.ref(host.app(name)) for name in ("Ann", "Bob")]
    ann.drop()
    bob.send(b"\x03")
    await until(lambda: not host.server.sessions)
    # Timers that were cancelled stay in the loop's queue until their time.
    await until(lambda: gc.collect() >= 0 and not any(app() for app in apps), every=0.5)


async def test_a_session_closes_even_if_a_cache_cant_be_cleared(host, monkeypatch):
    def fail():
        raise AttributeError

    monkeypatch.setattr("cardtable.server.session.forget_closed_apps", fail)
    ann = await host.join("ann")
    ann.press("q")
    assert await ann.ended() == 0
    assert not host.server.sessions and not host.lobby.visitors
    host.log.remove(next(line for line in host.log if "memory can't be freed" in line))


async def test_apps_leave_the_servers_streams_alone(host):
    streams = sys.stdout, sys.stderr
    ann, bob = await host.join("ann"), await host.join("bob")
    assert (sys.stdout, sys.stderr) == streams
    for client in (ann, bob):
        client.press("q")
        assert await client.ended() == 0
    assert (sys.stdout, sys.stderr) == streams


@pytest.mark.parametrize("error", [SystemExit(3), ValueError("holds 9♣")])
async def test_a_screen_that_exits_or_crashes_ends_only_its_own_session(host, monkeypatch, error):
    def fail(screen):
        raise error

    monkeypatch.setattr(RemotePicker, "action_continue", fail)
    ann, bob = await host.join("ann"), await host.join("bob")
    ann.press("c")
    assert await ann.ended() == 1 and ann.raw.endswith(f"{CRASHED.words}\r\n".encode())
    await answers(bob)
    (line,) = [line for line in host.log if "crashed" in line]
    assert type(error).__name__ in line and "9♣" not in line + ann.raw.decode()[-200:]
    host.log.remove(line)


async def test_an_error_in_a_review_throws_nobody_off(host, monkeypatch):
    reviews = []

    def fail(*given):
        reviews.append(given)
        raise ValueError("holds 9♣")

    monkeypatch.setattr(background, "assessments", fail)
    ann, bob = await host.pair(game=1)
    play_at_random(host.match, 1)
    for name in ("Ann", "Bob"):
        host.app(name).screen.playback.skipping = True
    host.room.table.changed()
    await ann.click("Review")
    await until(lambda: reviews)
    await ann.sees("failed|stopped|can't")
    await bob.sees("Rematch")
    assert len(host.server.sessions) == 2 and b"holds" not in ann.raw


async def test_a_flood_never_reaches_the_app(host, monkeypatch):
    moves = []
    monkeypatch.setattr(GamePicker, "action_down", lambda screen, *way: moves.append(way))
    ann, bob = await host.join("ann"), await host.join("bob")
    ann.send(b"\x1b[B" * 10_000)
    await answers(bob)
    await ann.sees("Input over 4096 bytes a second is ignored")
    assert len(moves) <= 4096 // 3 + 1


@pytest.mark.parametrize(
    "garbage",
    [b"\x1b[9999999u", b"\x1b[48;500;500;0;0t", b"\xff\xfe\xc3", b"\x1b[200~never ends"],
)
async def test_garbage_is_skipped_and_a_lone_escape_is_seen(host, garbage):
    ann = await host.join("ann")
    ann.send(garbage)
    # An unfinished paste takes what follows it, until there is a pause.
    await asyncio.sleep(0.8 if b"200~" in garbage else 0)
    await answers(ann)
    assert host.app("Ann").size == (80, 24)


async def test_windows_are_clamped(host):
    ann = await host.join("ann", size=(250, 80), claim=(3000, 3000))
    await ann.sees("draws at most 250x80")
    assert host.app("Ann").size == (250, 80)
    await host.join("bob", claim=(0, 0))
    assert host.app("Bob").size == (80, 24)
    ann.channel.change_terminal_size(100, 30)
    await until(lambda: host.app("Ann").size == Size(100, 30))
    ann.channel.change_terminal_size(0, 31)
    await until(lambda: host.app("Ann").size == Size(100, 31))


async def test_frames_are_dropped_for_a_client_that_stops_reading(host):
    ann = await host.join("ann", window=4096, max_pktsize=1024)
    (session,) = host.server.sessions
    app = host.app("Ann")
    ann.channel.pause_reading()
    channel, queued = session._client._channel, []
    for _ in range(120):
        app.screen.refresh()
        await asyncio.sleep(0.017)
        if session._dropped_frames:
            queued.append(channel.get_write_buffer_size())
        if len(queued) == 10:
            break
    assert len(queued) == 10 and queued[0] == queued[-1] < 100_000
    ann.press("l")
    await until(lambda: app.visitor.doing == "in the lobby")
    await answers(await host.join("bob"))
    ann.channel.resume_reading()
    await ann.sees("Here now")


async def test_a_client_can_write_no_file_and_open_no_browser(host, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    ann = await host.join("ann")
    ann.send(b"\x10")  # Ctrl+P, for the command palette.
    await answers(ann)
    app, downloads = host.app("Ann"), tmp_path / "downloads"
    downloads.mkdir()
    app.call_later(app.open_url, "http://127.0.0.1/")
    app.call_later(app.deliver_screenshot, "shot.svg", str(downloads))
    await answers(ann)
    assert not opened and not list(downloads.iterdir())


async def test_a_move_is_drawn_by_the_app_that_shows_it(host, monkeypatch):
    ann, bob = await host.pair(game=1)
    await bob.sees("choose your bid")
    screen, drawn_by = host.app("Bob").screen.table, []
    draw = screen.draw_table

    def note_and_draw(*where):
        drawn_by.append(screen.app)
        draw(*where)

    monkeypatch.setattr(screen, "draw_table", note_and_draw)
    await host.move(ann, "Ann")
    await bob.sees("bid laid")
    assert set(drawn_by) == {host.app("Bob")}


async def test_what_is_drawn_together_goes_in_one_packet(host, monkeypatch):
    await host.pair(game=1)
    session, packets = next(iter(host.server.sessions)), []
    monkeypatch.setattr(session._client._channel, "write", packets.append)
    session.send("one ")
    session.send("two")
    await until(lambda: packets)
    assert b"one two" in packets[0]


async def test_a_client_gets_the_game_and_nothing_else(host, tmp_path):
    async with log_in(host.port, "ann", new_key()) as connection:
        ran = await connection.run(f"touch {tmp_path}/ran", term_type="xterm")
        assert ran.exit_status == 2 and "runs no commands" in ran.stdout
    assert not (tmp_path / "ran").exists()

    async with log_in(host.port, "ann", new_key()) as connection:
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.start_sftp_client()
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection("127.0.0.1", host.port)
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_unix_connection(str(tmp_path / "socket"))
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", host.port)

    ann = await host.join("ann")
    with pytest.raises(asyncssh.ChannelOpenError, match="One game for each connection"):
        await Client.start(ann.connection)


async def test_someone_elses_public_key_makes_only_a_guest(host):
    await host.pair()

    class Borrowed(asyncssh.SSHKeyPair):
        """Offers Ann's public key, and then can't sign for it."""

        def __init__(self, key):
            names = [key.algorithm]
            super().__init__(key.algorithm, key.algorithm, names, names, key.public_data, None)

        def sign(self, data):
            offered.append(True)
            return new_key().sign(data, self.sig_algorithm)

    offered = []
    fake = await host.join("ann", key=Borrowed(host.keys["ann"]))
    await host.logs(r"Ann \(2\) came in from 127.0.0.1 as a guest")
    assert offered and host.app("Ann (2)").visitor.player.id.startswith("guest-")
    fake.press("l")
    await fake.sees(r"\[ Watch")
