"""How the Durak levels play, and what the hints claim."""

from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from cardtable import bot, deal
from cardtable.bots import hint
from cardtable.engine.moves import read_move
from cardtable.games.durak import bots as durak
from cardtable.games.durak.bots import habits, network, race, search
from cardtable.games.durak.bots.going_out import winning_move
from cardtable.games.durak.bots.reasons import plain_reason
from cardtable.games.durak.bots.search import chance, chances
from cardtable.games.durak.position import beats
from tests.bots.playing import truth, turns
from tests.decks import play, stacked
from tests.games.durak.test_endings import late


def normal_move(match):
    return str(bot("durak", "normal")(match.sight(match.waiting[0]), Random(1)))


def test_normal_leads_a_low_pair_before_its_lowest_card():
    match = stacked("durak", "6C 8D 8H KC KD 7S  6H 7H 9H 10H JH QH  6S", first=1)
    assert normal_move(match) in ("attack 8D", "attack 8H")


@pytest.mark.parametrize(("trump", "move"), [("7S", "beat 6C 7S"), ("AS", "take")])
def test_normal_spends_a_low_trump_early_but_not_a_top_one(trump, move):
    match = stacked("durak", f"6C 7D 8D 9D 10D JD  {trump} 7H 9H 10H JH QH  6S")
    assert normal_move(play(match, "1 attack 6C")) == move


def test_normal_takes_at_once_if_it_can_beat_only_part_of_a_transfer():
    match = stacked(
        "durak", "7H 9H 8D 9D 10D JD  7C 6D QD 10H JH QH  6S", rules="perevodnoy", first=1
    )
    assert normal_move(play(match, "1 attack 7H, 2 transfer 7C")) == "take"


def test_normal_lays_its_plain_cards_of_a_rank_together():
    hands = "6C 6D 6S KC KD 7S  6H 7H 9H 10H JH QH  8S"
    assert normal_move(stacked("durak", hands, rules="podkidnoy", together=True)) == "attack 6C 6D"


def moves_played(seed):
    match, random = deal("durak", 3, seed=seed), Random(1)
    while match.waiting and len(match.played) < 500:
        match.play(match.waiting[0], durak.normal(match.sight(match.waiting[0]), random))
    return len(match.played)


def test_cards_that_would_go_round_for_ever_do_not(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(habits, "_PATIENCE", 10**6)
        assert moves_played(974) == 500
    assert moves_played(974) < 500


def test_the_weights_are_small_and_need_no_pickle():
    assert Path(network.__file__).with_name("weights.npz").stat().st_size < 2_000_000
    assert all(each.dtype.kind == "f" for each in network._weights().values())


def advice(match):
    return hint("durak", match.sight(match.waiting[0]), Random(1))


@pytest.mark.parametrize(
    ("hands", "reason"),
    [
        (("6C AS", "7D 8D"), "Wins by force"),
        (("6C 7C", "KS AS"), "Lost by force, unless they slip"),
        (("6C 6D", "7C 7D"), "Best play is a draw, and this holds it"),
    ],
)
def test_a_hint_says_when_the_game_is_decided(hands, reason):
    assert advice(late("podkidnoy", *hands)).why == reason


@pytest.mark.parametrize("rules", ["simple", "podkidnoy", "perevodnoy"])
def test_a_win_by_force_is_won(rules):
    promises = 0
    for seed in range(6):
        for match, sight in turns("durak", 2, seed, rules=rules):
            small = not sight.view.stock and sum(sight.view.counts) <= 10
            if small and advice(match).why == "Wins by force":
                promises, random = promises + 1, Random(seed)
                while match.waiting:
                    seat = match.waiting[0]
                    level = "expert" if seat == sight.seat else "easy"
                    match.play(seat, bot("durak", level)(match.sight(seat), random))
                assert match.outcome.winners == (sight.seat,)
                break
    assert promises >= 3


def test_an_ending_too_large_to_solve_is_played_out(monkeypatch):
    monkeypatch.setattr(search, "NODES", 0)
    sight = late("podkidnoy", "6C AS", "7C 8D").sight(0)
    losing_first = dict.fromkeys(sight.moves, 0.5)
    monkeypatch.setattr(search, "chances", lambda sight: losing_first)
    move, why = hint("durak", sight, Random(1))
    assert (str(move), why) == ("attack AS", "Did best when the ending was played out in trial")


@pytest.mark.parametrize("rules", ["simple", "podkidnoy"])
def test_among_three_the_race_to_go_out_is_played_out(rules, monkeypatch):
    """Who leads the ace is left to defend with the six, and who keeps it beats anything."""
    sight = late(rules, "6C AS", "7C 8D", "KD QD").sight(0)
    monkeypatch.setattr(race, "NODES", 2_000)
    monkeypatch.setattr(search, "chances", lambda sight: dict.fromkeys(sight.moves[::-1], 0.5))
    move, why = hint("durak", sight, Random(1))
    assert (str(move), why) == ("attack 6C", "Did best when the ending was played out in trial")


def test_leading_a_trump_is_never_put_down_to_having_a_pair():
    sight = next(turns("durak", 2, "p1", rules="podkidnoy"))[1]
    trump = next(move for move in sight.moves if str(move) == "attack 8H")
    assert plain_reason(sight, trump) == ""


def test_without_a_plain_reason_a_hint_has_the_chances_of_the_best_two():
    hints = [
        (advice(match), sight)
        for match, sight in turns("durak", 2, 3, rules="perevodnoy")
        if sight.view.stock > 1 and len(sight.moves) > 1
    ]
    odds = [(why, sight) for (move, why), sight in hints if not plain_reason(sight, move)]
    assert odds
    for why, sight in odds:
        assert all(f"{each:.0%}" in why for each in sorted(chances(sight).values())[-2:])


def test_the_chances_follow_the_cards_whoever_is_to_move():
    match = stacked("durak", "AS KS QS JS AH AD  6C 7D 8H 9C 10D 7H  6S", first=1)
    assert chance(match.sight(0)) > 0.8 > 0.4 > chance(match.sight(1))
    after = {str(move): each for move, each in chances(match.sight(0)).items()}
    assert after["attack AS"] < max(after["attack AH"], after["attack AD"])


def test_the_reason_for_any_move_is_true_of_the_real_cards():
    checked = set()
    for players in range(2, 6):
        for match, sight in turns("durak", players, 5, "easy", rules="perevodnoy", together=True):
            for move in sight.moves:
                if reason := plain_reason(sight, move):
                    assert len(reason) <= 60
                    said = claims(truth(match), move)
                    words = next(words for words in said if words in reason)
                    assert said[words](), (reason, move)
                    checked.add(words)
    assert checked == set(said)


def claims(position, move):
    hand, trumps, card = position.hands[position.turn], position.trump.suit, move.card
    plain = [each for each in hand if each.suit != trumps]
    ranks = {each.rank for pair in position.table for each in pair if each}
    unbeaten = [pair.attack for pair in position.table if not pair.defence]

    def price(card):
        return card.suit == trumps, card.high

    def answers():
        return [each for each in hand if beats(each, move.cards[0], trumps)]

    def covers(cards, attacks):
        return any(
            all(beats(*pair, trumps) for pair in zip(order, attacks, strict=True))
            for order in permutations(cards, len(attacks))
        )

    def paired(card):
        return sum(each.rank == card.rank for each in plain) > 1

    return {
        "Only a trump fits": lambda: not any(each.rank in ranks for each in plain),
        "can't beat them all": lambda: not covers(hand, unbeaten),
        "would cost a trump": lambda: covers(hand, unbeaten) and not covers(plain, unbeaten),
        "only card that beats": lambda: answers() == [card],
        "cheapest card that beats": lambda: price(card) == min(map(price, answers())),
        "no new rank": lambda: card.rank in ranks,
        "rid of your cheapest": lambda: price(card) == min(map(price, hand)),
        "defender can't beat": lambda: not covers(position.hands[position.defender], move.cards),
        "lowest pair": lambda: price(card) == min(map(price, filter(paired, plain))),
        "must pick up": lambda: position.taking,
    }


THREE_PAIRS = "1 attack KS, 2 beat KS AS, 1 attack KH, 2 beat KH AH, 1 attack KC, 2 beat KC AC"


@pytest.mark.parametrize(
    ("rules", "hands", "options", "before", "winning"),
    [
        ("podkidnoy", "KS KH KC KD,AS AH AC 6C,,7C", {"teams": True}, THREE_PAIRS, "attack KD"),
        ("podkidnoy", "KS KH KC KD,AS AH AC 6C,8C,7C", {"teams": True}, THREE_PAIRS, None),
        ("podkidnoy", "KS KH KC KD,AS AH AC AD,8C", {}, THREE_PAIRS, "attack KD"),
        ("podkidnoy", "KS KH KC KD,AS AH AC 6C", {}, THREE_PAIRS, "attack KD"),
        ("podkidnoy", "KS KH KC KD,AS AH AC AD", {}, THREE_PAIRS, None),  # A draw.
        ("simple", "KS KH KC KD,AS AH AC AD", {}, THREE_PAIRS, "attack KD"),
        ("simple", "KS KH KC KD,AS AH AC 6C", {"stock": "6D 6S"}, THREE_PAIRS, None),
        ("podkidnoy", "6C 7H,8C", {}, "1 attack 6C", "beat 6C 8C"),
        ("podkidnoy", "6C,8C", {}, "1 attack 6C", None),
    ],
)
def test_a_win_at_once_is_never_passed_up(rules, hands, options, before, winning, monkeypatch):
    match = play(late(rules, *hands.split(","), **options), before)
    sight = match.sight(match.waiting[0])
    assert winning_move(sight) == (winning and read_move(winning))
    if winning:
        monkeypatch.setattr(search, "chances", lambda sight: {sight.moves[-1]: 1.0})
        assert hint("durak", sight, Random(0)).move == read_move(winning)
        for level in ("2", "6", "expert"):
            assert bot("durak", level)(sight, Random(0)) == read_move(winning)
