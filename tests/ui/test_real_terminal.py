"""The real program in a real pseudo-terminal."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import termios
from contextlib import contextmanager

import pytest

from cardtable import load
from tests.terminal import CARDTABLE, Terminal

DURAK = [*CARDTABLE, "durak", "Ann", "Bob", "--seed", "tty", "--first", "1", "--speed", "instant"]
READY = r"[ \[] Show \w+'s hand"


def python(code):
    return [sys.executable, "-c", f"{code}\nfrom cardtable.cli import main\nmain()"]


def records(home):
    return [load(path.read_bytes()) for path in home.glob("*/*.txt")]


@contextmanager
def after_one_move(*command, **environ):
    with Terminal(*(command or DURAK), **environ) as terminal:
        terminal.until(READY)
        terminal.press("space", "enter")
        terminal.until("Pass the keyboard to Bob")
        yield terminal


def left_as_found(terminal):
    modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", terminal.raw))
    on = {mode for mode, state in modes.items() if state == b"h"}
    flags = termios.tcgetattr(terminal.child.child_fd)[3]
    cooked = termios.ECHO | termios.ICANON | termios.ISIG
    # Only the cursor and line wrap stay on.
    return b"1049" in modes and on == {b"25", b"7"} and flags & cooked == cooked


def test_a_whole_game_from_the_picker(home):
    with Terminal(*CARDTABLE, "--speed", "instant") as terminal:
        terminal.until("Choose a game")
        terminal.press("right", "enter", "enter")
        for bid in range(1, 13):
            terminal.until(f"Bid {bid} of 13")
            terminal.until("Choose your bid")
            terminal.press("enter")
        terminal.until(r"▸ Rematch")
        terminal.click(" Back  ")
        terminal.until("Choose a game")
        terminal.press("q")
        assert terminal.ended() == 0 and left_as_found(terminal)
    assert [match.outcome is not None for match in records(home)] == [True]


@pytest.mark.parametrize("how", ["ctrl+c", signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_every_exit_saves_and_restores_the_terminal(how, home):
    with after_one_move() as terminal:
        terminal.send(b"\x03") if how == "ctrl+c" else terminal.child.kill(how)
        assert terminal.ended() == (0 if how == "ctrl+c" else 128 + how)
        assert left_as_found(terminal)
    assert [len(match.played) for match in records(home)] == [1]


def test_a_crash_shows_no_cards_and_restores_the_terminal(home):
    broken = python(
        "import cardtable.ui.play.screen as s; s.GameScreen.action_log = lambda _: 1 / 0"
    )
    with after_one_move(*broken, *DURAK[3:]) as terminal:
        terminal.until(READY)
        terminal.press("l")
        assert terminal.ended() == 1 and left_as_found(terminal)
        said = terminal.raw.rpartition(b"\x1b[?1049l")[2].decode()
    assert "bug (ZeroDivisionError)" in said and "Traceback" not in said
    assert not re.search(r"\b(10|[6-9JQKA])[SHCD♠♥♣♦]\b", said + (home / "crash.txt").read_text())
    assert len(records(home)) == 1


def test_kill_9_then_resume_with_hands_down(home):
    with after_one_move() as terminal:
        terminal.until(READY)
        terminal.until(lambda: records(home))
        terminal.settle()
        before = terminal.text
        terminal.child.kill(signal.SIGKILL)
    with Terminal(*CARDTABLE, "resume") as terminal:
        terminal.until(lambda: terminal.text == before)
    with Terminal(*CARDTABLE) as terminal:
        terminal.click("Continue")
        terminal.until(lambda: terminal.text == before)


def test_it_ends_when_the_terminal_goes_though_sighup_is_ignored(home):
    deaf = ["sh", "-c", 'trap "" HUP; "$@"; echo $? > "$CARDTABLE_HOME/status"', "sh"]
    with after_one_move(*deaf, *DURAK) as terminal:
        blank = os.open(os.devnull, os.O_RDONLY)
        os.dup2(blank, terminal.child.child_fd)
        os.close(blank)
        terminal.until(lambda: not terminal.child.isalive())
    assert (home / "status").read_text() == "129\n" and len(records(home)) == 1


def test_ctrl_z_gives_the_prompt_back_even_under_a_wrapper():
    with Terminal("bash", "--norc", "+o", "history", "-i", PS1="prompt>") as terminal:
        terminal.press(shlex.join(["sh", "-c", '"$@"; true', "sh", *DURAK]), "enter")
        terminal.until(READY)
        terminal.send(b"\x1a")
        terminal.until("Stopped")
        assert terminal.raw.rfind(b"\x1b[?1049l") > terminal.raw.rfind(b"\x1b[?1049h")
        terminal.screen.reset()
        terminal.press("bg; wait; echo $((6 * 7))", "enter")
        terminal.until("(?m)^42")
        assert terminal.raw.count(b"\x1b[?1049h") == 1
        terminal.press("fg", "enter")
        terminal.until(READY)
        terminal.press("space")
        terminal.until("Ann, ")
        terminal.send(b"\x03")
        terminal.until("prompt>")


def test_ctrl_z_with_no_shell_to_go_back_to_carries_on():
    with after_one_move() as terminal:
        terminal.until(READY)
        terminal.screen.reset()
        terminal.send(b"\x1a")
        terminal.until(lambda: terminal.raw.count(b"\x1b[?1049h") == 2)
        terminal.until(READY)
        terminal.press("space")
        terminal.until("Bob, ")
        assert b"\x1b[?1004h" in terminal.raw and not re.search(rb"\x1b\[>\d+u", terminal.raw)


def test_ctrl_l_clears_whatever_else_was_written():
    with after_one_move() as terminal:
        terminal.until(READY)
        terminal.settle()
        before = terminal.text
        terminal.garble(b"\x1b[3;9r\x1b[?6h\x1b[4h" + b"Broadcast message\r\n" * 30)
        assert terminal.text != before
        terminal.send(b"\x0c")
        terminal.until(lambda: terminal.text == before)


def test_bad_bytes_and_old_mice():
    with Terminal(*CARDTABLE, "memory", "Ann", "--speed", "instant", size=(140, 45)) as terminal:
        terminal.until("turn up a card")
        terminal.send(b"\xff\xfe\xc3\x1b[9999999u\x1b[48;5;5;0;0t")
        terminal.send(b"\x1b[M \x8e\x2c\x1b[M#\x8e\x2c")
        terminal.until("find the match")


def test_a_name_is_only_ever_text():
    names = ["[/x]\x1b[31m\x07", "[@click=app.quit]b[/]"]
    with Terminal(*CARDTABLE, "duo", *names, "--open-hands") as terminal:
        terminal.until(re.escape("[/x]?[31m?"))
        terminal.click("[@click=app.quit]b[/]")
        terminal.press("enter", "esc")
        terminal.until("Continue")
        terminal.press("g")
        terminal.until(re.escape("Duo: [/x]?[31m? and [@click=app.quit]b[/]") + r"(?s:.*)to move")
        assert b"\x1b[31m" not in terminal.raw and b"m\x07" not in terminal.raw


def test_resizing_keeps_the_game_and_a_small_window_takes_no_moves(home):
    with Terminal(*DURAK, "--open-hands", COLUMNS=80, LINES=24) as terminal:
        terminal.until("Ann, attack")
        terminal.resize(40, 18)
        terminal.until("It needs 44x20")
        terminal.press("enter")
        terminal.settle(0.3)
        terminal.resize(140, 45)
        terminal.until("(?s)Ann, attack.*▄{23}")
        assert not any(match.played for match in records(home))


@pytest.mark.parametrize(
    ("environ", "sent", "not_sent"),
    [
        ({}, rb"48;2;", rb"\[4[0-7]m"),
        ({"COLORTERM": None}, rb"48;5;23[;m]", rb"[34]8;2;"),
        ({"COLORTERM": None, "TERM": "linux"}, rb"[\[;]107m", rb"[34]8;[25];"),
        ({"NO_COLOR": "1"}, rb"\[0;1;7m", rb"\x1b\[([0-9]+;)*([34][0-8]|9[0-7]|10[0-7])[0-9;]*m"),
    ],
)
def test_each_depth_of_colour(environ, sent, not_sent):
    with after_one_move(**environ) as terminal:
        assert re.search(sent, terminal.raw) and not re.search(not_sent, terminal.raw)


@pytest.mark.parametrize("locale", ["C", None])
def test_ascii_by_locale_or_by_flag(locale):
    with after_one_move(*DURAK, *([] if locale else ["--ascii"]), LANG=locale or "C.UTF-8") as seen:
        seen.until(READY)
        seen.settle(0.4)
        seen.press("?")
        seen.until("More")
        assert seen.raw.isascii()


def test_nothing_unix_only_is_needed_and_the_picker_loads_little():
    # Without these modules, as on Windows, everything but the Unix driver must still import.
    code = """
import sys, asyncio, click, platformdirs, textual.app, pkgutil, importlib
unix = ["termios", "tty", "pty", "pwd", "grp", "resource", "asyncssh", "numpy"]
sys.modules.update(dict.fromkeys(unix))
for package in ("cli", "table", "ui"):
    package = importlib.import_module("cardtable." + package)
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        if module.name != "cardtable.ui.terminal.unix":
            importlib.import_module(module.name)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.skipif(not shutil.which("tmux") and not os.environ.get("CI"), reason="needs tmux")
def test_inside_tmux(tmp_path):
    tmux = ["tmux", "-u", "-S", "socket", "-f", os.devnull]
    try:
        with after_one_move(*tmux, "new-session", *DURAK, cwd=tmp_path) as terminal:
            terminal.until(READY)
            terminal.click("Show Bob's hand")
            terminal.until("Bob, ")
    finally:
        subprocess.run([*tmux, "kill-server"], cwd=tmp_path, capture_output=True)
