"""What every review promises, and the judges of the games without an ending to solve."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import permutations
from random import Random
from statistics import fmean

import pytest
from click.testing import CliRunner

from cardtable import bot, deal, load, review
from cardtable.cli.commands import cardtable
from cardtable.coach import background
from cardtable.coach.reviews import FEW, assess, reviewed
from cardtable.coach.words import worst
from cardtable.engine.catalogue import find, game_names
from cardtable.engine.result import Finish, result_of
from tests.decks import play, play_at_random
from tests.twins import twins


@cache
def finished(game):
    match, random = deal(game, seed="review"), Random(0)
    while match.waiting:
        seat = match.waiting[0]
        match.play(seat, bot(game, ("normal", "easy")[seat % 2])(match.sight(seat), random))
    return match


@pytest.mark.parametrize(("players", "words"), [(2, "found no costly"), (3, "could prove no")])
def test_no_mistake_is_not_called_faultless_where_only_proofs_count(players, words):
    found = reviewed(play_at_random(deal("durak", players, seed=1), 1), 0)
    assert words in worst([found._replace(mistakes=[])], ["Ann"])


@pytest.mark.parametrize("game", game_names())
async def test_a_record_gets_one_review_however_it_is_asked_for(game, monkeypatch):
    match, steps = finished(game), []
    record, found = match.to_text(), reviewed(match, 1)
    monkeypatch.setattr(background, "_SLICE", 0.002)
    with ThreadPoolExecutor(1) as pool:
        assert await background.review_in(pool, match, 1, steps.append) == found
    assert steps[-1] == len(match.played) + 1 and match.to_text() == record
    assert len(found.heights) == (steps[-1] if found.scope.plotted else 0)
    assert all(0 <= height <= 1 for height in found.heights)
    losses = [each.loss for each in found.mistakes]
    assert losses == sorted(losses, reverse=True) and all(0 <= loss <= 1 for loss in losses)
    assert sum(not each.forced for each in found.mistakes) <= FEW
    for each in found.mistakes:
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
    assert worst([reviewed(gops("A32"), 0)], ["Ann", "Bob"]) == "Ann's worst was move 2: bid 3♠"


@pytest.mark.parametrize("game", ["gops", "duo"])
def test_a_table_that_cannot_be_judged_says_so(game):
    found = reviewed(play_at_random(deal(game, 3, seed=1), 1), 0)
    assert not found.mistakes and "two only" in found.scope.note and not worst([found], "ABC")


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
    height, fault = assess(missed, seat, len(missed.played) - 1)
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
