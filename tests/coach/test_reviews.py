"""What every review promises, and the judges of the games without an ending to solve."""

import json
import re
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from functools import cache
from itertools import permutations
from random import Random
from statistics import fmean

import numpy as np
import pytest
from click.testing import CliRunner

from cardtable import bot, deal, load, review
from cardtable.cli.commands import cardtable
from cardtable.coach import background
from cardtable.coach.judge import Assessment, Fault
from cardtable.coach.reviews import FEW, SUGGESTIONS, assess, assessments, gather, reviewed
from cardtable.engine.catalogue import entry_of, find, game_names
from cardtable.engine.result import Finish, result_of
from cardtable.games.gops import suggestions
from cardtable.games.gops.bots import crowd, duel
from cardtable.games.gops.bots.situation import bids, situation
from cardtable.games.gops.bots.styles import styles
from tests.decks import play, play_at_random
from tests.twins import twins


@cache
def finished(game):
    match, random = deal(game, seed="review"), Random(0)
    while match.waiting:
        seat = match.waiting[0]
        match.play(seat, bot(game, ("normal", "easy")[seat % 2])(match.sight(seat), random))
    return match


def crowded():
    return play_at_random(deal("gops", 3, seed=1, cards=8), 1)


def test_every_win_thrown_away_is_kept_beyond_the_fifth_mistake():
    match = finished("durak")
    steps = [Assessment()] * (len(match.played) + 1)
    better = match.played[0].move
    steps[:6] = [Assessment(fault=Fault(better, 0.9, False, "Estimated."))] * 6
    steps[6:8] = [Assessment(fault=Fault(better, 0.5, True, "Proved.", "win"))] * 2
    assert [each.number for each in gather(match, 0, dict(enumerate(steps))).mistakes] == [
        1,
        2,
        3,
        4,
        5,
        7,
        8,
    ]


@pytest.mark.parametrize("failing", ["assessments", "gather"])
async def test_an_error_in_a_review_is_reported_as_a_killed_worker_is(failing, monkeypatch):
    monkeypatch.setattr(background, failing, lambda *given: 1 / 0)
    with pytest.raises(BrokenExecutor):
        await background.review_in(None, finished("gops"), 0)


@pytest.mark.parametrize("game", game_names())
async def test_a_record_gets_one_review_however_it_is_asked_for(game, monkeypatch):
    match, steps = finished(game), []
    record, found = match.to_text(), reviewed(match, 1)
    monkeypatch.setattr(background, "_SLICE", 0.002)
    with ThreadPoolExecutor(1) as pool:
        assert await background.review_in(pool, match, 1, steps.append) == found
    assert steps == sorted(steps) and match.to_text() == record
    assert len(found.heights) == (len(match.played) + 1 if found.scope.plotted else 0)
    assert all(0 <= height <= 1 for height in found.heights)
    losses = [each.loss for each in found.mistakes]
    assert losses == sorted(losses, reverse=True) and all(0 <= loss <= 1 for loss in losses)
    assert sum(not each.forced for each in found.mistakes) <= FEW
    assert len(found.suggestions) <= SUGGESTIONS
    assert not any("%" in each.why for each in found.suggestions)
    assert len({each.number for each in found.remarks}) == len(found.remarks)
    for each in found.remarks:
        assert match.played[each.number - 1] == (1, each.move) and each.why.endswith(".")
        assert each.move != each.better in match.sight_at(each.number - 1, 1).moves


@pytest.mark.parametrize("game", game_names())
def test_a_verdict_does_not_depend_on_hidden_cards(game):
    for seed in range(6):
        pair = twins(game, find(game).usual_size(), {}, seed, 1 + 3 * seed, seed % 2)
        step, sight = len(pair[0].played), pair[0].sight(seed % 2)
        for match in pair if sight.moves else ():
            match.play(sight.seat, sight.moves[-1])
        assert assess(pair[0], sight.seat, step) == assess(pair[1], sight.seat, step)


@pytest.mark.parametrize(
    ("match", "seat", "reason"),
    [(deal("war"), 0, "unfinished"), (deal("war"), 2, "no seat"), ("text", 0, "takes a match")],
)
def test_what_cannot_be_reviewed_is_refused(match, seat, reason):
    with pytest.raises(ValueError, match=reason):
        review(match, seat)


def gops(theirs):
    match = deal("gops", seats=["Ann", "Bob"], cards=3, deck="AD 3D 2D")
    for mine, other in zip("32A", theirs, strict=True):
        play(match, f"2 bid {other}C, 1 bid {mine}S")
    return match


def test_a_bid_is_judged_against_the_best_mix_and_not_the_bid_that_was_made():
    first = [next(m for m in review(gops(theirs), 0) if m.number == 2) for theirs in ("A32", "32A")]
    assert first[0] == first[1]
    assert (str(first[0].better), first[0].proved) == ("bid AS", True)


def test_a_table_that_cannot_be_judged_says_so():
    found = reviewed(play_at_random(deal("duo", 3, seed=1), 1), 0)
    assert not found.remarks and "two only" in found.scope.note


@pytest.mark.parametrize(("players", "cards"), [(2, 5), (3, 9)])
def test_no_bid_that_the_expert_often_makes_is_faulted(players, cards):
    remarks = 0
    for seed in range(3):
        match = play_at_random(deal("gops", players, seed=seed, cards=cards), seed)
        for each in reviewed(match, 0).remarks:
            sight = match.sight_at(each.number - 1, 0)
            now = situation(sight)
            if players == 2:
                mix = duel.mix(duel.look_ahead(now), now.lead)
            else:
                mix = crowd.mix(now, styles(sight), Random(seed))
            assert mix[bids(sight).index(each.move)] < 0.1
            remarks += 1
    assert remarks >= 3


def test_even_a_costly_bid_is_let_be_if_it_is_a_tenth_of_the_experts_mix(monkeypatch):
    match = gops("A32")
    monkeypatch.setattr(duel, "mix", lambda outlook, *_: [0.1] * len(outlook.habit))
    assert not reviewed(match, 0).remarks


def test_a_bid_in_a_crowd_is_let_be_if_it_is_a_tenth_of_the_experts_mix(monkeypatch):
    sight = deal("gops", 3, seed=1, cards=3).sight(0)
    results = np.array([0.5, 0.48, 0.3])
    monkeypatch.setattr(crowd, "trial_results", lambda *_: results)
    _, often, seldom = bids(sight)
    assert crowd.mix_for(results)[1] >= 0.1
    assert not suggestions.suggest(sight, often) and suggestions.suggest(sight, seldom)


@pytest.mark.parametrize(
    ("among_experts", "suggested"),
    [([0.5, 0.4, 0.2], "bid AS"), ([0.1, 0.4, 0.2], "bid 2S"), ([0.1, 0.1, 0.2], None)],
)
def test_a_bid_suggested_in_a_crowd_gains_against_experts_too(
    among_experts, suggested, monkeypatch
):
    def results(now, styles, rng, effort, their_mixes):
        return np.array(among_experts if their_mixes else [0.5, 0.4, 0.2])

    monkeypatch.setattr(crowd, "trial_results", results)
    sight = deal("gops", 3, seed=1, cards=3).sight(0)
    advice = suggestions.suggest(sight, bids(sight)[2])
    assert (advice and str(advice.better)) == suggested


@pytest.mark.parametrize(
    ("game", "players", "options", "limit", "little"),
    [
        ("gops", 2, {"cards": 3, "rounds": 4}, "games.gops.coach._DUEL_BIDS", 2),
        ("gops", 3, {"cards": 4}, "games.gops.coach._CROWD_BIDS", 2),
        ("durak", 2, {"pack": 24}, "games.durak.coach._NODES_FOR_TWO", 1_000),
        ("memory", 3, {"ranks": 2}, "coach.reviews._EVENTS", 40),
    ],
)
async def test_a_game_too_long_to_review_has_its_ending_judged_and_says_so(
    game, players, options, limit, little, monkeypatch
):
    match = play_at_random(deal(game, players, seed=1, **options), 1)
    monkeypatch.setattr(f"cardtable.{limit}", little)
    mine = [step for step, played in enumerate(match.played) if played.seat == 0]
    judged = sorted(dict(assessments(match, 0)))
    assert judged == mine[-len(judged) :] != mine
    found = reviewed(match, 0)
    assert f"only from move {judged[0] + 1} on" in found.scope.note
    assert len(found.heights) == len(match.played) + 1
    monkeypatch.setattr(background, "_SLICE", 0)
    assert await background.review_in(None, match, 0) == found


def memory(flips, players=2, deck="AH AD AS AC 2H 2D 2S 2C", **options):
    match = deal("memory", players, deck=deck, ranks=2, **options)
    for place in flips.split():
        match.play(match.waiting[0], f"flip {place}")
    return match


@pytest.mark.parametrize(
    ("flips", "better", "why"),
    [
        ("A1 B1 A2 C1", "A1", "The A♦ at A2 was up, and the A♥ at A1 had been seen."),
        ("A1 B1 C1 A2 D1", "A1", "The A♥ at A1 and the A♦ at A2 had both been seen."),
        ("A1 B1 C1 A2 A2", None, None),
        ("A1 B1 C1 D1", None, None),
    ],
)
@pytest.mark.parametrize("players", [1, 2, 3])
def test_a_pair_is_missed_only_if_both_its_cards_were_seen(flips, better, why, players):
    match = memory(flips, players)
    fault = assess(match, match.played[-1].seat, len(match.played) - 1).fault
    assert (fault and fault.better.place, fault and fault.why) == (better, why)


@pytest.mark.parametrize(
    ("flips", "options"), [("A1 C1 A2", {}), ("A1 C1 C1 A2", {"match": "rank"})]
)
def test_memorys_chances_are_what_experts_score_over_every_deal(flips, options):
    missed = memory(f"{flips} D1", **options)
    seat = missed.played[-1].seat
    height, fault, *_ = assess(missed, seat, len(missed.played) - 1)
    expert, random = bot("memory", "expert"), Random(0)
    for last, chance in [("A1", height), ("D1", height - fault.loss)]:
        scores = []
        for b1, b2, *rest in permutations(["AS", "AC", "2D", "2S", "2C"]):
            match = memory(f"{flips} {last}", 2, f"AH AD {b1} {b2} 2H {' '.join(rest)}", **options)
            while match.waiting:
                match.play(match.waiting[0], expert(match.sight(match.waiting[0]), random))
            finish = result_of(match.outcome, seat).finish
            scores.append({Finish.WON: 1, Finish.DREW: 0.5}.get(finish, 0))
        assert fmean(scores) == pytest.approx(chance, abs=0.06)
    assert fault.loss > 0


def test_wars_plot_is_the_lead():
    match = finished("war")
    found = reviewed(match, 0)
    assert found.heights[0] == 0.5 and found.heights[-1] == match.outcome.scores[0] / 52


def test_the_command_prints_text_or_json_and_refuses_a_bad_record(tmp_path):
    def run(text, *flags):
        (tmp_path / "game.txt").write_text(text, "utf-8")
        return CliRunner().invoke(cardtable, ["review", str(tmp_path / "game.txt"), *flags])

    record = gops("A32").to_text()
    mistake = review(load(record), 0)[0]
    assert {
        "number": 2, "seat": 1, "move": "bid 3S", "better": "bid AS",
        "loss": mistake.loss, "proved": True, "why": mistake.why,
    } in json.loads(run(record, "--json").output)["mistakes"]  # fmt: skip
    assert "2. bid 3♠; better: bid A♠" in run(record, "--print").output
    for text, reason in [(record[:-9], "unfinished"), (record[:-2], "'A' is not a card")]:
        result = run(text, "--json")
        assert result.exit_code == 2 and reason in result.output


def test_the_command_gives_the_suggestions_too(tmp_path):
    match = crowded()
    (tmp_path / "game.txt").write_text(match.to_text(), "utf-8")
    first = reviewed(match, 0).suggestions[0]

    def run(flag):
        return CliRunner().invoke(cardtable, ["review", str(tmp_path / "game.txt"), flag]).output

    assert {
        "number": first.number, "seat": 1, "move": str(first.move), "better": str(first.better),
        "why": first.why,
    } in json.loads(run("--json"))["suggestions"]  # fmt: skip
    assert re.search(rf"{first.number}\. .*; the coach would .*\n +{first.why}", run("--print"))


def test_with_no_game_that_has_puzzles_the_command_says_so(monkeypatch):
    monkeypatch.setattr("cardtable.coach.puzzles.entries", lambda: {"war": entry_of("war")})
    result = CliRunner().invoke(cardtable, ["puzzle"])
    assert result.exit_code == 2 and "None of the games has puzzles" in result.output
