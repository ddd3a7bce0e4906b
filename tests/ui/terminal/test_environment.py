"""What the locale says, and what a pipe gets."""

import io
import os
import subprocess
import sys

import pytest

from cardtable.cli.output import pipes_in_utf8, say
from cardtable.ui.terminal.capabilities import TRUE_COLOUR, detect

LOCALES = {
    "": True, "LANG=xx_XX.UTF-8": True, "LC_ALL=xx_XX.utf8": True, "LANG=xx_XX": True,
    "LANG=C LC_CTYPE=C.UTF-8": True, "LANG=C.UTF-8 PYTHONUTF8=1": True,
    "LANG=C": False, "LC_ALL=POSIX LANG=C.UTF-8": False, "LC_CTYPE=C LANG=C.UTF-8": False,
    "LANG=ru_RU.KOI8-R": False, "LANG=C PYTHONUTF8=1": False,
    "TMUX=1": False, "TMUX=1 LANG=en_US": False, "TMUX=1 LANG=C.UTF-8": True, "STY=1": False,
}  # fmt: skip


@pytest.mark.parametrize("names", LOCALES)
def test_ascii_only_where_the_locale_asks_for_it(names):
    environ = dict(name.split("=") for name in names.split())
    assert detect(environ).unicode == LOCALES[names]
    if sys.platform == "linux":
        # In a new process, since Python meddles with the locale as it starts.
        source = sys.modules[detect.__module__].__file__
        code = f"exec(open({source!r}).read()); import os; print(detect(os.environ, local=True)[1])"
        said = subprocess.check_output([sys.executable, "-S", "-c", code], env=environ)
        assert said.decode() == f"{LOCALES[names]}{os.linesep}"


@pytest.mark.parametrize(
    ("names", "colours"),
    [
        ("TERM=xterm", 256),
        ("TERM=linux", 16),
        ("TERM=screen.xterm-256color COLORTERM=truecolor", 256),
        ("TERM=xterm-256color COLORTERM=truecolor STY=1", 256),
        ("TERM=screen-256color COLORTERM=truecolor TMUX=1", TRUE_COLOUR),
    ],
)
def test_true_colour_is_not_sent_through_gnu_screen(names, colours):
    assert detect(dict(name.split("=") for name in names.split())).colours == colours


@pytest.mark.parametrize(("asked", "got"), [("", "Аня ♠"), ("cp1252", r"\u0410\u043d\u044f S")])
def test_a_pipe_on_windows_loses_no_name(monkeypatch, asked, got):
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252")
    with monkeypatch.context() as windows:
        windows.setenv("PYTHONIOENCODING", asked)
        windows.setattr(sys, "platform", "win32")
        windows.setattr(sys, "stdout", pipe)
        windows.setattr(sys, "stderr", None)
        pipes_in_utf8()
        say("Аня ♠")
    assert pipe.buffer.getvalue().decode().strip() == got
