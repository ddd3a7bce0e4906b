"""`ssh -t box cardtable`, behind a stock OpenSSH server."""

import getpass
import shlex
import signal
import subprocess
import time

import pytest

from cardtable import deal
from cardtable.ui.play.hand_over import QUIET
from tests.server.clients import new_key, ssh_command, write_key
from tests.server.hosts import descendants, running, sshd
from tests.terminal import CARDTABLE, Terminal

HAND = [card.face for card in deal("durak", 2, seed="tty", first=1).sight(0).view.hand]


def hand_in(terminal):
    """As much of Ann's first hand as is on screen."""
    return {face for face in HAND if face in terminal.text}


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
        terminal.until("Show Ann's hand")
        assert not hand_in(terminal)
        time.sleep(QUIET + 0.1)
        terminal.click("Show Ann's hand")
        terminal.until(lambda: hand_in(terminal) == set(HAND))
        terminal.resize(140, 45)
        terminal.until(lambda: "Back" in terminal.text.splitlines()[-1])
        terminal.press("enter")
        terminal.until("Pass the keyboard to Bob")
        started = set(descendants(server)) - idle
        terminal.child.kill(signal.SIGKILL)
        terminal.until(lambda: not any(map(running, started)))
    assert started

    with Terminal(*ssh("resume")) as terminal:
        terminal.until("Pass the keyboard to Bob")
        assert "Ann attacked" in terminal.text and len(hand_in(terminal)) == 1


def test_without_a_terminal_it_suggests_ssh_t(box):
    command = [word for word in box[1]() if word != "-t"]
    done = subprocess.run(command, capture_output=True, text=True, input="", timeout=60)
    assert done.returncode == 2 and done.stderr.endswith("use ssh -t.\n")
