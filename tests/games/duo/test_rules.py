from itertools import pairwise

import pytest

from cardtable import deal
from cardtable.engine.cards import read_card
from cardtable.games.duo.words import wanted
from tests.decks import offered, play, play_at_random, positions, refusal, stacked, text

CLUBS = "AC 2C 4C 5C 6C 7C 8C"
SPADES = "AS 2S 4S 5S 6S 7S 8S"


def piles(at):
    return at.hands, at.pile, at.discards


def shown(match):
    return positions(match)[0].discards


def secrets(at):
    return at.pile[0], at.hands


def duo(one, top, pile="", two=CLUBS, **options):
    return stacked("duo", f"{one} {two} {top} {pile}", **options)


def view(match, seat=None):
    return match.sight(seat).view


def test_the_deal_is_seven_each_in_blocks_then_the_discard():
    match = duo(SPADES, "3D", "9H")
    assert [text(view(match, seat).hand) for seat in (0, 1)] == [SPADES, CLUBS]
    assert (text(view(match).discards), view(match).pile, match.waiting) == ("3D", 37, (0,))


@pytest.mark.parametrize("top", ["JD", "QD", "KD"])
def test_the_first_discard_has_no_effect(top):
    match = duo("AS 2S 4S 5S 6S 7S 8D", top)
    assert (view(match).counts, offered(match)) == ((7, 7), {"1 play 8D"})


def test_a_first_discard_that_is_a_king_is_matched_like_any_king():
    assert offered(duo("JH QH JD KS 6S 7S 8S", "KD")) == {"1 play JD", "1 play KS"}


def test_you_must_play_a_card_of_the_rank_or_suit():
    match = duo("3S 9D 9H 5S 6S 7S 8S", "3D")
    assert offered(match) == {"1 play 3S", "1 play 9D"}
    assert "can't draw" in refusal(match, "1 draw")
    assert "queen" in refusal(match, "1 pass")
    assert "9♥ can't go on 3♦" in refusal(match, "1 play 9H")
    assert "don't hold 4♦" in refusal(match, "1 play 4D")
    assert play(match, "1 play 3S").waiting == (1,)


def test_a_drawn_card_waits_for_your_next_turn():
    match = duo(SPADES, "3D", "9D 10H")
    assert offered(match) == {"1 draw"}
    assert offered(play(match, "1 draw")) == {"2 draw"}
    assert offered(play(match, "2 draw")) == {"1 play 9D"}


def test_a_jack_makes_the_next_player_draw_two_and_then_play():
    match = play(duo("JH 2S 4S 5S 6S 7S 8S", "3D", "9H 9D"), "1 play JH")
    assert text(view(match, 1).hand) == f"{CLUBS} 9H 9D"
    assert offered(match) == {"2 play 9H"}


def test_a_queen_gives_another_turn_or_a_pass():
    match = play(duo("QH QS 2H 5S 6S 7S 8S", "3D"), "1 play QH")
    assert offered(match) == {"1 play QS", "1 play 2H", "1 pass"}
    assert "1 pass" in offered(play(match, "1 play QS"))
    assert offered(play(match, "1 pass")) == {"2 draw"}


def test_with_nothing_to_follow_a_queen_you_may_draw_or_pass():
    match = play(duo("QH 2S 4S 5S 6S 7S 8S", "3D", "9H"), "1 play QH")
    assert offered(match) == {"1 draw", "1 pass"}
    assert offered(play(match, "1 draw")) == {"2 draw"}


@pytest.mark.parametrize(
    ("faces", "top", "playable"),
    [
        ("colour", "3D", "JH QH QD"),
        ("colour", "JC", "JH JS QS"),
        ("colour", "QC", "JS QH QD QS"),
        ("suit", "3D", "QD"),
        ("suit", "JC", "JH JS"),
    ],
)
def test_what_jacks_and_queens_match(faces, top, playable):
    match = duo("JH JS QH QD QS 7S 8S", top, faces=faces)
    assert offered(match) == {f"1 play {card}" for card in playable.split()}


def test_a_king_goes_on_anything_and_only_its_suit_or_a_king_follows():
    match = duo("KS 2S 4S 5S 6S 7S 8S", "3D", two="JC QC JS 9S KH 3C 4D")
    assert offered(match) == {"1 play KS"}
    assert offered(play(match, "1 play KS")) == {"2 play JS", "2 play 9S", "2 play KH"}
    assert "only a spade or a king" in refusal(match, "2 play QC")


@pytest.mark.parametrize("last", ["8S", "JS", "QS"])
def test_the_last_card_wins_and_has_no_effect(last):
    match = duo(f"AS 2S 3S 4S 5S 6S {last}", "9S", "7H 8H 10H 7D 8D 10D", "7C 8C 9C 10C 9H 9D JH")
    for card in ["AS", "2S", "3S", "4S", "5S", "6S"]:
        play(match, f"1 play {card}, 2 draw")
    play(match, f"1 play {last}")
    assert (match.outcome[:2], match.waiting) == (((1, 2), (0, 13)), ())


@pytest.mark.parametrize("seed", range(12))
def test_the_game_ends_the_moment_the_pile_is_empty(seed):
    match = play_at_random(deal("duo", 4, seed=seed), seed)
    views = [match.sight_at(step, None).view for step in range(len(match.played) + 1)]
    *earlier, last = views
    assert all(each.pile and all(each.counts) for each in earlier)
    assert all(a.pile >= b.pile for a, b in pairwise(views)), "discards are never reshuffled"
    assert last.pile == 0 or 0 in last.counts
    assert match.outcome.scores == last.counts
    assert match.outcome.places == tuple(sorted(last.counts).index(n) + 1 for n in last.counts)


def test_a_jack_draws_what_is_left():
    position = positions(match := duo("JH 2S 4S 5S 6S 7S 8S", "3D"))[0]
    after, _ = match.game.play(position._replace(pile=position.pile[:1]), 0, match.moves(0)[0])
    assert match.game.outcome(after)[:2] == ((1, 2), (6, 8))


def test_play_starts_with_first_and_goes_up_the_seats_and_round():
    match = stacked("duo", f"{SPADES} {CLUBS} JH 2H 4H 5H 6H 7H 8H 3D 9D 10D", 3, first=3)
    assert offered(match) == {"3 play JH"}
    assert view(play(match, "3 play JH")).counts == (9, 7, 6)
    assert play(match, "1 draw").waiting == (1,)


@pytest.mark.parametrize(
    ("top", "by_colour", "words"),
    [
        ("8D", True, "♦, 8, K or red J/Q"),
        ("JC", True, "♣, J, K or black Q"),
        ("8D", False, "♦, 8 or K"),
        ("KS", True, "♠ or K"),
    ],
)
def test_what_fits_is_put_in_words(top, by_colour, words):
    assert wanted(read_card(top), by_colour) == words
