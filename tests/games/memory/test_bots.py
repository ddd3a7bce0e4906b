"""Forgetting, the recurrence, and hints that give no card away."""

import re
from functools import cache
from random import Random
from statistics import mean

import pytest

from cardtable import deal
from cardtable.bots import hint
from cardtable.games.memory import bots as memory
from cardtable.games.memory.bots.odds import Table, shares
from cardtable.games.memory.bots.recall import census, recalled, seen
from cardtable.games.memory.rules import pair_key
from tests.bots.playing import measure, turns
from tests.decks import play, stacked


def test_a_forgotten_card_stays_forgotten_until_it_is_turned_again():
    before, lost = set(), 0
    for match, _ in turns("memory", 2, 1, "easy"):
        sight = match.sight(0)
        now, turned = set(recalled(sight, 3)), {move.place for _, move in match.played[-1:]}
        assert now <= before | turned
        lost += len((before - now) & set(sight.view.places))
        before = now
    assert lost > 50


def test_recall_fades_with_time():
    kept = {age: [] for age in (1, 4, 12)}
    for seed in range(10):
        match = deal("memory", 1, seed=seed)
        for move in match.moves(0)[:24]:
            match.play(0, move)
        sight = match.sight(0)
        known = recalled(sight, 4)
        for age, results in kept.items():
            places = [move.place for _, move in match.played[24 - 2 * age :][:2]]
            results += [place in known for place in places if place in sight.view.places]
    assert mean(kept[1]) > mean(kept[4]) > mean(kept[12])


def test_alone_the_expert_needs_the_fewest_turns_possible():
    assert measure("memory", ["expert"], 100).score == pytest.approx(41.44, abs=0.25)


@cache
def margin(pairs, known, again):
    """The two-player recurrence in its usual form: pairs left, and single cards known."""
    if not pairs:
        return 0
    unknown = 2 * pairs - known

    def scored(pairs, known):
        return 1 + (1 if again else -1) * margin(pairs, known, again)

    value = known / unknown * scored(pairs - 1, known - 1) if known else 0
    if pairs > known:
        explore = scored(pairs - 1, known)
        explore -= known * scored(pairs - 1, known)
        if fresh := unknown - known - 2:
            explore -= fresh * margin(pairs, known + 2, again)
        options = [explore / (unknown - 1)]
        if known:
            options.append(-margin(pairs, known + 1, again))
        value += (unknown - known) / unknown * max(options)
    return value


@pytest.mark.parametrize("again", [False, True])
def test_the_shares_agree_with_the_two_player_recurrence(again):
    for pairs in range(27):
        for known in range(pairs + 1):
            mine, theirs = shares(Table(2, again), (known, pairs - known, 0, 0))
            assert mine - theirs == pytest.approx(margin(pairs, known, again), abs=1e-6)
            assert mine + theirs == pytest.approx(pairs)


@pytest.mark.parametrize("again", [False, True])
def test_the_expert_follows_the_recurrence(again):
    chosen = set()
    for _, sight in turns("memory", 2, 1, "expert", again=again):
        move, reason = hint("memory", sight, Random(1))
        pairs, known = len(sight.view.places) // 2, len(seen(sight))
        if sight.view.up and ("No match" in reason or "nothing away" in reason):
            others, unknown = known - 1, 2 * pairs - known
            scored = 1 + (1 if again else -1) * margin(pairs - 1, others, again)
            fresh = unknown - known
            lost = fresh and fresh * margin(pairs, known + 1, again)
            explore, wait = ((1 - others) * scored - lost) / unknown, -margin(pairs, known, again)
            waits = move.place in seen(sight)
            assert waits == (others > 0 and wait > explore + 1e-9)
            chosen.add(waits)
    assert chosen == {True, False}


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("options", [{}, {"again": True}, {"match": "rank", "again": True}])
def test_every_turn_of_the_experts_takes_a_pair_or_shows_a_new_card(players, options):
    progress = [
        len(seen(sight)) + 3 * sum(map(len, sight.view.taken))
        for _, sight in turns("memory", players, 2, "expert", **options)
        if not sight.view.up
    ]
    assert progress == sorted(set(progress))


def test_after_a_known_first_card_the_hint_is_never_another_known_one():
    for again in (False, True):
        match = stacked("memory", "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS", again=again)
        for column in range(1, 13, 2):
            seat = match.waiting[0] + 1
            play(match, f"{seat} flip A{column}, {seat} flip A{column + 1}")
            match.play(match.waiting[0], "flip A1")
            sight = match.sight(match.waiting[0])
            assert memory.expert(sight, Random(1)).place not in seen(sight)
            match.rewind(len(match.played) - 1)


def test_hints_name_no_card():
    reasons = {hint("memory", sight, Random(1)).why for _, sight in turns("memory", 2, 1)}
    assert len(reasons) >= 5
    assert not re.search("[0-9♠♥♣♦]|ace|jack|queen|king", " ".join(reasons))


@pytest.mark.parametrize(
    ("players", "options"), [(2, {}), (2, {"again": True}), (3, {"match": "rank"})]
)
def test_the_hint_makes_a_pair_when_only_its_match_is_unseen(players, options):
    found = 0
    for seed in range(60):
        match, random = deal("memory", players, seed=seed, ranks=2, **options), Random(seed)
        while match.waiting:
            sight = match.sight(match.waiting[0])
            wanted = [pair_key(each.card, "match" not in options) for each in sight.view.up]
            if wanted and list(census(sight, seen(sight)).hidden) == wanted:
                match.play(sight.seat, hint("memory", sight, random).move)
                assert match.sight(None).events[-1].kind == "pair"
                found += len(sight.moves) > 1
            else:
                match.play(sight.seat, random.choice(sight.moves))
    assert found
