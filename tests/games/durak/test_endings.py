"""Short hands, going out, piling on and transfers: where Durak programs tend to go wrong."""

import pytest

from cardtable import deal
from cardtable.engine.cards import read_card, read_cards
from cardtable.engine.match import Match
from cardtable.games.durak import bout
from cardtable.games.durak.rules import Durak
from tests.decks import offered, play, refusal, text

RUSSIAN = ["podkidnoy", "perevodnoy"]
RULES = ["simple", *RUSSIAN]


def late(rules, *hands, stock="", **options):
    """A game that has come down to these cards. Spades are trumps, and seat 1 is to lead."""

    class Late(Durak):
        def deal(self, deck):
            held = read_cards(f"{' '.join(hands)} {stock}")
            position = (
                super()
                .deal(deck)[0]
                ._replace(
                    hands=tuple(map(read_cards, hands)),
                    stock=read_cards(stock),
                    trump=read_card("AS"),
                    burned=tuple(card for card in deck if card not in held),
                )
            )
            return bout.begin(position, 0), []

    header = deal("durak", len(hands), seed="late", rules=rules, first=1, **options).header
    return Match(Late, header)


def view(match, seat=None):
    return match.sight(seat).view


def before_the_last_card(rules):
    """A whole stacked game of three full bouts, up to the last attack."""
    match = deal(
        "durak", rules=rules, first=1,
        deck="6C 6D 6H 7C 7D 7H  6S 7S 8S 8C 8D 8H  QS  10C 10D JH JS AH AS  9C 9D 9H 9S 10H 10S "
        "AC QD KS KC KH AD  JC JD QC QH KD",
    )  # fmt: skip
    bouts = [
        (1, "6C 6S, 6D 7S, 6H 8S, 7C 8C, 7D 8D, 7H 8H"),
        (2, "9C 10C, 9D 10D, 9H JH, 9S JS, 10H AH, 10S AS"),
        (1, "JC AC, JD QD, QS KS, QC KC, QH KH"),
    ]
    for seat, pairs in bouts:
        for pair in pairs.split(","):
            play(match, f"{seat} attack {pair.split()[0]}, {3 - seat} beat {pair}")
    return match


def test_under_simple_rules_the_last_defender_does_not_answer():
    assert play(before_the_last_card("simple"), "1 attack KD").outcome[:2] == ((1, 2), None)


@pytest.mark.parametrize("rules", RUSSIAN)
@pytest.mark.parametrize(("answer", "places"), [("beat KD AD", (1, 1)), ("take", (1, 2))])
def test_if_everyone_goes_out_in_the_same_bout_there_is_no_durak(rules, answer, places):
    outcome = play(before_the_last_card(rules), f"1 attack KD, 2 {answer}").outcome
    assert outcome.places == places
    assert ("no durak" in outcome.reason) == (places == (1, 1))


@pytest.mark.parametrize(("rules", "places"), [("simple", (1, 2, 3)), ("podkidnoy", (1, 1, 3))])
def test_two_who_go_out_in_one_bout(rules, places):
    assert play(late(rules, "6C", "7C", "8C"), "1 attack 6C, 2 beat 6C 7C").outcome.places == places


def test_those_who_go_out_together_later_share_a_later_place():
    match = late("podkidnoy", "6C", "7C 9D", "10D", "8C")
    play(match, "1 attack 6C, 2 beat 6C 7C, 3 pass, 4 pass, 2 attack 9D, 3 beat 9D 10D")
    assert match.outcome.places == (1, 2, 2, 4)


@pytest.mark.parametrize("rules", RULES)
def test_nobody_is_out_while_the_stock_has_cards(rules):
    match = play(late(rules, "6C", "7C 8C", stock="9H AS"), "1 attack 6C, 2 beat 6C 7C")
    assert (view(match).places, text(view(match, 0).hand)) == ((0, 0), "9H AS")


@pytest.mark.parametrize(("rules", "places"), [("simple", (3, 2, 1)), ("podkidnoy", (3, 1, 1))])
def test_a_refill_that_runs_dry_puts_players_out_in_drawing_order(rules, places):
    match = late(rules, "6C", "7C 7D", "6D", stock="AS")
    play(match, "1 attack 6C, 2 beat 6C 7C, 3 attack 6D, 2 beat 6D 7D")
    assert match.outcome.places == places


@pytest.mark.parametrize("rules", RULES)
def test_no_more_attacks_than_the_defender_held(rules):
    match = late(rules, "6C 6D 6H", "7C 7D", "6S 7H")
    play(match, "1 attack 6C, 2 beat 6C 7C, 1 attack 6D, 2 beat 6D 7D")
    assert (view(match).table, view(match).places) == ((), (0, 1, 0))
    assert (match.waiting, view(match).defender) == ((2,), 0), "the defender is out, so is passed"


@pytest.mark.parametrize("rules", RULES)
def test_the_turn_passes_over_a_player_who_is_out(rules):
    match = late(rules, "6C", "7C 8H 9H", "10H QH KD", "JD AH KC")
    play(match, "1 attack 6C, 2 beat 6C 7C, 3 pass, 4 pass")
    play(match, "2 attack 8H, 3 beat 8H 10H, 2 pass, 4 pass")
    play(match, "3 attack KD, 4 take" + ", 3 pass, 2 pass" * (rules != "simple"))
    assert (match.waiting, view(match).defender) == ((1,), 2), "the lead skips seat 1"
    play(match, "2 attack 9H, 3 take")
    assert view(match).places == (1, 2, 0, 0)


@pytest.mark.parametrize("rules", RULES)
def test_the_defender_is_the_next_player_still_in(rules):
    match = late(rules, "6C", "7C 8C", "9C 10C")
    play(match, "1 attack 6C, 2 take" + ", 3 pass" * (rules != "simple"))
    assert play(match, "3 attack 9C").waiting == (1,)


@pytest.mark.parametrize("rules", RUSSIAN)
def test_after_a_take_each_attacker_piles_on_in_turn_and_once(rules):
    match = late(rules, "6C 6D 6H 7H KD", "7C 8C 9C 10C JC QC", "7D 7S AD")
    play(match, "1 attack 6C, 2 beat 6C 7C, 1 attack 6D, 2 take")
    assert offered(match) == {"1 attack 6H", "1 attack 7H", "1 pass"}
    assert offered(play(match, "1 attack 7H")) == {"1 attack 6H", "1 pass"}
    assert offered(play(match, "1 pass, 3 attack 7D")) == {"3 attack 7S", "3 pass"}
    play(match, "3 pass")
    assert (view(match).counts, match.waiting) == ((2, 10, 2), (2,))


@pytest.mark.parametrize("rules", RUSSIAN)
def test_piling_on_stops_at_the_defenders_hand_size(rules):
    match = play(late(rules, "6C 6D 6H KD", "7C 8C", "6S AD"), "1 attack 6C, 2 take, 1 attack 6D")
    assert (view(match).table, view(match).counts) == ((), (2, 4, 2))


def test_piling_on_stops_at_six():
    match = late("podkidnoy", "6C 6D 6H 6S 7D 7H 7S", "7C 8C 9C 10C JC QC KC AC")
    play(match, "1 attack 6C, 2 beat 6C 7C, 1 attack 6D, 2 take")
    play(match, "1 attack 6H, 1 attack 6S, 1 attack 7D, 1 attack 7H")
    assert (view(match).table, view(match).counts) == ((), (1, 14))


def test_piling_on_moves_along_when_a_hand_is_empty():
    match = late("podkidnoy", "6C 6D", "7C 8C 9C 10C", "6S AD")
    assert offered(play(match, "1 attack 6C, 2 take, 1 attack 6D")) == {"3 attack 6S", "3 pass"}
    assert view(match).places == (0, 0, 0)


def test_a_trump_of_the_rank_may_beat_or_transfer():
    match = play(late("perevodnoy", "6C 8H 9H", "6S 6D KH"), "1 attack 6C")
    assert offered(match) == {"2 beat 6C 6S", "2 transfer 6S", "2 transfer 6D", "2 take"}
    assert "only another 6" in refusal(match, "2 transfer KH")
    assert offered(play(match, "2 transfer 6S")) == {"1 take"}


def test_podkidnoy_has_no_transfers():
    assert offered(play(late("podkidnoy", "6C 8H 9H", "6D KH"), "1 attack 6C")) == {"2 take"}


@pytest.mark.parametrize("hands", [("6C 8H", "6D KH"), ("6C 8H 9H", "6D KH", "AD")])
def test_no_transfer_to_a_player_with_too_few_cards(hands):
    match = play(late("perevodnoy", *hands), "1 attack 6C")
    assert "doesn't hold 2 cards" in refusal(match, "2 transfer 6D")


def test_no_transfer_once_a_card_is_beaten():
    match = late("perevodnoy", "6C 6H 8H 9H 10H", "7C 6D KH")
    play(match, "1 attack 6C, 2 beat 6C 7C, 1 attack 6H")
    assert "too late" in refusal(match, "2 transfer 6D")


def test_after_a_transfer_the_limit_the_asking_and_the_refill_start_afresh():
    match = late("perevodnoy", "6C 7H KH", "6D", "7C 7D 8C 9C", stock="AC AD AH KC KD QC AS")
    play(match, "1 attack 6C, 2 transfer 6D")
    assert (view(match).leader, view(match).defender, view(match).limit) == (1, 2, 4)
    assert offered(play(match, "3 beat 6D 7D")) == {
        "3 beat 6C 7C", "3 beat 6C 8C", "3 beat 6C 9C", "3 take",
    }  # fmt: skip
    play(match, "3 beat 6C 7C, 1 pass")
    assert [text(view(match, seat).hand) for seat in (0, 1)] == ["7H KH AS", "AC AD AH KC KD QC"]
    assert match.waiting == (2,)


def test_a_transfer_can_be_handed_on_and_the_last_to_transfer_is_asked_first():
    match = late("perevodnoy", "6C 7C 8C 9C 10C", "6D KD", "6H 6S KH")
    play(match, "1 attack 6C, 2 transfer 6D, 3 transfer 6H, 1 take")
    assert offered(match) == {"3 attack 6S", "3 pass"}
    assert play(match, "3 pass, 2 pass").waiting == (1,)


def test_a_transfer_passes_over_a_player_who_is_out():
    match = late("perevodnoy", "6C", "7C 8H 9H KH", "8D KD")
    play(match, "1 attack 6C, 2 beat 6C 7C, 3 pass, 2 attack 8H, 3 transfer 8D")
    assert (match.waiting, view(match).defender) == ((1,), 1)
