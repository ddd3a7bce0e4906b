"""`ssh -t box cardtable`, behind a stock OpenSSH server."""

import getpass
import shlex
import signal
import subprocess

import pytest

from tests.server.clients import new_key, ssh_command, write_key
from tests.server.hosts import descendants, running, sshd
from tests.terminal import CARDTABLE, Terminal


@pytest.fixture
def box(tmp_path, home):
    """Gives sshd's process id, and the ssh command for some arguments of cardtable."""
    key = new_key()
    (tmp_path / "allowed").write_bytes(key.export_public_key())

    def command(*arguments):
        remote = ["env", f"CARDTABLE_HOME={home}", "LANG=C.UTF-8", *CARDTABLE, *arguments]
        login = ssh_command(port, getpass.getuser(), write_key(tmp_path / "key", key), "-t")
        return [*login, shlex.join(remote)]

    with sshd(tmp_path, tmp_path / "allowed") as (pid, port):
        yield pid, command


def test_mouse_resize_and_hidden_hands_then_a_dropped_link(box, home):
    server, ssh = box
    idle = set(descendants(server))
    with Terminal(*ssh("durak", "Ann", "Bob", "--seed", "tty", "--first", "1")) as terminal:
        terminal.until(r"\[ Show Ann's hand")
        assert "╔" not in terminal.text
        terminal.click("Show Ann's hand")
        small = terminal.until("╔(═+)╗")[1]
        terminal.resize(140, 45)
        terminal.until(f"╔{small}═+╗")
        terminal.press("enter")
        terminal.until("Pass the keyboard to Bob")
        started = set(descendants(server)) - idle
        terminal.child.kill(signal.SIGKILL)
        terminal.until(lambda: not any(map(running, started)))
    assert started

    with Terminal(*ssh("resume")) as terminal:
        terminal.until("Pass the keyboard to Bob")
        assert "Ann attacked" in terminal.text and "╔" not in terminal.text


def test_without_a_terminal_it_suggests_ssh_t(box):
    command = [word for word in box[1]() if word != "-t"]
    done = subprocess.run(command, capture_output=True, text=True, input="", timeout=60)
    assert done.returncode == 2 and done.stderr.endswith("use ssh -t.\n")
