import pytest

from cardtable import deal
from tests.decks import offered, play, refusal, stacked, text

SHORT = {"ranks": 3}


def card_at(grid, place):
    return grid["ABCD".index(place[0]) * len(grid) // 4 + int(place[1:]) - 1]


def piles(at):
    return [card_at(at.grid, move.place) for move in at.left], at.taken


def shown(match):
    return [card_at(match.header.deck, move.place) for _, move in match.played]


def secrets(at):
    return [at.grid[0].red]


def memory(players=2, **options):
    """A1 and A2 are a pair, as are B1 and B2, C1 and C2, D1 and D2."""
    return deal("memory", players, deck="AH AD AS AC 2H 2D 2S 2C", ranks=2, **options)


def turn(match, *turns):
    for places in turns:
        seat = match.waiting[0]
        for place in places.split():
            match.play(seat, f"flip {place}")
    return match.sight(None).view


def test_the_grid_is_four_rows_of_13_in_reading_order():
    match = stacked("memory", "7H 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KC 7D")
    assert offered(match) == {f"1 flip {row}{n}" for row in "ABCD" for n in range(1, 14)}
    assert text(each.card for each in turn(match, "A13 A2").missed) == "KC 2S"
    assert text(turn(match, "A1 B1").taken[1]) == "7H 7D"


def test_everyone_sees_the_first_card_and_it_cannot_be_turned_twice():
    match = play(memory(), "1 flip A1")
    for seat in (0, 1, None):
        assert [(place, str(card)) for place, card in match.sight(seat).view.up] == [("A1", "AH")]
    assert "already face up" in refusal(match, "1 flip A1")


def test_a_pair_leaves_gaps_and_the_turn_still_passes():
    match = memory()
    assert turn(match, "A1 A2").places == ("B1", "B2", "C1", "C2", "D1", "D2")
    assert match.waiting == (1,)
    assert "empty" in refusal(match, "2 flip A1")
    assert "A1 to D2" in refusal(match, "2 flip A3")


@pytest.mark.parametrize("places", ["A1 B1", "A1 C1"], ids=["same rank", "same suit"])
def test_a_miss_goes_back_where_it_lay_without_a_move(places):
    match = memory()
    view = turn(match, places)
    assert (view.taken, len(view.places), match.waiting) == (((), ()), 8, (1,))
    assert turn(match, "A1").missed == ()
    assert text(turn(match, "A2").taken[1]) == "AH AD"


def test_with_rank_any_two_of_a_rank_are_a_pair():
    view = turn(memory(match="rank"), "A1 B1", "A2 C1")
    assert [text(cards) for cards in view.taken] == ["AH AS", ""]


def test_with_again_only_a_match_earns_another_turn():
    match = memory(again=True)
    turn(match, "A1 A2")
    assert match.waiting == (0,)
    turn(match, "B1 C1")
    assert match.waiting == (1,)


def test_most_cards_wins_and_equal_piles_share_a_place():
    match = memory(3, first=2)
    turn(match, "A1 A2", "B1 B2", "C1 D1", "C1 C2", "D1 D2")
    assert match.outcome[:2] == ((3, 1, 1), (0, 4, 4))


def test_alone_the_score_is_turns():
    match = memory(1)
    turn(match, "A1 B1", "A1 A2", "B1 B2", "C1 C2", "D1 D2")
    assert match.outcome[:2] == ((1,), (5,))
