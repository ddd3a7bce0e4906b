"""`cardtable serve` itself."""

import re
import socket
from contextlib import nullcontext, redirect_stdout

import asyncssh
import pytest
from click.testing import CliRunner

from cardtable.cli.commands import cardtable
from cardtable.engine.refusal import Refusal
from cardtable.lobby.limits import Limits
from cardtable.server import address, process
from cardtable.server.plan import Plan
from cardtable.server.welcome import welcome
from tests.lobby.night import stored_records
from tests.server.clients import Client, log_in, new_key, until
from tests.server.hosts import descendants, port_in, running, serving


def serve(*flags):
    return CliRunner().invoke(cardtable, ["serve", *map(str, flags)])


async def test_a_game_and_the_host_key_survive_kill_9(home, tmp_path):
    log, key = tmp_path / "log", new_key()
    with serving(home, log=log) as server:
        ann = await Client.start(await log_in(await port_in(log), "ann", key))
        await ann.sees("Choose a game")
        await ann.open_table(game=1)
        ann.press("f")
        await ann.sees("choose your bid")
        ann.press("enter")
        await ann.sees("Bid 2 of 13")
        await until(lambda: "1 bid" in "".join(stored_records(home / "server")))
        thinkers = descendants(server.pid)
        server.kill()
        await until(lambda: not any(map(running, thinkers)))
    said = log.read_text()
    host_key = asyncssh.read_private_key(home / "server/host_key")
    assert thinkers and host_key.get_fingerprint() in said
    assert "listening on 127.0.0.1" in said and "--host 0.0.0.0" in said
    assert re.search(r"^[\d-]+ [\d:]+ Ann opened GOPS table", said, re.MULTILINE)
    assert (home / "server/host_key").stat().st_mode & 0o077 == 0

    with serving(home, log=log) as server:
        trusted = ([host_key.convert_to_public()], [], [])
        ann = await Client.start(await log_in(await port_in(log), "ann", key, known_hosts=trusted))
        await ann.sees("Bid 2 of 13")
        server.terminate()
        await ann.ended()
        assert b"The server is stopping" in ann.raw and b"\x1b[?1049l" in ann.raw
        ann.drop()
        assert server.wait(20) == 0


def test_other_machines_need_keys_or_open(monkeypatch):
    # Only the decision is tested: no test listens beyond loopback.
    started = []
    monkeypatch.setattr(process, "run", lambda plan, say: started.append((plan.host, plan.port)))
    for host in ("0.0.0.0", "::", ""):
        refused = serve("--host", host)
        assert refused.exit_code == 2 and "--keys FILE" in refused.stderr
        assert "--open" in refused.stderr and "--invite" in refused.stderr
    assert serve("--open", "--keys", "friends").exit_code == 2
    assert serve("--open", "--invite").exit_code == 2
    serve("--host", "0.0.0.0", "--open")
    serve("--host", "0.0.0.0", "--invite")
    serve()
    assert started == [("0.0.0.0", 2222), ("0.0.0.0", 2222), ("127.0.0.1", 2222)]


def test_the_line_names_the_server_as_friends_know_it():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        for typed, end in {
            "cards.example.org": f"-p {port} NAME@cards.example.org",
            "192.0.2.7:22": "NAME@192.0.2.7",
            "2001:db8::7": f"-p {port} NAME@2001:db8::7",
            "[2001:db8::7]:2200": "-p 2200 NAME@2001:db8::7",
        }.items():
            (found,) = address.destinations(address.read_destination(typed), "0.0.0.0", [], port)
            assert found.command(before_word=True) == f"ssh -t {end}"
    for typed in ("", "box;date", "$(date)", "-oX=y", "box:0", "box:65536", "a b"):
        assert "must be HOST or HOST:PORT" in serve("--port", 0, "--address", typed).stderr


async def test_the_word_is_printed_once_and_never_to_the_journal(monkeypatch, tmp_path, home):
    monkeypatch.setattr(process, "_tuned", nullcontext)
    plan = Plan(home / "server", "127.0.0.1", 0, Limits(), invite=True, web_port=0)
    async with process.serving(plan, print) as started:
        line = started.server.line()
        assert welcome(plan, started).count(line) == 1
        assert started.server.web_link() in welcome(plan, started)
        assert welcome(plan, started).count("could see your cards") == 1
        with pytest.raises(Refusal, match="Another server is using"):
            async with process.serving(plan, print):
                pass
        with (tmp_path / "journal").open("w") as journal, redirect_stdout(journal):
            status = (tmp_path / "journal").stat()
            monkeypatch.setenv("JOURNAL_STREAM", f"{status.st_dev}:{status.st_ino}")
            assert line[-19:] not in welcome(plan, started)


def test_with_no_home_folder_it_says_what_to_set(monkeypatch):
    def nobody(uid):
        raise KeyError(uid)

    for name in ("HOME", "CARDTABLE_HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", nobody)
    for result in (serve("--port", 0), CliRunner().invoke(cardtable, ["guests"])):
        assert result.exit_code == 1 and "CARDTABLE_HOME" in result.stderr


def test_a_port_in_use_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = serve("--port", port)
    assert result.stderr == f"Error: Port {port} is in use. Choose another with --port.\n"


@pytest.mark.parametrize(
    ("text", "reason"),
    [(None, "no such file"), ("", "it has no keys"), ("\nhello", "line 2 admits nobody")],
)
def test_an_unreadable_keys_file_is_one_line(tmp_path, text, reason):
    if text is not None:
        (tmp_path / "keys").write_text(text)
    result = serve("--port", 0, "--keys", tmp_path / "keys")
    assert result.exit_code == 1 and reason in result.stderr and result.stderr.count("\n") == 1
