"""How the Durak levels play, and what the hints claim."""

from random import Random

import pytest

from cardtable import bot, deal
from cardtable.bots import durak, hint
from cardtable.bots.durak import habits
from cardtable.bots.durak.reasons import why
from cardtable.bots.durak.search import Choice
from cardtable.games.durak import beats
from tests.bots.playing import truth, turns
from tests.decks import play, stacked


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


@pytest.mark.parametrize("rules", ["simple", "podkidnoy", "perevodnoy"])
def test_a_win_by_force_is_won(rules):
    promises = 0
    for seed in range(6):
        for match, sight in turns("durak", 2, seed, rules=rules):
            small = not sight.view.stock and sum(sight.view.counts) <= 10
            if small and hint("durak", sight, Random(1)).why == "Wins by force":
                promises, random = promises + 1, Random(seed)
                while match.waiting:
                    seat = match.waiting[0]
                    level = "expert" if seat == sight.seat else "easy"
                    match.play(seat, bot("durak", level)(match.sight(seat), random))
                assert match.outcome.winners == (sight.seat,)
                break
    assert promises >= 3


def test_the_reason_for_any_move_is_true_of_the_real_cards():
    checked = set()
    for players in range(2, 6):
        for match, sight in turns("durak", players, 5, "easy", rules="perevodnoy"):
            for move in sight.moves:
                reason = why(sight, Choice(move))
                assert len(reason) <= 60
                for words, holds in claims(truth(match), move).items():
                    if words in reason:
                        assert holds(), (reason, move)
                        checked.add(words)
    assert checked == set(claims(truth(match), move))


def claims(position, move):
    hand, trumps, card = position.hands[position.turn], position.trump.suit, move.card

    def price(card):
        return card.suit == trumps, card.high

    def answers(cards):
        return [each for each in cards if beats(each, move.cards[0], trumps)]

    return {
        "Keeps your trumps": lambda: (
            position.stock
            and any(each.suit == trumps for each in hand)
            and not (card and card.suit == trumps)
        ),
        "only card that beats": lambda: answers(hand) == [card],
        "cheapest card that beats": lambda: price(card) == min(map(price, answers(hand))),
        "rid of your cheapest": lambda: price(card) == min(map(price, hand)),
        "has no card that beats": lambda: not answers(position.hands[position.defender]),
        "You have another": lambda: [each.rank for each in hand].count(card.rank) > 1,
        "must pick up": lambda: position.taking,
    }
