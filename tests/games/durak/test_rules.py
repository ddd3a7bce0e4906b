"""The deal, and a bout under the simple rules."""

import pytest

from cardtable.engine.sight import Outcome
from tests.decks import offered, play, positions, refusal, stacked, text

ONE, TWO, THREE = "6C 6D 9H 10C KH AD", "7C 9C 7D 6S 8S 6H", "7H 9D JC JD QC QD"
FOUR = "8C 8D 8H 10D 10H JH"
RULES = ["simple", "podkidnoy", "perevodnoy"]
SHORT = {"rules": "perevodnoy", "together": True, "pack": 24}


def piles(at):
    return at.hands, at.table, at.stock, at.burned


def shown(match):
    return [positions(match)[0].trump]


def secrets(at):
    return [sum(card.suit == at.trump.suit for card in at.hands[1])]


def durak(*hands, trump="7S", stock="", **options):
    return stacked("durak", f"{' '.join(hands)} {trump} {stock}", len(hands), **options)


def view(match, seat=None):
    return match.sight(seat).view


def test_the_deal_is_six_each_in_blocks_then_the_trump_card():
    match = durak(ONE, TWO)
    assert [text(view(match, seat).hand) for seat in (0, 1)] == [ONE, TWO]
    assert (str(view(match).trump), view(match).stock) == ("7S", 24)
    assert {card.rank for card in match.game.deck()} == {1, *range(6, 14)}


@pytest.mark.parametrize(
    ("one", "two", "trump", "opening"),
    [
        ("6S", "7H", "9S", "2 attack 7H"),
        ("6S", "6C", "9H", "2 attack 6C"),
        ("6S", "6D", "9H", "1 attack 6S"),
        ("6H", "6D", "9C", "2 attack 6D"),
        ("AC", "10H", "9S", "2 attack 10H"),
    ],
)
def test_the_lowest_card_that_is_not_a_trump_opens(one, two, trump, opening):
    match = durak(f"{one} JC JD JH QC QD", f"{two} QH KC KD KH AD", trump=trump)
    assert offered(match) == {opening}


def test_another_opening_is_refused_with_the_card_to_play():
    assert "must open with 6♣" in refusal(durak(ONE, TWO), "1 attack 6D")


@pytest.mark.parametrize("rules", RULES[1:])
@pytest.mark.parametrize(
    ("one", "two", "seat"), [("6C AS", "8S AH", 1), ("8S AH", "6C 9S", 0), ("6H 7C", "6D AH", 1)]
)
def test_in_the_russian_games_the_lowest_trump_or_card_starts_with_any(rules, one, two, seat):
    match = durak(f"{one} JC JD JH QC", f"{two} QH KC KD KH", rules=rules)
    assert (match.waiting, len(offered(match))) == ((seat,), 6)


@pytest.mark.parametrize("rules", RULES)
def test_first_starts_with_any_card(rules):
    match = durak(ONE, TWO, THREE, first=3, rules=rules)
    assert offered(match) == {f"3 attack {card}" for card in THREE.split()}
    assert play(match, "3 attack QD").waiting == (0,)


@pytest.mark.parametrize(("places", "first"), [((2, 3, 1), 3), ((1, 1, 3), 0)])
def test_only_a_sole_winner_starts_the_rematch(places, first):
    game = durak(ONE, TWO, THREE, rules="podkidnoy", first=2).game
    assert game.rematch(Outcome(places, None, "")) == {**game.options, "first": first}


@pytest.mark.parametrize(
    ("attack", "answers"), [("9C", "10C AC 6S JS"), ("AH", "6S JS"), ("9S", "JS"), ("AS", "")]
)
def test_what_beats_what(attack, answers):
    match = play(durak("9C AH 9S AS 6D 7D", "8C 10C AC 6S JS KD", first=1), f"1 attack {attack}")
    assert offered(match) == {"2 take", *[f"2 beat {attack} {card}" for card in answers.split()]}


@pytest.mark.parametrize(
    ("script", "move", "reason"),
    [
        ("", "1 pass", "lead a card"),
        ("", "1 take", "only the defender"),
        ("", "1 attack 8C", "don't hold 8♣"),
        ("", "2 attack 8C", "waiting for Player 1"),
        ("1 attack 9C", "2 beat 9C 8C", "8♣ can't beat 9♣: it is lower"),
        ("1 attack 9C", "2 beat 9C KD", "neither a club nor a trump"),
        ("1 attack 9S", "2 beat 9S AC", "only a higher trump"),
        ("1 attack 9C", "2 beat 6D KD", "6♦ is not waiting"),
        ("1 attack 9C", "2 pass", "You are defending"),
        ("1 attack 9C", "2 transfer 9D", "only in perevodnoy"),
        ("1 attack 9C, 2 beat 9C AC", "1 attack 6D", "(9 or A)"),
    ],
)
def test_a_refusal_says_why(script, move, reason):
    match = durak("9C AH 9S AS 6D 7D", "8C 9D AC 6S JS KD", first=1)
    assert reason in refusal(play(match, script) if script else match, move)


def test_a_card_of_any_rank_on_the_table_may_be_added():
    match = play(durak(ONE, TWO), "1 attack 6C, 2 beat 6C 9C")
    assert offered(match) == {"1 attack 6D", "1 attack 9H", "1 pass"}


def test_attackers_are_asked_from_the_leader_even_with_nothing_to_add():
    match = play(durak(THREE, ONE, TWO, FOUR), "2 attack 6C, 3 beat 6C 7C, 2 pass")
    assert offered(match) == {"4 pass"}
    assert offered(play(match, "4 pass")) == {"1 attack 7H", "1 pass"}
    play(match, "1 attack 7H, 3 beat 7H 6S")
    assert offered(match) == {"2 attack 6D", "2 pass"}, "the asking starts over"


def test_a_beaten_attack_is_burned_and_the_defender_leads():
    match = play(durak(ONE, TWO, THREE), "1 attack 6C, 2 beat 6C 7C, 1 pass, 3 pass")
    now = view(match)
    assert (text(now.burned), now.table, match.waiting, now.defender) == ("6C 7C", (), (1,), 2)


@pytest.mark.parametrize(("hands", "leader"), [((ONE, TWO), 0), ((ONE, TWO, THREE), 2)])
def test_a_defender_who_takes_gets_everything_and_loses_the_lead(hands, leader):
    match = play(durak(*hands), "1 attack 6C, 2 beat 6C 7C, 1 attack 6D, 2 take")
    assert set(text(view(match, 1).hand).split()) == {*TWO.split(), "6C", "6D"}
    assert (view(match).table, match.waiting) == ((), (leader,))


def test_hands_are_filled_leader_first_and_defender_last():
    match = durak(THREE, ONE, TWO, stock="AS KS QS JS")
    play(match, "2 attack 6C, 3 beat 6C 7C, 2 pass, 1 attack 7H, 3 beat 7H 6S, 2 pass, 1 pass")
    assert [text(view(match, seat).hand[-2:]) for seat in range(3)] == ["QD KS", "AD AS", "QS JS"]


@pytest.mark.parametrize("ending", ["2 beat 7H 8H", "2 take"])
def test_six_cards_end_a_bout_even_if_the_defender_holds_more(ending):
    match = durak("AC 6C 6D 6H 7C 7D", "6S 7S 8S 8C 8D 8H", trump="9S", stock="7H", first=1)
    match = play(match, "1 attack AC, 2 take")
    assert (view(match).counts, view(match).limit) == ((6, 7), 6)
    play(match, "1 attack 6C, 2 beat 6C 6S, 1 attack 6D, 2 beat 6D 7S, 1 attack 6H, 2 beat 6H 8S")
    play(match, f"1 attack 7C, 2 beat 7C 8C, 1 attack 7D, 2 beat 7D 8D, 1 attack 7H, {ending}")
    assert view(match).table == ()


@pytest.mark.parametrize("rules", RULES)
def test_six_players_have_no_stock_and_the_last_card_sets_trumps(rules):
    match = stacked("durak", f"{ONE} {TWO}", 6, rules=rules, first=1)
    now = view(match)
    assert (now.stock, now.counts, now.trump) == (0, (6,) * 6, view(match, 5).hand[-1])
    assert now.trump.suit == "D"
    play(match, "1 attack 6C, 2 beat 6C 7D, 1 pass, 3 pass, 4 pass, 5 pass, 6 pass")
    assert view(match).counts == (5, 5, 6, 6, 6, 6)
