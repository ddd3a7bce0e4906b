"""The Duo expert's copy of the rules, its deductions, and its hints."""

from random import Random

import pytest

from cardtable.bots import hint
from cardtable.engine.cards import pack
from cardtable.games.duo import bots as duo
from cardtable.games.duo.bots.knowledge import Knowledge
from cardtable.games.duo.bots.masks import BITS, FOLLOWERS, mask
from cardtable.games.duo.bots.playout import pick, play_out
from cardtable.games.duo.bots.reasons import why
from cardtable.games.duo.bots.search import winning_moves
from cardtable.games.duo.rules import goes_on
from tests.bots.playing import measure, truth, turns
from tests.decks import play, stacked


def winners_by_rule_of_thumb(game, position):
    while not game.outcome(position):
        seat, hands = position.turn, position.hands
        moves = game.moves(position, seat)
        plays = {mask(move.cards): move for move in moves if move.card}
        next_holds = len(hands[(seat + 1) % len(hands)])
        move = plays[pick(sum(plays), mask(hands[seat]), next_holds)] if plays else moves[-1]
        position, _ = game.play(position, seat, move)
    return game.outcome(position).winners


@pytest.mark.parametrize("faces", ["colour", "suit"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_play_out_ends_as_the_real_game_would(players, faces):
    for seed in range(5):
        for match, sight in turns("duo", players, seed, "random", faces=faces):
            position, seat, game = truth(match), sight.seat, match.game
            for move in (move for move in sight.moves if move.verb != "draw"):
                winners = winners_by_rule_of_thumb(game, game.play(position, seat, move)[0])
                hands, pile = (
                    list(map(mask, position.hands)),
                    [BITS[c] for c in position.pile[::-1]],
                )
                top = BITS[position.discards[-1]]
                share = play_out(hands, pile, top, seat, mask(move.cards), FOLLOWERS[faces])
                assert share == (seat in winners) / len(winners)


@pytest.mark.parametrize("players", [2, 4])
def test_no_deduction_rules_out_the_real_hand(players):
    for seed in range(10):
        for match, sight in turns("duo", players, seed, "random"):
            known, position = Knowledge(sight), truth(match)
            hands, pile = known.guess(Random(seed))
            assert [hand.bit_count() for hand in hands] == list(sight.view.counts)
            assert sum(hands) + sum(pile) + mask(position.discards) == mask(pack())
            for seat in set(range(players)) - {sight.seat}:
                real = mask(position.hands[seat])
                # Older cards have more ruled out, so the first n need n cards that fit the nth.
                for older, ruled_out in enumerate(known.ruled_out[seat]):
                    assert (real & ~ruled_out).bit_count() > older


def test_a_forced_draw_shows_what_the_hand_lacked():
    match = stacked("duo", "2H 3H 4H 5H 6H 7H 8H  3S 4S 5S 6S 7S 8S 9S  9H")
    known = Knowledge(play(match, "1 play 2H, 2 draw").sight(0))
    fitting = FOLLOWERS["colour"][mask(match.sight(0).view.discards[-1:])]
    counts = {(known.guess(Random(n))[0][1] & fitting).bit_count() for n in range(50)}
    assert counts == {0, 1}  # Only the card just drawn may fit.


@pytest.mark.parametrize("level", [duo.easy, duo.normal, duo.expert])
def test_every_level_passes_sooner_than_draw_after_its_queen(level):
    match = play(stacked("duo", "QH 2S 3S 4S 5S 6S 7S  2C 3C 4C 5C 6C 7C 8C  9H"), "1 play QH")
    assert str(level(match.sight(0), Random(1))) == "pass"


def test_the_hint_keeps_a_king():
    match = stacked("duo", "2H KC 3H 4S 5S 6D 7D  2C 3C 4C 5C 6C 7C 8C  9H")
    assert hint("duo", match.sight(0), Random(1)).why == "Keeps your king, which goes on anything"


def test_the_reason_for_any_move_is_true_of_the_real_cards():
    stuck = 0
    for seed in range(60):
        for match, sight in turns("duo", 2, seed, "random"):
            for move in (move for move in sight.moves if move.card):
                reason, hands = (
                    why(sight, move),
                    match.game.play(truth(match), sight.seat, move)[0].hands,
                )
                assert len(reason) <= 60
                if "nothing to put on it" in reason:
                    assert not any(goes_on(card, move.card, True) for card in hands[1 - sight.seat])
                    stuck += 1
                if "another card at once" in reason:
                    assert any(goes_on(card, move.card, True) for card in hands[sight.seat])
                assert ("wins the game" in reason) == (not hands[sight.seat])
    assert stuck


@pytest.mark.parametrize("faces", ["colour", "suit"])
def test_normal_beats_easy_however_faces_match(faces):
    assert measure("duo", ["normal", "easy"], 1000, faces=faces).score > 0.52


def test_the_expert_takes_every_win_that_is_there_at_once(monkeypatch):
    monkeypatch.setattr(duo, "choose", lambda sight, random: sight.moves[-1])
    ways = set()
    for seed in range(300):
        for match, sight in turns("duo", 4, seed, "random"):
            if sight.view.pile > 2 and len(sight.view.hand) > 1:
                continue
            after = {move: match.game.play(truth(match), sight.seat, move) for move in sight.moves}
            ends = {move: match.game.outcome(position) for move, (position, _) in after.items()}
            wins = [move for move, end in ends.items() if end and end.winners == (sight.seat,)]
            assert winning_moves(sight) == wins
            if wins and len(sight.moves) > 1:
                assert duo.expert(sight, Random(0)) in wins
                ways.add((wins[0].verb, len(sight.view.hand) > 1))
    assert ways >= {("play", True), ("play", False)}
