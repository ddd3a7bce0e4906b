"""Play and serve the page from an install: python -m tests.installs [wheel] [git] [lowest]

`lowest` is the wheel with the lowest allowed version of every dependency. PYTHON=PATH installs
into another Python than this one.
"""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

from tests.terminal import Terminal

CHECKOUT = Path(__file__).parent.parent


def wheel(folder):
    build = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, CHECKOUT]
    subprocess.run(build, check=True)
    return [next(Path(folder).glob("*.whl"))]


def git(folder):
    return [f"git+{CHECKOUT.as_uri()}"]


def lowest(folder):
    needs = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]
    return [*wheel(folder), *[need.partition(",")[0].replace(">=", "==") for need in needs]]


def play(folder):
    """The experts need their weights, `?` a stylesheet and the manual, and a lesson its file."""
    away = {**os.environ, "CARDTABLE_HOME": folder}
    command = [f"{folder}/venv/bin/cardtable", "gops", "Ann", "bot:expert", "--speed", "instant"]
    with Terminal(*command, cwd=folder, CARDTABLE_HOME=folder, PYTHONPATH=None) as terminal:
        terminal.until("choose your bid")
        terminal.press("?")
        terminal.until("Game of Pure Strategy")
        terminal.press("esc")
        for bid in range(1, 13):
            terminal.until(rf"Bid {bid} of 13(?s:.*)choose your bid")
            terminal.press("enter")
        terminal.until("Rematch")
        assert b"A computer failed" not in terminal.raw
    with Terminal(
        command[0], "learn", "durak", cwd=folder, CARDTABLE_HOME=folder, PYTHONPATH=None
    ) as terminal:
        terminal.until("You attack")
    plain = [command[0], "duo", "--plain"]
    assert b"Your rating is" in subprocess.check_output(
        plain, input=b"1\n" * 99, cwd=folder, env=away
    )
    arena = [command[0], "arena", "durak", "expert", "random", "--games", "2"]
    subprocess.run(arena, check=True, cwd=folder, capture_output=True)


def serve_the_page(folder):
    serve = [f"{folder}/venv/bin/cardtable", "serve", "--invite", "--web", "--port", "0"]
    with Terminal(
        *serve, "--web-port", "0", size=(200, 80), CARDTABLE_HOME=folder, PYTHONPATH=None
    ) as terminal:
        site = terminal.until(r"http://[\w.]+:\d+/")[0]
        fetch = build_opener(ProxyHandler({})).open
        files = re.findall(r'(?:src|href)="([\w./]+)"', fetch(site).read().decode())
        assert files and all(fetch(site + file.lstrip("./")).read() for file in files)


if __name__ == "__main__":
    for way in sys.argv[1:] or ("wheel", "git", "lowest"):
        with TemporaryDirectory() as folder:
            source = {"wheel": wheel, "git": git, "lowest": lowest}[way](folder)
            python = os.environ.get("PYTHON", sys.executable)
            subprocess.run([python, "-m", "venv", f"{folder}/venv"], check=True)
            install = [f"{folder}/venv/bin/pip", "install", "-q", "--no-compile", *source]
            subprocess.run(install, check=True)
            play(folder)
            serve_the_page(folder)
        print(f"Installed from {way}, played a game and served the page")
