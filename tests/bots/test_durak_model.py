"""The expert's fast copies of the rules, and its knowledge, against the real game."""

from functools import cache
from random import Random

import pytest

from cardtable.bots.durak.bout import after
from cardtable.bots.durak.endgame import Endgame, TooHard
from cardtable.bots.durak.habits import sensible, thrifty
from cardtable.bots.durak.knowledge import Knowledge
from cardtable.bots.durak.masks import bits, mask
from cardtable.bots.durak.playout import play_out
from cardtable.engine.sight import Sight
from tests.bots.playing import truth, turns
from tests.decks import play, stacked

RULES = ["simple", "podkidnoy", "perevodnoy"]


def masks_after(position, move):
    trumps = position.trump.suit
    hands = [mask(hand, trumps) for hand in position.hands]
    hands[position.turn] ^= mask(move.cards[-1:], trumps)
    return hands, [bits(trumps)[card] for card in reversed(position.stock)]


def thrifty_places(game, position):
    """How the real game ends if all play thriftily, or None if it goes round in circles."""
    for _ in range(200):
        if all(position.places):
            return position.places
        seat = position.turn
        sight = Sight(seat, game.view(position, seat), game.moves(position, seat), (), (), None, {})
        leads_pairs = len(position.hands) > 2 and not position.stock and not position.table
        move = sensible(sight) if leads_pairs else thrifty(sight)[0]
        position, _ = game.play(position, seat, move)
    return None


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("players", range(2, 7))
def test_a_play_out_ends_as_the_real_game_would(rules, players):
    random, compared = Random(1), 0
    for seed in range(2):
        for match, sight in turns("durak", players, seed, "easy", rules=rules):
            position, seat, move = truth(match), sight.seat, random.choice(sight.moves)
            if len(sight.moves) == 1 and random.random() < 0.8:
                continue
            places = thrifty_places(match.game, match.game.play(position, seat, move)[0])
            if places:
                rivals = [p for s, p in enumerate(places) if s != seat and not position.places[s]]
                ahead = sum((p < places[seat]) + (p == places[seat]) / 2 for p in rivals)
                hands, stock = masks_after(position, move)
                assert play_out(after(sight.view, seat, move), hands, stock, rules, seat) == ahead
                compared += 1
    assert compared > 20


def forced_by_the_rules(game, seat, draw_will_do):
    """Plain minimax on the real rules. Going round in a circle gets nobody anything."""

    @cache
    def forced(position, moves_left):
        if all(position.places):
            rival = max(p for other, p in enumerate(position.places) if other != seat)
            return position.places[seat] < rival + draw_will_do
        if not moves_left:
            return False
        results = (
            forced(tidy(game.play(position, position.turn, move)[0]), moves_left - 1)
            for move in game.moves(position, position.turn)
        )
        return any(results) if position.turn == seat else all(results)

    def tidy(position):
        hands = tuple(tuple(sorted(hand)) for hand in position.hands)
        return position._replace(hands=hands, burned=(), last=None)

    return lambda position: forced(position, 30)


@pytest.mark.parametrize("rules", RULES)
def test_the_solver_agrees_with_minimax_on_the_real_rules(rules):
    answers = []
    for seed in range(25):
        for match, sight in turns("durak", 2 + seed % 3, seed, "easy", rules=rules):
            view, seat, position = sight.view, sight.seat, truth(match)
            if view.stock or view.places.count(0) > 2 or sum(view.counts) + 2 * len(view.table) > 6:
                continue
            for aim in ("win", "draw"):
                forced = forced_by_the_rules(match.game, seat, aim == "draw")
                for move in sight.moves:
                    hands, _ = masks_after(position, move)
                    answer = Endgame(rules, aim, 10**6).forces(after(view, seat, move), hands, seat)
                    assert answer == forced(match.game.play(position, seat, move)[0])
                    answers.append(answer)
    assert min(answers.count(True), answers.count(False)) > 40


def test_the_solver_gives_up_when_its_nodes_are_spent():
    match, sight = next(turn for turn in turns("durak", 2, 1) if not turn[1].view.stock)
    move = sight.moves[0]
    hands, _ = masks_after(truth(match), move)
    with pytest.raises(TooHard):
        Endgame("simple", "win", 1).forces(after(sight.view, sight.seat, move), hands, sight.seat)


@pytest.mark.parametrize("players", range(2, 7))
def test_guesses_agree_with_every_card_seen(players):
    random = Random(1)
    for match, sight in turns("durak", players, 3, "random", rules="perevodnoy"):
        position, trumps, known = truth(match), sight.view.trump.suit, Knowledge(sight)
        real = [mask(hand, trumps) for hand in position.hands]
        picked_up = mask({c for e in sight.events if e.kind == "pickup" for c in e.cards}, trumps)
        shown = picked_up | bits(trumps)[position.trump]
        hands, stock = known.guess(random)

        assert [hand.bit_count() for hand in hands] == list(sight.view.counts)
        assert sum(hands) + sum(stock) == sum(real) + mask(position.stock, trumps)
        assert hands[sight.seat] == real[sight.seat]
        assert [hand & shown for hand in hands] == [hand & shown for hand in real]
        assert stock[:1] == [bits(trumps)[card] for card in position.stock[-1:]]
        assert all(not hand & ~known.may_hold(seat) for seat, hand in enumerate(real))


def test_a_take_suggests_but_does_not_prove_that_the_suit_is_missing():
    match = stacked("durak", "6C 7D 8D 9D 10D JD  6H 7H 8H 9H 10H JH  6S")
    known, random = Knowledge(play(match, "1 attack 6C, 2 take").sight(0)), Random(1)
    clubs = mask((card for card in bits("S") if card.suit == "C" and card.high > 6), "S")
    assert 0 < sum(bool(known.guess(random)[0][1] & clubs) for _ in range(200)) < 40


def test_with_no_stock_a_take_suggests_no_trumps_either():
    match = play(
        stacked("durak", "6C 7C 8C 9C 10C JC  6H 7H 8H 9H 10H JH", 6, first=1),
        "1 attack 6C, 2 take",
    )
    sight, random = match.sight(match.waiting[0]), Random(1)
    suit, known = sight.view.trump.suit, Knowledge(sight)
    trumps = mask((card for card in bits(suit) if card.suit == suit), suit)
    assert suit != "C"
    assert 0 < sum(bool(known.guess(random)[0][1] & trumps) for _ in range(200)) < 40
