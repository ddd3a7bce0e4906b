"""What every level promises, in Durak, Duo and Memory."""

import pickle
import subprocess
import sys
from itertools import islice
from random import Random

import pytest

from cardtable import bot
from cardtable.bots import hint, levels, rating
from cardtable.engine.seats import LADDER
from tests.bots.playing import measure, turns

TABLES = [
    ("durak", 2, {}),
    ("durak", 2, {"rules": "perevodnoy"}),
    ("durak", 3, {"rules": "podkidnoy"}),
    ("durak", 6, {"rules": "perevodnoy", "first": 4, "neighbours": True}),
    ("durak", 4, {"rules": "podkidnoy", "teams": True, "together": True, "pack": 24}),
    ("durak", 2, {"rules": "perevodnoy", "together": True, "pack": 52, "first_five": True}),
    ("duo", 2, {}),
    ("duo", 4, {"faces": "suit"}),
    ("memory", 1, {"ranks": 2}),
    ("memory", 2, {"again": True}),
    ("memory", 4, {"match": "rank", "ranks": 6}),
]


@pytest.fixture(autouse=True)
def fewer_deals(monkeypatch):
    """The experts are weaker so, and far quicker."""
    monkeypatch.setattr("cardtable.games.durak.bots.race.NODES", 6_000)
    monkeypatch.setattr("cardtable.games.duo.bots.search.DEALS", 200)


@pytest.mark.parametrize(("game", "players", "options"), TABLES)
def test_moves_are_legal_and_repeatable_and_the_hint_is_the_experts(game, players, options):
    sights = [sight for _, sight in turns(game, players, "levels", "easy", **options)]
    choices = [sight for sight in sights if len(sight.moves) > 1]
    for sight in choices[:: 1 + len(choices) // 8]:
        for level in levels(game)[:-1]:
            move = bot(game, level)(sight, Random(1))
            assert move in sight.moves
            assert move == bot(game, level)(pickle.loads(pickle.dumps(sight)), Random(1))
        move, why = hint(game, sight, Random(1))
        assert move in sight.moves
        assert move == bot(game, "expert")(sight, Random(1))
        assert 0 < len(why) <= 60 and not why.endswith(".")


@pytest.mark.parametrize(
    ("game", "seated", "games", "at_least"),
    [
        ("durak", "easy random", 60, 0.8),
        ("durak", "normal easy", 120, 0.65),
        ("durak", "3 easy", 120, 0.6),
        ("durak", "6 normal", 60, 0.6),
        ("gops", "3 easy", 120, 0.6),
        ("memory", "3 easy", 6, 0.8),
        ("memory", "6 normal", 6, 0.8),
        ("durak", "expert normal", 16, 0.7),
        ("durak", "expert normal normal", 12, 0.45),
        ("duo", "easy random", 800, 0.52),
        ("duo", "normal random", 800, 0.56),
        ("duo", "expert random", 40, 0.55),
        ("memory", "easy random", 6, 0.8),
        ("memory", "normal easy", 10, 0.8),
        ("memory", "expert normal", 10, 0.8),
    ],
)
def test_the_stronger_level_wins(game, seated, games, at_least):
    assert measure(game, seated.split(), games).score >= at_least


@pytest.mark.parametrize("game", ["durak", "gops", "memory", "duo"])
def test_the_ratings_rise_with_the_levels_on_offer(game):
    assert levels(game) == (("easy", "normal", "expert") if game == "duo" else LADDER)
    ratings = [rating(game, level) for level in ("random", *levels(game))]
    assert ratings == sorted(set(ratings)) and rating(game, "4") == 1200


@pytest.mark.parametrize(("number", "name"), [("2", "easy"), ("6", "normal"), ("7", "expert")])
def test_a_level_that_is_not_on_offer_plays_as_the_nearest(number, name):
    assert rating("duo", number) == rating("duo", name)
    for _, sight in islice(turns("duo", 2, "nearest"), 12):
        assert bot("duo", number)(sight, Random(1)) == bot("duo", name)(sight, Random(1))


def test_levels_and_ratings_are_known_without_importing_a_bot():
    code = (
        "import sys; from cardtable.bots import levels, rating;"
        "[rating(game, level) for game in ('durak', 'gops') for level in levels(game)];"
        "print([name for name in sys.modules if name == 'numpy' or '.bots.' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
