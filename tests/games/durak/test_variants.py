"""together, teams, neighbours, pack and first-five."""

import pytest

from cardtable import deal, load
from cardtable.engine.sight import Outcome
from tests.decks import offered, play, play_at_random, refusal, stacked, text
from tests.games.durak.test_endings import late, view


def together(*hands, rules="podkidnoy", **options):
    return late(rules, *hands, together=True, **options)


def teams(*hands, **options):
    return late("podkidnoy", *hands, teams=True, **options)


def roles(match):
    """Whose lead it is, who leads and who defends, from 1."""
    return tuple(seat + 1 for seat in (view(match).lead, view(match).leader, view(match).defender))


@pytest.mark.parametrize(
    ("players", "options", "reason"),
    [
        (2, {"together": True}, "together needs rules podkidnoy or perevodnoy, not simple"),
        (4, {"teams": True}, "teams needs rules podkidnoy, not simple"),
        (4, {"teams": True, "rules": "perevodnoy"}, "teams needs rules podkidnoy, not perevodnoy"),
        (5, {"teams": True, "rules": "podkidnoy"}, "teams is for 4 or 6 players, not 5"),
        (4, {"neighbours": True}, "neighbours needs rules podkidnoy or perevodnoy, not simple"),
        (4, {"neighbours": True, "teams": True, "rules": "podkidnoy"}, "don't go together"),
        (5, {"pack": 24}, "A pack of 24 is for 4 players at most, not 5"),
        (2, {"pack": 32}, "choose 24, 36 or 52"),
    ],
)
def test_an_impossible_mix_is_refused_with_the_reason(players, options, reason):
    with pytest.raises(ValueError, match=reason):
        deal("durak", players, **options)


def test_a_record_names_a_new_option_only_when_it_is_used():
    assert deal("durak").to_text().count("\noption") == 2
    match = deal("durak", rules="podkidnoy", teams=True, together=True, pack=52, first_five=True)
    assert match.to_text().count("\noption") == 6
    assert load(match.to_text()).game.players == 4


def test_each_set_is_listed_once_and_may_be_played_in_any_order():
    match = together("6D 7C 6C 6H", "8C 8D 8H 9C")
    sets = {"6H 6C", "6H 6D", "6C 6D", "6H 6C 6D"}
    assert offered(match) == {f"1 attack {cards}" for cards in {"6D", "7C", "6C", "6H", *sets}}
    play(match, "1 attack 6D 6C")
    assert str(match.played[0].move) == "attack 6C 6D"
    assert text(view(match, 0).hand) == "7C 6H"


def test_a_set_is_beaten_in_any_order_before_anyone_is_asked():
    match = play(together("6C 6D 8H", "8C 8D 9C"), "1 attack 6C 6D, 2 beat 6D 8D")
    assert offered(match) == {"2 beat 6C 8C", "2 beat 6C 9C", "2 take"}
    assert offered(play(match, "2 beat 6C 8C")) == {"1 attack 8H", "1 pass"}


@pytest.mark.parametrize("defence", ["2 beat 7C 8C", "2 beat 7C 8C, 1 attack 7D, 2 take"])
def test_a_set_may_not_pass_the_limit(defence):
    hand = "8C 9C 10C" if "take" not in defence else "8C 9C 10C JC"
    match = play(together("7C 7D 8D 8H 8S", hand), f"1 attack 7C, {defence}")
    assert "1 attack 8H 8D" in offered(match)
    assert refusal(match, "1 attack 8S 8H 8D") == "This bout has room for only 2 more cards"


@pytest.mark.parametrize(
    ("options", "move", "reason"),
    [
        ({}, "attack 6C 6D", "Lay one card at a time"),
        ({"together": True}, "attack 6C 7C", "must be of one rank"),
        ({"together": True}, "attack 6H 6C", "You don't hold 6♥"),
    ],
)
def test_a_refused_set_says_why(options, move, reason):
    assert reason in refusal(late("podkidnoy", "6C 6D 7C", "8C 8D", **options), f"1 {move}")


def test_a_set_is_transferred_with_one_card_if_the_next_hand_is_long_enough():
    short, long = "6C 6D 9C 9D", "6C 6D 9C 9D 9H"
    for hand, transfers in ((short, set()), (long, {"2 transfer 6H", "2 transfer 6S"})):
        match = play(together(hand, "6H 6S 7C", rules="perevodnoy"), "1 attack 6C 6D")
        assert {move for move in offered(match) if "transfer" in move} == transfers


def test_only_the_leaders_team_attacks_from_the_leader_round():
    match = teams("6C 7H", "9C 9D", "7D 8D 8H", "10D JD", "7C 8C", "QD KD")
    play(match, "1 attack 6C, 2 take, 1 pass, 3 pass, 5 pass, 3 attack 7D, 4 beat 7D 10D")
    assert roles(play(match, "3 pass, 5 pass, 1 pass")) == (4, 4, 5)


@pytest.mark.parametrize(("answer", "after"), [("4 take", (3, 3, 4)), ("4 beat 7H 8H", (2, 4, 3))])
def test_a_partner_plays_two_seats(answer, after):
    match = teams("6C 7H 9H", "7C", "QC QD KC", "6D 8H 10H JH")
    play(match, "1 attack 6C, 2 beat 6C 7C")
    assert roles(match) == (2, 4, 3)
    play(match, "4 attack 6D, 3 beat 6D QD, 4 pass")
    assert roles(match) == (3, 3, 4)
    play(match, "3 attack QC, 4 take, 3 pass, 1 pass")
    assert roles(match) == (1, 1, 4)
    assert roles(play(match, f"1 attack 7H, {answer}, 1 pass, 3 pass")) == after


@pytest.mark.parametrize(
    ("last", "places", "first"), [("4 beat 6D 7D", (1, 1, 1, 1), 0), ("4 take", (1, 3, 1, 3), 1)]
)
def test_both_teams_may_go_out_in_one_bout(last, places, first):
    match = teams("6C", "7C", "8H 6D", "6H 7D")
    play(match, "1 attack 6C, 2 beat 6C 7C, 4 attack 6H, 3 beat 6H 8H, 4 pass, 3 attack 6D")
    outcome = play(match, last).outcome
    assert (outcome.places, outcome.teams) == (places, ((0, 2), (1, 3)))
    assert view(match).places == (1, 1, 3, 0 if first else 3)
    assert match.game.rematch(outcome)["first"] == first


def test_with_six_the_losers_are_fourth_and_the_winners_first_seat_leads_next():
    match = play_at_random(deal("durak", 6, seed=1, rules="podkidnoy", teams=True), 1)
    assert match.outcome.places in ((1, 4) * 3, (4, 1) * 3)
    assert match.game.rematch(Outcome((4, 1) * 3, None, ""))["first"] == 2


def test_24_cards_for_four_leave_no_stock_and_the_last_sets_trumps():
    match = stacked("durak", "9S", 4, pack=24)
    assert (view(match).stock, str(view(match).trump)) == (0, "AD")
    assert text(view(match, 3).hand) == "9D 10D JD QD KD AD"
    assert offered(match) == {"3 attack 9C"}


def test_the_52_run_from_the_two_which_is_lowest():
    match = stacked("durak", "AC 2C 5D 6D 7D 8D  3C 3D 4C 9D 10D JD  2S", pack=52)
    assert text(match.game.deck()[:14]) == "2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS 2H"
    assert view(match).stock == 40
    assert offered(play(match, "1 attack 2C")) == {"2 beat 2C 3C", "2 beat 2C 4C", "2 take"}


def test_first_five_lasts_through_takes_until_a_burn():
    match = stacked("durak", "6C 6D 9H 10C KH AD  7C 9C 7D 6S 8S 6H  7S", first_five=True)
    assert view(match).limit == 5
    assert view(play(match, "1 attack 6C, 2 take")).limit == 5
    assert view(play(match, "1 attack 6D, 2 beat 6D 7D, 1 pass")).limit == 6


def asked(match):
    """The seats, from 1, that are asked for more cards until the bout ends, if all pass."""
    seats = []
    while view(match).table:
        seats.append(match.waiting[0] + 1)
        match.play(match.waiting[0], "pass")
    return seats


@pytest.mark.parametrize(
    ("hands", "moves", "seats"),
    [
        ("6C 7H,8C 9C,JH,QH,KH", "1 attack 6C, 2 beat 6C 8C", [1, 3]),
        ("6C 7H,8C 9C,JH,QH,KH", "1 attack 6C, 2 take", [1, 3]),
        # Nobody takes the place of a neighbour who has no cards.
        ("6C,8C 9C,JH,QH,KH", "1 attack 6C, 2 take", [3]),
        ("6C,8C 9C 10C,6H,QH,KH", "1 attack 6C, 2 take, 3 attack 6H", []),
        ("6C 7H,6D 9C,JH 10H 9H,QH,KH", "1 attack 6C, 2 transfer 6D, 3 take", [2, 4]),
        # Seat 3 is out after the first bout, so 4 is then beside 2.
        (
            "6C 7H 7C 8H,8C 9C 10C,6H,QH JH,KH QC",
            "1 attack 6C, 2 take, 1 pass, 3 attack 6H, 4 attack JH, 5 take, 4 pass, 1 pass,"
            "1 attack 7C, 2 take",
            [1, 4],
        ),
    ],
)
def test_only_the_defenders_neighbours_are_asked(hands, moves, seats):
    assert asked(play(late("perevodnoy", *hands.split(","), neighbours=True), moves)) == seats


def test_neighbours_changes_nothing_for_three():
    games = [deal("durak", 3, seed=1, rules="perevodnoy", neighbours=on) for on in (False, True)]
    assert play_at_random(games[0], 1).played == play_at_random(games[1], 1).played
