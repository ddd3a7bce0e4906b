"""`cardtable arena`, as someone at a shell would use it."""

import json
import os
import re
import shlex
import sys

import pexpect
import pytest
from click.testing import CliRunner

from cardtable import manual
from cardtable.bots.arena import contest as arena
from cardtable.cli.commands import cardtable


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    """An empty directory for bots, and no more workers than a test needs."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(arena, "_cores", lambda: 1)
    yield tmp_path
    sys.modules.pop("mybot", None)


def run(words):
    return CliRunner().invoke(cardtable, ["arena", *shlex.split(words)], catch_exceptions=False)


def scores(words):
    return [player["score"] for player in json.loads(run(f"{words} --json").stdout)["players"]]


def test_the_table_gives_scores_intervals_and_times():
    result = run("durak normal easy --games 20 --seed kitchen --rules podkidnoy")
    title, _, _, normal, easy = result.stdout.splitlines()
    assert result.exit_code == 0
    assert title == "Durak, podkidnoy: 20 games, seed kitchen"
    assert re.fullmatch(r"normal +[\d.]+% +[\d.]+% to [\d.]+% +[\d.]+ ms +[\d.]+ ms", normal)
    assert easy.startswith("easy")


def test_json_reports_the_options_that_were_played():
    report = json.loads(run("memory expert --ranks 2 --again --games 9 --seed 1 --json").stdout)
    (player,) = report["players"]
    assert (report["games"], report["interrupted"]) == (9, False)
    assert report["options"]["again"] is True
    assert 4 <= player["interval"][0] <= player["score"] <= player["interval"][1] <= 7


def test_the_seed_decides_the_scores():
    first, again, other = (scores(f"duo easy easy random --games 60 --seed {n}") for n in (1, 1, 2))
    assert first == again != other


def test_the_manuals_own_bot_plays(here):
    page = manual.page("computers")
    (here / "mybot.py").write_text(re.search(r"```python\n(.*?)```", page, re.S)[1])
    mine, easy = scores(re.search(r"cardtable arena (.*mybot.*)", page)[1] + " --seed manual")
    assert mine > easy


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("durak exprt easy", "Did you mean expert?"),
        ("durak expert", "Durak is for 2 to 6 players, not 1"),
        ("durak", "Missing argument"),
        ("poker easy easy", "There is no game 'poker'"),
        ("duo easy easy --games 0", "--games"),
        ("duo easy easy --first 3", "first can't be '3'"),
        ("duo easy easy --rules simple", "There is no option '--rules'"),
        ("duo easy nowhere:bot", "There is no module nowhere"),
        ("duo easy json:nothing", "json has no function nothing"),
        ("duo easy mybot.py:bot", "write mybot:bot"),
        ("duo easy ../mybot:", "is not a module:function"),
        ("duo easy mybot:bot", "Importing mybot raised SyntaxError"),
    ],
)
def test_a_usage_error_is_a_short_message(here, words, message):
    (here / "mybot.py").write_text("def bot(:")
    result = run(words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("random.choice([])", r"mybot:bot raised IndexError: .* \(mybot.py, line 3\)"),
        ("return 'flip Z9'", "mybot:bot returned 'flip Z9', but the legal moves were flip A1"),
        ("pass", "mybot:bot returned 'None'"),
        ("os._exit(0)", "process ended in the middle of a game"),
    ],
)
def test_a_faulty_bot_is_told_what_it_did(here, body, message):
    (here / "mybot.py").write_text(f"import os\ndef bot(sight, random):\n    {body}\n")
    result = run("memory mybot:bot easy")
    assert (result.exit_code, result.stdout) == (1, "")
    assert re.search(message, result.stderr)


def test_a_bots_prints_stay_out_of_the_json(here, capfd):
    source = "print('hello')\ndef bot(sight, random):\n    print('hm')\n    return sight.moves[0]\n"
    (here / "mybot.py").write_text(source)
    assert sum(scores("duo mybot:bot easy --games 2")) == 1
    printed = capfd.readouterr()
    assert "hm" in printed.err and not printed.out


def test_ctrl_c_prints_the_result_so_far():
    words = ["-m", "cardtable", "arena", "duo", "easy", "random", "--games", "999999"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with pexpect.spawn(sys.executable, words, env=environment, encoding="utf-8") as shell:
        shell.expect(r" [1-9]\d*/999999")
        shell.sendintr()
        output = shell.read()
    assert shell.exitstatus == 130
    assert re.search(r"stopped after \d+ games of 999999", output)
    assert "95% interval" in output and "Traceback" not in output
