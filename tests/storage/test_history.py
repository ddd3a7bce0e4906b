"""The history, the evening's score and Share."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from cardtable import deal
from cardtable.cli import sitting
from cardtable.cli.commands import cardtable
from cardtable.engine.catalogue import find
from cardtable.engine.seats import Seat, read_seat
from cardtable.storage import files, history, share
from cardtable.storage.history import History, tonight
from cardtable.storage.home import Home
from cardtable.storage.saves import Save
from cardtable.storage.setup import Setup, recall
from tests.decks import play_at_random, stack


def run(*words):
    return CliRunner().invoke(cardtable, words, catch_exceptions=False).stdout


def seated(text):
    return tuple(map(read_seat, text.split()))


def filed(home, name, seats="Ann Bob", places="1 2", game="duo", more=""):
    lines = "".join(f"seat {seat}\n" for seat in seats.split())
    text = f"cardtable 1\ngame {game}\n{lines}seed 1\n{more}places {places}\n"
    (home / "finished").mkdir(parents=True, exist_ok=True)
    (home / f"finished/{name}.txt").write_text(text)


def test_a_home_made_by_the_first_release_opens_whole(home):
    """Never edit or remake home-1, which commit 2871627 wrote."""
    shutil.copytree(Path(__file__).with_name("home-1"), home)
    store = Home(home)
    chosen = [store.settings.choice(key) for key in ("theme", "deck", "speed", "symbols", "sort")]
    assert chosen == ["claret", "four-colour", "fast", "unicode", "suit"]
    assert [recall(store.settings, find(name), "You") for name in ("durak", "memory")] == [
        Setup(
            "durak",
            seated("Ann Аня bot:expert"),
            {"rules": "perevodnoy"},
            False,
            True,
            level="expert",
        ),
        Setup("memory", seated("Ann bot:easy"), {"ranks": 3}, True, level="easy"),
    ]
    saves = [store.saves.resume(saved.path)[0] for saved in store.saves.unfinished()]
    assert sorted(len(match.played) for match in saves) == [5, 12]
    past = json.loads(run("history", "--json"))
    assert [each["game"] for each in past["games"]] == ["memory", "duo", "gops", "durak", "durak"]
    assert past["games"][2]["command"] == "cardtable gops Ann Аня --cards 5 --seed 'kept gops'"
    assert all(run("replay", "--print", each["file"]) for each in past["games"])
    assert "Ann, Аня and 2 easy computers" in run("history") and not past["damaged"]
    people = json.loads(run("stats", "--json"))["people"]
    assert [(p["name"], p["game"], p["aided"], p["games"], p["won"]) for p in people] == [
        ("Ann", "durak", False, 2, 1),
        ("Ann", "gops", False, 1, 1),
        ("Ann", "memory", False, 1, 1),
        ("Ann", "duo", True, 1, 0),
        ("Аня", "durak", False, 2, 0),
        ("Аня", "gops", False, 1, 0),
    ]


def test_a_home_made_by_the_second_release_opens_whole_and_prints_what_it_did(home, monkeypatch):
    """Never edit or remake home-2 or its two listings, which commit 18e117c wrote."""
    kept = Path(__file__).with_name("home-2")
    monkeypatch.chdir(shutil.copytree(kept, home))
    monkeypatch.setenv("CARDTABLE_HOME", ".")
    for command in ("stats", "history"):
        now = json.loads(run(command, "--json"))
        for part, rows in json.loads(kept.with_name(f"home-2-{command}.json").read_text()).items():
            for old, new in zip(rows, now[part], strict=True):
                new.get("options", {}).pop("neighbours", None)
                assert {field: new[field] for field in old} == old
    store = Home(home)
    assert store.settings.choice("theme") == "terminal" and not store.settings.damage
    setup = recall(store.settings, find("durak"), "You")
    assert setup.seats == seated("Ann Аня bot:easy bot:easy") and setup.quick_passes
    assert setup.options == {"rules": "podkidnoy", "teams": True}
    (saved,) = store.saves.unfinished()
    assert store.saves.resume(saved.path)[0].to_text() == saved.path.read_text("utf-8")


def test_the_history_is_newest_first_and_opens_only_what_is_looked_at(home, monkeypatch):
    for day in range(10, 30):
        filed(home, f"202601{day}-120000-duo")
    filed(home, "sent", more="began 2026-01-28T13:00:00Z\n")
    files.replace(home / "finished/20260101-120000-bad.txt", b"hello")
    opened, reading = [], history.Reading
    monkeypatch.setattr(history, "Reading", lambda *args: opened.append(1) or reading(*args))
    past = History(Home(home).saves)
    assert [Path(past[at].file).name[:8] for at in range(3)] == ["20260129", "sent.txt", "20260128"]
    assert len(opened) == 3 and len(past) == 22
    assert len(list(past.games())) == 21 and "bad.txt: line 1" in past.damage()[0]


async def test_an_evening_is_these_peoples_games_since_their_last_break(home):
    filed(home, "20260101-090000-a")
    filed(home, "20260101-140000-b", "Cy Di")
    filed(home, "20260101-190000-c", "bob ann", "2 1", "gops")
    filed(home, "20260101-220000-d", "Ann Bob Cy", "1 2 3")
    filed(home, "20260101-230000-e", "Ann Bob bot", "2 1 3")
    filed(home, "20260102-020000-f")
    saves = Home(home).saves
    past = History(saves)
    score = past.evening(seated("Bob Ann"), past[0].when + 60)
    assert (score.score(), score.played()) == (["Ann 2", "Bob 1", "Computer 0"], "GOPS 1, Duo 2")
    Save(saves)(play_at_random(deal("duo", seats=["Ann", "Bob"], seed=1), 1))
    assert (await tonight(saves, seated("Ann Bob"))).played() == "Duo 1"


@pytest.mark.parametrize(
    ("name", "seed"),
    [
        ("Ann Lee", "p1"),
        ("$(echo x);`y`!#*", 'it\'s \\ "$HOME" ~'),
        ("--psych=on", "--psych=on"),
        ("on", ""),
        ("=山田", "a\nb\x1b[2J\udcff'1"),
    ],
)
def test_share_is_one_command_that_deals_the_same_game(name, seed, monkeypatch):
    match = deal("gops", seats=[Seat(name), "off", "bot:easy"], seed=seed, psych=True, cards=7)
    line = share.command(match.header, powershell=False)
    shell = "cardtable() { printf '%s\\0' \"$@\"; }; " + line
    words = subprocess.run(["bash", "-c", shell], capture_output=True, check=True).stdout
    dealt = []

    class App:
        def seat(self, match, save, **table):
            dealt.append(match.header._replace(began=""))

    monkeypatch.setattr(sitting, "launch", lambda opening, home, **look: opening(App()))
    run(*words.decode(errors="surrogateescape").split("\0")[:-1])
    assert line.isprintable() and dealt == [match.header._replace(began="")]


def test_share_keeps_a_stacked_deck_and_a_person_called_bot():
    header = deal("gops", seats=[Seat("bot"), "O'Neil"], cards=2, deck="2D AD", seed="@").header
    assert share.command(header, powershell=True) == (
        "cardtable gops 'Player 1' 'O''Neil' --cards 2 --deck '2D,AD' --seed '@'"
    )
    with pytest.raises(ValueError, match="Send its record"):
        share.command(header._replace(seed="\0"))


@pytest.mark.parametrize("seed", ['say "hi"', "a folder\\", "--%"])
def test_share_refuses_a_seed_that_an_old_powershell_would_change(seed):
    header = deal("war", seats=['Ann "A" Lee', "Bob"], seed=seed).header
    with pytest.raises(ValueError, match="Send its record"):
        share.command(header, powershell=True)
    assert share.command(header._replace(seed="007"), powershell=True) == (
        "cardtable war 'Player 1' Bob --seed '007'"
    )


@pytest.mark.parametrize(
    "seed", ["x" * 43, "it's a long seed, $with `much` in it " * 4, "a\nb" * 30]
)
def test_a_word_wider_than_the_window_is_whole_when_its_rows_are_pasted(seed):
    header = deal("war", seats=["Ann Lee", "bot"], seed=seed, deck=stack("war", "AS")).header

    def received(command):
        shell = "cardtable() { printf '%s\\0' \"$@\"; }; " + command
        return subprocess.run(["bash", "-c", shell], capture_output=True, check=True).stdout

    rows = share.rows(header, 44, powershell=False)
    assert received("\n".join(rows)) == received(share.command(header, powershell=False))
    assert max(map(len, rows)) == 44 and len(rows) > 4
    assert share.rows(header, 1, powershell=False) == share.rows(header, 20, powershell=False)


def test_a_deal_played_again_counts_as_aided(home, monkeypatch):
    match = play_at_random(deal("duo", seats=["Ann", "bot"], seed="p1"), 1)
    files.replace(home / "finished/a.txt", match.to_text().encode())
    again = [share.same_deal(History(Home(home).saves)[0].header)]

    class App:
        def seat(self, match, save, **table):
            again.append(match)

    monkeypatch.setattr(sitting, "launch", lambda opening, home, **look: opening(App()))
    for seed in ("p1", "p2"):
        run("duo", "--seed", seed)
    assert [each.header.used for each in again] == [("same-deal",), ("same-deal",), ()]
    assert again[0].sight(0) == match.sight_at(0, 0)
