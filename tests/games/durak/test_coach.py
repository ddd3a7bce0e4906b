"""Durak's proofs and puzzles, held to a plain search over the real rules."""

from functools import cache
from random import Random

import pytest

from cardtable import bot, deal, load
from cardtable.coach import branches
from cardtable.coach.reviews import Mistake, assess, assessments, reviewed
from cardtable.engine.moves import read_move
from cardtable.engine.result import Finish, result_of
from cardtable.games.durak import coach, puzzles
from cardtable.games.durak.suggestions import contrast
from tests.decks import play, positions
from tests.games.durak.test_endings import late

WORTH = {Finish.WON: 1, Finish.DREW: 0.5}


def worth(match, seat, move=None):
    """What the best play on both sides gives this seat, after this move."""
    game = match.game

    @cache
    def search(at):
        if outcome := game.outcome(at):
            return WORTH.get(result_of(outcome, seat).finish, 0)
        best, found = (1, 0) if at.turn == seat else (0, 1)
        for each in game.moves(at, at.turn):
            value = search(tidy(game.play(at, at.turn, each)[0]))
            found = max(found, value) if best else min(found, value)
            if found == best:
                break
        return found

    def tidy(at):
        return at._replace(hands=tuple(tuple(sorted(h)) for h in at.hands), burned=(), last=None)

    at = positions(match)[-1]
    return search(game.play(at, at.turn, move)[0] if move else at)


def played(seed, players=2, **options):
    match, random = deal("durak", players, seed=seed, **options), Random(seed)
    while match.waiting:
        sight = match.sight(match.waiting[0])
        match.play(
            sight.seat, bot("durak", "normal" if sight.view.stock else "easy")(sight, random)
        )
    return match


@pytest.mark.parametrize("options", [{}, {"rules": "podkidnoy", "together": True}])
def test_every_result_thrown_away_in_a_small_ending_is_proved_and_no_other(options):
    found = 0
    for seed in range(12):
        match = played(seed, **options)
        before = load(match.to_text())
        while sum(before.sight(None).view.counts) < 6 and not before.sight(None).view.stock:
            (seat, move), step = before.played[-1], len(before.played) - 1
            before.rewind(step)
            loss = worth(before, seat) - worth(before, seat, move)
            fault = assess(match, seat, step).fault
            assert (fault.loss if fault else 0) == loss
            if fault:
                line = branches.better_line(match, Mistake(step + 1, seat, move, *fault))
                finish = {"win": Finish.WON, "draw": Finish.DREW}[fault.forced]
                assert fault.proved and result_of(line.outcome, seat).finish == finish
                found += 1
    assert found >= 2


def test_a_larger_table_gets_proofs_and_the_experts_moves_but_no_estimates(monkeypatch):
    monkeypatch.setattr("cardtable.games.durak.bots.race.NODES", 3_000)
    match = played(1, 3)
    found = reviewed(match, 0)
    assert all(each.proved for each in found.mistakes) and not found.heights
    assert "only a proved loss" in found.scope.note and found.suggestions
    for each in found.suggestions:
        assert each.better == bot("durak", "expert")(match.sight_at(each.number - 1, 0), Random())


def test_the_expert_gets_no_suggestion(monkeypatch):
    monkeypatch.setattr("cardtable.games.durak.bots.race.NODES", 1_000)
    match = deal("durak", 3, seed=2, pack=24)
    while match.waiting:
        seat = match.waiting[0]
        match.play(seat, bot("durak", "normal" if seat else "expert")(match.sight(seat), Random(0)))
    assert any(each.doubt for _, each in assessments(match, 0))
    assert not reviewed(match, 0).suggestions


def test_the_solver_leaves_effort_for_the_moves_before_the_ending(monkeypatch):
    match = played(0)
    ample = dict(assessments(match, 0))
    monkeypatch.setattr(coach, "_NODES_FOR_TWO", 30_000)
    monkeypatch.setattr(coach, "_KEPT_BACK", 29_990)
    scarce = dict(assessments(match, 0))
    assert scarce.keys() == ample.keys() and scarce[min(scarce)].height == ample[min(ample)].height

    def solved(steps):
        return [step for step in steps if steps[step].height in (0, 1)]

    assert len(solved(scarce)) < len(solved(ample))


@pytest.mark.parametrize(
    ("hand", "before", "better", "made", "reason"),
    [
        ("7H 7S", "", "attack 7H", "attack 7S", "keeps your trump 7♠ for later"),
        ("7H 9H 9D", "", "attack 9H", "attack 7H", "lets you follow with another card"),
        ("7H KH", "", "attack 7H", "attack KH", "gets rid of a weaker card, and keeps your K♥"),
        ("7H KH", "", "attack KH", "attack 7H", "fewer cards that could beat it than 7♥"),
        ("6C 6S", "1 attack 6C, 2 take", "pass", "attack 6S", "trump 6♠ out of the defender's"),
        ("6C 6H", "1 attack 6C, 2 take", "attack 6H", "pass", "the defender with more"),
        ("6C 6H", "1 attack 6C", "beat 6C 8C", "beat 6C 8S", "keeps your trump 8♠"),
        ("6C 6H", "1 attack 6C", "take", "beat 6C 8S", "keeps your trump 8♠"),
        ("6C 6H", "1 attack 6C", "beat 6C 8C", "take", "may win you the lead"),
    ],
)
def test_a_reason_sets_the_two_moves_apart(hand, before, better, made, reason):
    match = late("podkidnoy", hand, "8C 8S 10H", stock="JD QD KD AS")
    if before:
        play(match, before)
    sight = match.sight(match.waiting[0])
    assert reason in contrast(sight, read_move(better), read_move(made))


def test_a_puzzle_is_won_by_three_choices_and_lost_by_the_obvious_move():
    seed = "2026-01-31"
    puzzle = puzzles.from_seed(seed)
    assert puzzle == puzzles.from_seed.__wrapped__(seed)
    match, seat, choices = load(puzzle.record), puzzle.seat, 0
    obvious = bot("durak", "normal")(match.sight(seat), Random(0))
    assert (worth(match, seat), worth(match, seat, obvious)) == (1, 0)

    moves, refuted = puzzles.reply(puzzle.record, obvious)
    lost = load(puzzle.record)
    for each in [(seat, obvious), *moves]:
        lost.play(*each)
    assert "loses" in refuted and lost.outcome.winners == (1 - seat,)

    while match.waiting:
        winning = [move for move in match.moves(seat) if worth(match, seat, move) == 1]
        choices += len(winning) < len(match.moves(seat))
        assert puzzles.hint(match.to_text()).move in winning
        moves, refuted = puzzles.reply(match.to_text(), winning[0])
        assert not refuted
        for each in [(seat, winning[0]), *moves]:
            match.play(*each)
    assert match.outcome.winners == (seat,) and choices >= 3


def test_a_puzzle_is_as_hard_as_the_choices_that_it_asks_for():
    found = {puzzles.from_seed(str(seed)).hardness for seed in range(5)}
    assert found == {"easy", "medium", "hard"}


def thrown(seed="2026-01-31"):
    """A finished game in which the puzzle's obvious move was made."""
    puzzle = puzzles.from_seed(seed)
    match = load(puzzle.record)
    obvious = bot("durak", "normal")(match.sight(puzzle.seat), Random(0))
    for each in [(puzzle.seat, obvious), *puzzles.reply(puzzle.record, obvious).moves]:
        match.play(*each)
    return match, puzzle


def test_a_win_thrown_away_comes_back_to_whoever_threw_it():
    match, puzzle = thrown()
    record = match.to_text().encode()
    assert puzzles.thrown_away(record, [puzzle.seat])[:2] == puzzle[:2]
    assert puzzles.thrown_away(record, []) is None


def test_playing_on_is_aided_and_has_sealed_bids_made_afresh():
    match = deal("gops", seats=["Ann", "Bob"], cards=2)
    record = play(match, "1 bid AS, 2 bid 2C, 2 bid AC, 1 bid 2S").to_text()
    branch = branches.play_on(match, 3, 0, "You")
    assert branch.played == match.played[:2] and branch.header.used == ("play-on",)
    assert [str(seat) for seat in branch.header.seats] == ["Ann", "bot:expert"]
    assert match.to_text() == record
