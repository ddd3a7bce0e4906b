"""A game is its folder: a copy of one is another game, and the rest work without it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import cardtable
from cardtable import deal
from cardtable.storage import files
from tests.decks import play_at_random
from tests.terminal import Terminal

PACKAGE = Path(cardtable.__file__).parent


def test_with_duo_copied_and_durak_deleted(home, tmp_path, monkeypatch):
    games = shutil.copytree(PACKAGE, tmp_path / "site/cardtable") / "games"
    shutil.rmtree(games / "durak")
    entry = shutil.copytree(games / "duo", games / "trio") / "__init__.py"
    entry.write_text(entry.read_text().replace('title="Duo"', 'title="Trio"'))
    shutil.rmtree(games / "duo")  # So that the copy can't lean on the original.
    monkeypatch.chdir(tmp_path / "site")
    monkeypatch.setenv("PYTHONPATH", os.getcwd())
    saves = {
        home / "games/a.txt": play_at_random(deal("durak", seed=1), 1, 3).to_text(),
        home / "finished/b.txt": play_at_random(deal("durak", seed=1), 1).to_text(),
    }
    for path, text in saves.items():
        files.replace(path, text.encode())

    def run(line, typed=""):
        words = [sys.executable, "-m", "cardtable", *line.split()]
        result = subprocess.run(words, input=typed, capture_output=True, text=True)
        assert "Traceback" not in result.stderr
        return result.stdout + result.stderr

    assert "a.txt: line 2: There is no game 'durak'" in run("resume --plain")
    played = run("trio Ann bot:easy --plain --seed a", "hint\n" + "1\n" * 60)
    assert played.startswith("Trio: Ann and Robo") and "Hint: " in played and "1st" in played
    stats = run("stats")
    assert "Trio" in stats and "b.txt: line 2: There is no game 'durak'" in stats
    assert "None of the games has puzzles" in run("puzzle")
    with Terminal(sys.executable, "-m", "cardtable", "learn", "trio") as terminal:
        terminal.until("Learn Trio")
        terminal.press("esc")
        terminal.until("Standings")
        assert "Durak" not in terminal.text and "uzzle" not in terminal.text
    assert {path: path.read_text() for path in saves} == saves
