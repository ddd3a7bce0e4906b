from itertools import pairwise

import pytest

from cardtable import deal
from cardtable.engine.cards import pack, read_cards
from tests.decks import play, play_at_random, positions, refusal, text

# Two stacks that tie card for card.
BLACK, RED = text(pack(suits="SC")).split(), text(pack(suits="HD")).split()
SHORT = {"battles": 20}


def piles(at):
    return at.stacks, at.pot


def shown(match):
    for before, after in pairwise(positions(match)):
        if len(after.waiting) == 2:
            reach = 1 + match.header.options["down"] if before.pot else 1
            yield from (cards[:reach][-1] for cards in before.stacks)


def secrets(at):
    return [at.pot]


def war(one, two, **options):
    """These cards on top of the two stacks."""
    rest = [card for card in pack() if card not in read_cards(f"{one} {two}")]
    cut = 26 - len(one.split())
    return deal(
        "war", seed="w", deck=f"{one} {text(rest[:cut])} {two} {text(rest[cut:])}", **options
    )


def flip(match, times=1):
    for _ in range(times):
        play(match, "1 flip, 2 flip")
    return match.sight(None).view


@pytest.mark.parametrize(
    ("one", "two", "counts"),
    [("9S", "8H", (27, 25)), ("KS", "AH", (25, 27)), ("AS", "2S", (27, 25))],
)
def test_the_higher_rank_takes_both_and_aces_are_high(one, two, counts):
    assert flip(war(one, two)).counts == counts


def test_the_cards_turn_only_when_both_have_flipped():
    match = war("9S", "8H")
    assert match.waiting == (0, 1)
    before = match.sight(None).view
    play(match, "2 flip")
    assert (match.waiting, match.sight(None).view) == ((0,), before)
    assert "waiting for Player 1" in refusal(match, "2 flip")
    assert play(match, "1 flip").sight(None).view.counts == (27, 25)


def test_won_cards_go_under_the_stack_in_shuffled_order():
    # Nothing ties in the first 26 battles. Seat 1 wins the first, so that is its 27th card.
    two = [*BLACK[1:], "AS"]
    came_up = set()
    for seed in range(12):
        match = deal("war", seed=seed, deck=" ".join(RED + two))
        view = flip(match, 27)
        came_up.add(str((view.rows[0] or view.last.rows[0])[0]))
    assert came_up == {"AH", "2S"}


def test_a_war_is_one_card_down_and_one_up_for_six():
    match = war("7S AS 3S", "7H 2H 4H")
    assert flip(match).counts == (25, 25)
    view = flip(match)
    assert (view.counts, view.battles) == ((23, 29), 1)
    assert [text(row) for row in view.last.rows] == ["7S None 3S", "7H None 4H"]


def test_a_second_tie_is_for_ten():
    assert flip(war("7S 2S 3S 4S KS", "7H AH 3H AD QH"), 3).counts == (31, 21)


@pytest.mark.parametrize(("down", "counts"), [(1, (29, 23)), (2, (22, 30)), (3, (31, 21))])
def test_down_sets_the_face_down_cards(down, counts):
    assert flip(war("7S 2S AS 3S KS", "7H 2H 4H 5H 6H", down=down), 2).counts == counts


def test_a_player_who_is_short_keeps_one_card_to_turn_up():
    # Twelve wars use 25 cards each, so the last card goes face up with none under it.
    one, two = [*BLACK[2:], "2S", "AS"], [*RED[2:-1], "AH", "2H", "KD"]
    match = deal("war", deck=" ".join(one + two))
    view = flip(match, 14)
    assert text(view.last.rows[0][-2:]) == "2S AS"
    assert match.outcome[:2] == ((1, 2), (52, 0))


def test_a_player_with_no_card_for_a_war_loses_at_once():
    # Seat 2 wins the first battle. Then all is tied, until seat 1 has laid its last card.
    one, two = ["2S", "4S", "3S", *BLACK[4:], "AS"], ["3H", "4H", "2H", *RED[4:], "AH"]
    match = deal("war", deck=" ".join(one + two))
    flip(match, 13)
    assert match.outcome is None
    flip(match)
    assert match.outcome[:2] == ((2, 1), (0, 52))


@pytest.mark.parametrize(("down", "flips"), [(1, 14), (2, 10), (3, 8)])
def test_it_is_a_draw_if_neither_has_a_card(down, flips):
    match = deal("war", deck=" ".join(BLACK + RED), down=down)
    flip(match, flips)
    assert match.outcome[:2] == ((1, 1), (0, 0))


def test_the_winner_holds_all_52():
    outcome = play_at_random(deal("war", seed="all"), 0).outcome
    assert sorted(zip(outcome.places, outcome.scores, strict=True)) == [(1, 52), (2, 0)]


def test_a_limit_on_battles_counts_a_war_as_part_of_its_battle():
    match = war("9S 7S AS 3S", "8H 7H 2H 4H", battles=2)
    flip(match, 2)
    assert match.outcome is None
    flip(match)
    assert match.outcome[:2] == ((2, 1), (24, 28))


def test_equal_stacks_at_the_limit_share_first_place():
    match = war("9S 2S", "8H 3H", battles=2)
    flip(match, 2)
    assert match.outcome[:2] == ((1, 1), (26, 26))
