"""What every level promises, in Durak, Duo and Memory."""

import pickle
from random import Random

import pytest

from cardtable import bot
from cardtable.bots import hint
from tests.bots.playing import measure, turns

TABLES = [
    ("durak", 2, {}),
    ("durak", 2, {"rules": "perevodnoy"}),
    ("durak", 3, {"rules": "podkidnoy"}),
    ("durak", 6, {"rules": "perevodnoy", "first": 4}),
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
        for level in ("easy", "normal"):
            move = bot(game, level)(sight, Random(1))
            assert move in sight.moves
            assert move == bot(game, level)(pickle.loads(pickle.dumps(sight)), Random(1))
        move, why = hint(game, sight, Random(1))
        assert move in sight.moves
        assert move == bot(game, "expert")(sight, Random(1))
        assert 0 < len(why) <= 60 and not why.endswith(".")


@pytest.mark.parametrize(
    ("game", "levels", "games", "at_least"),
    [
        ("durak", "easy random", 60, 0.8),
        ("durak", "normal easy", 120, 0.65),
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
def test_the_stronger_level_wins(game, levels, games, at_least):
    assert measure(game, levels.split(), games).score >= at_least
