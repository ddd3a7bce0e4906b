"""The command line, short of opening the app."""

import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from cardtable import deal
from cardtable.cli import sitting
from cardtable.cli.commands import cardtable
from cardtable.engine.catalogue import find, game_names
from cardtable.engine.result import headline, result_of
from tests.decks import play_at_random, supplied
from tests.terminal import CARDTABLE


def run(line):
    return CliRunner().invoke(cardtable, line, prog_name="cardtable", catch_exceptions=False)


@pytest.fixture
def opened(monkeypatch):
    """What would have been opened."""
    seen = {}

    class App:
        def seat(self, match, save, **table):
            seen.update(table, header=match.header)

    monkeypatch.setattr(
        sitting, "launch", lambda opening, home, **look: (opening(App()), seen.update(look))
    )
    monkeypatch.setattr(sitting, "need_terminal", lambda: None)
    return seen


@pytest.mark.parametrize(
    ("line", "seats"),
    [
        ("durak", "You bot:normal"),
        ("DURAK Ann", "Ann bot:normal"),
        ("memory Ann", "Ann"),
        ("durak bot:6 bot:8", "bot:6 bot:expert"),
        ("durak Ann Bob --rules podkidnoy --teams", "Ann Bob bot:normal bot:normal"),
        ("gops Ann Bob BOT:Expert bot", "Ann Bob bot:expert bot:normal"),
    ],
)
def test_seats(line, seats, opened):
    assert run(line).exit_code == 0
    assert " ".join(map(str, opened["header"].seats)) == seats


def test_flags_reach_the_game_in_any_letter_case(opened):
    line = "gops --ties BYE-BYE --aces-high --psych ON --swops=off Ann --cards 2 --deck '2♦, ad'"
    assert run(line + " --seed 'a b' --open-hands --speed FAST --ascii").exit_code == 0
    header = opened.pop("header")
    assert (
        header.options == deal("gops", ties="bye-bye", aces_high=1, psych=1, cards=2).header.options
    )
    assert (header.seed, str(header.deck), len(header.seats)) == ("a b", "(2D, AD)", 2)
    table = {"open_hands": True, "hints": None, "quick_passes": False}
    assert opened == {**table, "speed": "fast", "symbols": "ascii"}
    assert run("durak Ann Bob --quick-passes").exit_code == 0 and opened["quick_passes"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("durka", "Did you mean durak?"),
        ("rules gosp", "Did you mean gops?"),
        ("gops A B C --swops", "SWOPS is for 2 players only"),
        ("gops --rounds 3 --target 100", "rounds and target don't go together"),
        ("duo --first 3", "choose 1 or 2"),
        ("gops 1 2 3 4 5 6 7 8", "2 to 7 players, not 8"),
        ("durak --rules russian", "simple, podkidnoy or perevodnoy"),
        ("durak --psych", "--rules, --first"),
        ("memory --again=maybe", "on or off"),
        ("war bot:genius", "easy, normal, expert or 1 to 8"),
        ("gops --cards 3 --deck 'AD AD 2D'", "repeated: AD; missing: 3D"),
        ("gops --deck 11X", "'11X' is not a card"),
        (f"war {'x' * 41}", "over 40 characters"),
        ("--plain", "cardtable GAME --plain"),
        ("resume", "no unfinished game"),
        ("replay nowhere.txt", "nowhere.txt: no such file"),
        ("--speed fast war", "after the command's name"),
    ],
)
def test_a_mistake_is_a_short_message_with_status_2(line, reason):
    result = run(line)
    assert result.exit_code == 2 and reason in result.output


@pytest.mark.parametrize("game", game_names())
def test_help_lists_the_options_and_rules_prints_the_page(game):
    assert all(f"--{option.name}" in run(f"{game} --help").output for option in find(game).declared)
    assert run(f"rules {game}").output.startswith(f"# {find(game).title}")


def test_replay_and_stats_print(home):
    assert "No finished games" in run("stats").output
    match = play_at_random(deal("duo", seats=["Ann", "山田"], seed="told"), 1)
    (home / "finished").mkdir(parents=True)
    (home / "finished/a.txt").write_text(match.to_text(), "utf-8")
    printed = run(["replay", str(home / "finished/a.txt"), "--print"]).output
    assert f"1. Ann: {match.played[0].move}" in printed and match.outcome.reason in printed
    assert run("replay --print").output == printed
    assert "山田    Duo" in run("stats").output


@pytest.mark.parametrize("command", [[], ["war"]])
def test_no_terminal_is_one_line(command):
    result = subprocess.run([*CARDTABLE, *command], input="", capture_output=True, text=True)
    assert result.returncode == 2 and "ssh -t" in result.stderr and result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("code", "loaded"),
    [
        ("from cardtable.cli.commands import cardtable as c; c(['-h'], standalone_mode=False)", ""),
        ("import cardtable.cli.launch, cardtable.ui.local", "textual"),
    ],
)
def test_heavy_libraries_load_only_when_needed(code, loaded):
    code += "\nimport sys; print('loaded:', *HEAVY & set(sys.modules))"
    code = "HEAVY = {'textual', 'numpy', 'asyncssh', 'openskill', 'websockets', 'sqlite3'}\n" + code
    result = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert result.stdout.rpartition("loaded:")[2].strip() == loaded


@pytest.mark.parametrize("game", game_names())
def test_every_game_is_dealt_replayed_reviewed_listed_and_counted(game, opened, home):
    assert run(f"{game} Ann Bob").exit_code == 0
    assert len(opened["header"].seats) == find(game).usual_size()

    names = ["Ann", "Bob", "Cy", "Dee"][: find(game).usual_size()]
    match = play_at_random(deal(game, seats=names, seed=1, **supplied(game, "SHORT", {})), 1)
    (home / "finished").mkdir(parents=True, exist_ok=True)
    (home / "finished/a.txt").write_text(match.to_text(), "utf-8")
    for command in ("replay --print", "review --print", "history"):
        assert headline(match.outcome, names) in run(command).output
    results = {name: result_of(match.outcome, seat) for seat, name in enumerate(names)}
    stats = json.loads(run("stats --json").output)
    assert all(row[results[row["name"]].finish] == 1 for row in stats["people"])
    assert {frozenset((pair["one"], pair["other"])) for pair in stats["rivals"]} == {
        frozenset((name, names[rival])) for name in names for rival in results[name].rivals
    }


@pytest.mark.parametrize(
    "command", ["stats --json", "rules durak", "--help", "war bot bot --plain"]
)
def test_output_that_cannot_be_written_is_one_line_and_a_closed_pipe_is_silence(command):
    def run_into(output):
        words = [*CARDTABLE, *command.split()]
        return subprocess.run(words, stdout=output, stderr=subprocess.PIPE, text=True)

    with open("/dev/full", "w") as full:
        result = run_into(full)
    assert result.returncode == 1
    assert result.stderr == "Error: The output can't be written: no space left on device.\n"
    reading, writing = os.pipe()
    os.close(reading)
    assert run_into(writing).stderr == ""
    os.close(writing)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("du", "durak duo"),
        ("st", "stats"),
        ("durak --ru", "--rules"),
        ("durak --rules p", "podkidnoy perevodnoy"),
        ("durak Ann bot:e", "bot:easy bot:expert"),
        ("durak Ann bot : e", "easy expert"),
        ("rules go", "gops"),
        ("learn m", "memory"),
        ("nonsense --r", ""),
    ],
)
def test_the_shell_completes_commands_games_levels_and_options(typed, offered):
    asking = {
        "_CARDTABLE_COMPLETE": "bash_complete",
        "COMP_WORDS": f"cardtable {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    result = CliRunner().invoke(cardtable, [], prog_name="cardtable", env=asking)
    words = [line.removeprefix("plain,") for line in result.output.split()]
    assert result.exit_code == 0 and [word for word in words if word != "status"] == offered.split()


def test_the_bare_command_gives_the_shell_its_script_and_not_the_picker():
    asking = {**os.environ, "_CARDTABLE_COMPLETE": "zsh_source"}
    assert b"compdef cardtable" in subprocess.check_output(CARDTABLE, env=asking)
