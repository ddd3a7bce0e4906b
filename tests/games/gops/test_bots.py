"""How the GOPS bots play, and what their hints say."""

import os
import subprocess
import sys
from importlib.resources import files
from itertools import product
from random import Random
from statistics import mean

import pytest

from cardtable import bot, deal
from cardtable.bots import hint
from cardtable.games.gops import bots as gops
from cardtable.games.gops.bidding import judge
from cardtable.games.gops.bots import crowd, duel
from cardtable.games.gops.bots.certain import winning_bids
from cardtable.games.gops.bots.situation import Situation, bids, rank_of, situation
from tests.bench.gops_response import best_response, expert_mix, random_mix
from tests.bench.gops_tables import player, scores
from tests.decks import play

LEVELS = ("easy", "normal", "expert")


def after(bids, **options):
    """A match of two after these pairs of bids, such as 'A2 23'."""
    match = deal("gops", players=2, seed="stacked", **options)
    for mine, theirs in bids.split():
        match.play(0, f"bid {mine}S")
        match.play(1, f"bid {theirs}C")
    return match


def run(code, **environment):
    command, environment = [sys.executable, "-c", code], os.environ | environment
    return subprocess.run(command, env=environment, capture_output=True, check=True).stdout


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {"psych": True, "aces_high": True, "swops": True}),
        (2, {"bid_gops": True, "ties": "rebid", "cards": 7}),
        (2, {"rounds": 3, "cards": 3, "ties": "bye-bye"}),
        (2, {"target": 12, "cards": 4, "aces_high": True}),
        (3, {"target": 5, "cards": 2, "ties": "add"}),
        (7, {"cards": 5, "bid_gops": True, "aces_high": True}),
    ],
)
def test_every_level_plays_the_variants_and_hints_are_short(players, options):
    match, random = deal("gops", players=players, seed="variants", **options), Random(1)
    while match.waiting:
        seat = match.waiting[0]
        sight = match.sight(seat)
        move = bot("gops", LEVELS[len(match.played) // players % 2])(sight, random)
        if seat == 0:
            move, why = gops.hint(sight, random)
            assert 0 < len(why) <= 60 and not why.endswith(".")
        match.play(seat, move)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("players", [2, 3])
def test_a_bid_does_not_depend_on_who_has_sealed_theirs(level, players):
    match = deal("gops", players=players, seed="timing", cards=7)
    first = match.sight(0)
    match.play(1, match.moves(1)[3])
    choose = bot("gops", level)
    for seed in range(4):
        assert choose(first, Random(seed)) == choose(match.sight(0), Random(seed))


def test_the_hint_is_the_experts_move():
    sight = deal("gops", players=2, seed="hint").sight(1)
    moves = [bot("gops", "expert")(sight, Random(seed)) for seed in range(8)]
    assert moves == [hint("gops", sight, Random(seed)).move for seed in range(8)]
    assert len(set(moves)) > 1


def test_only_the_expert_loads_numpy_and_threads_do_not_change_its_bids():
    code = """
import random, sys
from cardtable import bot, deal
sight = deal("gops", players=2, seed="light").sight(0)
for level in ("easy", "normal"):
    bot("gops", level)(sight, random.Random(1))
assert "numpy" not in sys.modules
from cardtable.games.gops.bots import duel, situation
print(duel.mix(duel.look_ahead(situation.situation(sight)), 0))
"""
    assert run(code, OPENBLAS_NUM_THREADS="1") == run(code, OPENBLAS_NUM_THREADS="2")


def test_the_weights_are_under_a_megabyte():
    assert len((files("cardtable.games.gops.bots") / "weights.npz").read_bytes()) < 1_000_000


@pytest.mark.parametrize(
    ("one", "others", "seats", "cards", "deals", "least"),
    [
        ("easy", "random", 2, 13, 150, 0.53),
        ("normal", "easy", 2, 13, 40, 0.7),
        ("expert", "random", 2, 13, 8, 0.7),
        ("expert", "normal", 4, 6, 8, 0.35),
    ],
)
def test_each_level_beats_a_lower_one(one, others, seats, cards, deals, least):
    assert mean(scores(player(one), player(others), deals, "check", seats, cards=cards)) > least


def test_a_perfect_reply_gains_little_from_the_expert():
    prizes = range(1, 6)
    assert best_response(random_mix, prizes) > 0.8
    assert 0.5 <= best_response(expert_mix(exact_for=4), prizes) < 0.53


def test_the_expert_plays_for_the_win_in_the_last_round_and_for_points_before():
    # Kept for the last prize, the high card takes 5 on average; but taking 4 now usually wins.
    now = Situation(((1, 4), (2, 3)), (0, 0), 4, (1, 1, 13))
    outlook = duel.look_ahead(now)
    assert duel.mix(outlook, 0) == [0, 1]
    assert duel.mix(outlook, 0, swing=30) == [1, 0]


@pytest.mark.parametrize(
    ("options", "is_last"),
    [({}, True), ({"rounds": 2}, False), ({"target": 4}, True), ({"target": 5}, False)],
)
def test_a_win_is_called_certain_only_in_the_last_round(options, is_last):
    match = after("32", cards=4, deck="4D 3D 2D AD", **options)
    assert (situation(match.sight(0)).swing == 0) == is_last
    match.play(0, "bid 4S")
    match.play(1, "bid 3C")
    ahead, behind = (hint("gops", match.sight(seat), Random(1)).why for seat in (0, 1))
    if is_last:
        assert ahead == "Nobody can catch you now: any bid wins"
        assert behind == "First place is out of reach, so play for points"
    elif "rounds" in options:
        assert "catch" not in ahead and "reach" not in behind


def test_wins_by_force_does_win_whatever_the_opponent_bids():
    claims = 0
    for seed in range(60):
        match, random, claimed = deal("gops", players=2, seed=str(seed), cards=4), Random(seed), 0
        while match.waiting:
            move, why = hint("gops", match.sight(0), random)
            claimed |= why == "Wins by force"
            match.play(0, move)
            match.play(1, bot("gops", "normal")(match.sight(1), random))
        claims += claimed
        assert not claimed or match.outcome.winners == (0,)
    assert claims > 5


def settles_it(now, card):
    """Whether nobody can catch up after this bid, by trying every bid of every rival."""
    for theirs in product(*now.hands[1:]):
        winner, _, _ = judge([rank_of(each) for each in (card, *theirs)], now.aces_high, now.psych)
        points = list(now.points)
        to_come = now.stake - now.offer
        if winner is not None:
            points[winner] += now.offer
        elif now.ties != "bye-bye" and len(now.hands[0]) > 1:
            to_come = now.stake
        if points[0] <= max(points[1:]) + to_come:
            return False
    return True


@pytest.mark.parametrize(
    ("players", "options"),
    [(2, {"ties": "bye-bye"}), (2, {"psych": True}), (3, {}), (3, {"psych": True})],
)
def test_a_bid_said_to_win_at_once_does_whatever_the_others_bid(players, options):
    found = 0
    for seed in range(25):
        match, random = deal("gops", players, seed=seed, **options), Random(seed)
        while match.waiting:
            sight = match.sight(match.waiting[0])
            now = situation(sight)
            for at in winning_bids(sight) if now.lead <= now.stake else ():
                assert settles_it(now, now.hands[0][at])
                found += 1
            match.play(sight.seat, random.choice(sight.moves))
    assert found >= 5


@pytest.mark.parametrize("options", [{}, {"target": 7}])
def test_the_expert_and_the_hint_take_a_bid_that_wins_at_once(options, monkeypatch):
    monkeypatch.setattr(crowd, "mix", lambda *_: [1, 0, 0])
    match = deal("gops", 3, cards=4, deck="3D 4D 2D AD", **options)
    play(match, "1 bid 2S, 2 bid 4C, 3 bid 4H")
    sight = match.sight(0)
    assert hint("gops", sight, Random(0)) == (bids(sight)[-1], "Wins by force")
    assert bot("gops", "expert")(sight, Random(0)) == bids(sight)[-1]
