"""Every game, line by line."""

import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from cardtable import deal, load
from cardtable.cli.commands import cardtable
from cardtable.engine.catalogue import find, game_names
from cardtable.engine.speech import spoken
from cardtable.plain.dialogue import Dialogue
from cardtable.storage import files, writer
from cardtable.table.access import SeatAccess
from cardtable.table.table import Table
from tests.decks import attempts, play_at_random, stack, supplied
from tests.pilot import playing
from tests.twins import twins


def run(line, typed=""):
    return CliRunner().invoke(cardtable, line, input=typed, catch_exceptions=False)


def saved(home, folder="games"):
    (path,) = (home / folder).glob("*.txt")
    return load(path.read_bytes())


def heard(access, typed):
    said, lines = [], iter(typed)
    Dialogue(access, said.append).run(lambda: next(lines, None))
    return said


@pytest.mark.parametrize("game", game_names())
def test_a_whole_game_is_plain_words_and_counts_like_any_other(game, home):
    options = [f"--{name}={value}" for name, value in supplied(game, "SHORT", {}).items()]
    # Memory needs the numbers varied. Those that are too high are refused, and asked again.
    numbers = "".join(f"{1 + at * at % 11 % 7}\n1\n" for at in range(3000))
    result = run(
        [game, "Ann", "bot", "--plain", "--seed=ear", *options], "table\nhand\nrules\n" + numbers
    )
    assert result.exit_code == 0 and saved(home, "finished").outcome
    assert re.fullmatch(r"[A-Za-z0-9 .,:;!?'()\n-]+", result.output), result.output
    assert "- " not in result.output
    assert not re.search(r"\b([JQK]|(10|[2-9AJQK])[SHCD])\b", result.output)
    assert json.loads(run("stats --json").output)["people"][0]["name"] == "Ann"


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Bob took 10♥ A♠", "Bob took ten of hearts, ace of spades"),
        ("add another A, J or 10", "add another ace, jack or 10"),
        (
            "A card. A king goes on ♣ or red J/Q",
            "A card. A king goes on clubs or red jack or queen",
        ),
        ("Turn 2 · A1 is 40%", "Turn 2, A1 is 40 percent"),
    ],
)
def test_cards_are_spoken(written, said):
    assert spoken(written) == said


def test_a_name_is_never_taken_for_a_card():
    assert "K 10♥ and Robo" in run(["duo", "K 10♥", "bot", "--plain"]).output


@pytest.mark.parametrize("typed", ["1", "attack 7C", " ATTACK  7c\r", "7♣", "\ufeff1"])
def test_a_move_is_its_number_its_text_or_its_card(typed, home):
    result = run(["durak", "--plain", "--first=1", "--deck", stack("durak", "7C")], f"{typed}\n")
    assert result.exit_code == 0 and str(saved(home).played[0].move) == "attack 7C"


@pytest.mark.parametrize("typed", ["", "0", "99", "take", "attack 7", "fly", "\x1b[2J", "x" * 9999])
def test_anything_else_gets_one_line_and_the_question_again(typed, home):
    lines = run("durak --plain --first 1 --seed a", f"{typed}\n").output.splitlines()
    *_, prompt, moves, refusal, prompt_again, moves_again, _ = lines
    assert (prompt, moves) == (prompt_again, moves_again) and prompt.startswith("Attack Robo")
    assert refusal.isprintable() and len(refusal) < 130 and not saved(home).played


def test_hint_and_undo_work_and_mark_the_game(home):
    output = run("durak --plain --first 1 --seed a", "HINT\n1\nundo\nhelp\nquit\n1\n").output
    assert re.search(r"Hint: number \d, lead \w+ of \w+\.", output) and "Move taken back" in output
    assert saved(home).header.used == ("hints", "undo") and not saved(home).played


def test_memory_says_a_card_once_and_never_after_it_is_turned_back():
    deck = stack("memory", "AS 2H", ranks=2)
    line = ["memory", "Ann", "--plain", "--ranks=2", "--deck", deck]
    first = run(line, "a1\nflip A2\ntable\nhand\nhint\nb1\nundo\n").output
    later = first.partition("Ann missed.")[2] + run("resume --plain", "table\n").output
    assert "A1: ace of spades" in first and "A2: two of hearts" in first
    assert "pairs left" in later and "ace of spades" not in later and "two of hearts" not in later


def test_two_people_need_open_hands_unless_nothing_is_hidden(home):
    result = run("duo Ann Bob --plain")
    assert result.exit_code == 2 and "--open-hands" in result.output and not home.exists()
    assert "Bob, " in run("duo Ann Bob --plain --open-hands --seed a", "1\n1\n").output
    assert run("resume --plain").exit_code == 2
    assert (
        " wins." in run(["war", "Ann", "Bob", "--plain", "--battles=1", "--seed=1"], "1\n").output
    )


async def test_a_game_goes_on_in_the_other_mode(home):
    match = deal("gops", seats=["Ann", "bot"], seed=1, cards=3)
    async with playing(match) as player:
        await player.press("enter")
        await player.until("Bid 2 of 3")
    code = (
        "import sys, atexit; from cardtable.cli import main; sys.argv[1:] = ['resume', '--plain'];"
        "atexit.register(lambda: print('textual' in sys.modules)); main()"
    )
    output = subprocess.check_output([sys.executable, "-c", code], input=b"\xff\n1\n").decode()
    assert "Bid 2 of 3" in output and "Your rating is" in output and output.endswith("False\n")
    assert saved(home, "finished").played[:2] == match.played[:2]


@pytest.mark.parametrize("seats", [["Ann", "bot"], ["Ann", "Bob"]])
def test_open_hands_are_marked_on_disk_before_a_card_is_shown(seats, home, monkeypatch):
    match = play_at_random(deal("duo", seats=seats, seed=1), 1, 2)
    files.replace(home / "games/a.txt", match.to_text().encode())
    marks = []
    monkeypatch.setattr("cardtable.cli.sitting.need_terminal", lambda: None)
    monkeypatch.setattr(
        "cardtable.cli.sitting.launch", lambda *_: marks.append(saved(home).header.used)
    )
    run("resume --open-hands")
    assert marks == [("hints",) if "bot" in seats else ("open-hands",)]


def test_hands_stay_hidden_if_the_mark_cannot_be_saved(home):
    files.replace(home / "games", b"not a folder")
    result = run("duo --plain --open-hands --seed a")
    assert result.exit_code == 1 and "hands stay hidden" in result.output
    assert "Your hand" not in result.output
    (home / "games").unlink()
    assert not writer.finish()


@pytest.mark.parametrize(("flags", "typed"), [("--open-hands", ""), ("", "1\n")])
def test_a_seed_that_was_looked_at_is_not_rated_afterwards(flags, typed, home):
    run(f"duo --plain --seed a {flags}", typed)
    run("duo --plain --seed a", "1\n" * 99)
    assert saved(home, "finished").header.used == ("same-deal",)


def twin_transcripts(game):
    """What one seat hears, whatever it asks, in deals that it can't tell apart."""
    for moves in range(12):
        pair = twins(game, find(game).usual_size(), {}, moves, moves, 0)
        if 0 in pair[0].waiting:
            wrong = [m for m in attempts(pair[0], 1, 8) if m not in map(str, pair[0].moves(0))]
            typed = ["table", "hand", "help", *[move for move in wrong if move.count(" ") < 2]]
            yield [heard(SeatAccess(Table(match), [0]), typed) + retold(match) for match in pair]


def retold(match):
    words = match.game.words(match.sight(0), "ABCD"[: match.game.players])
    return [words.announce(at) for at in range(len(words.sight.events))]


@pytest.mark.parametrize("game", game_names())
def test_twins_sound_the_same(game):
    pairs = list(twin_transcripts(game))
    assert pairs and all(one == other for one, other in pairs)


def test_a_hand_told_to_the_wrong_seat_is_caught(monkeypatch):
    def leaky(self, step, seat):
        match = self._table.match
        return match.sight_at(step, seat)._replace(view=match.sight_at(step, 1).view)

    monkeypatch.setattr(SeatAccess, "sight", leaky)
    assert any(one != other for one, other in twin_transcripts("duo"))
