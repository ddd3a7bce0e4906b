"""Play from a wheel, and from an install by git URL: python -m tests.installs [wheel] [git]"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.terminal import Terminal

CHECKOUT = Path(__file__).parent.parent


def wheel(folder):
    build = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, CHECKOUT]
    subprocess.run(build, check=True)
    return next(Path(folder).glob("*.whl"))


def git(folder):
    return f"git+{CHECKOUT.as_uri()}"


def play(folder):
    """The experts need their weights, `?` a stylesheet and the manual, and a lesson its file."""
    command = [f"{folder}/venv/bin/cardtable", "gops", "Ann", "bot:expert", "--speed", "instant"]
    with Terminal(*command, cwd=folder, CARDTABLE_HOME=folder, PYTHONPATH=None) as terminal:
        terminal.until("choose your bid")
        terminal.press("?")
        terminal.until("Game of Pure Strategy")
        terminal.press("esc")
        for bid in range(1, 13):
            terminal.until(rf"Bid {bid} of 13(?s:.*)bid laid(?s:.*)choose your bid")
            terminal.press("enter")
        terminal.until("Rematch")
        assert b"A computer failed" not in terminal.raw
    with Terminal(
        command[0], "learn", "durak", cwd=folder, CARDTABLE_HOME=folder, PYTHONPATH=None
    ) as terminal:
        terminal.until("You attack")
    arena = [command[0], "arena", "durak", "expert", "random", "--games", "2"]
    subprocess.run(arena, check=True, cwd=folder, capture_output=True)


if __name__ == "__main__":
    for way in sys.argv[1:] or ("wheel", "git"):
        with TemporaryDirectory() as folder:
            source = {"wheel": wheel, "git": git}[way](folder)
            subprocess.run([sys.executable, "-m", "venv", f"{folder}/venv"], check=True)
            install = [f"{folder}/venv/bin/pip", "install", "-q", "--no-compile", source]
            subprocess.run(install, check=True)
            play(folder)
        print(f"Installed from {way} and played a game")
