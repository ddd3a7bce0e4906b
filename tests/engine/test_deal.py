"""Seeds, options, seats and stacked decks, and what is said when they are wrong."""

import random
from collections import Counter
from decimal import Decimal

import numpy
import pytest

from cardtable import bot, deal
from cardtable.engine.cards import Card
from cardtable.engine.catalogue import find, game_names
from cardtable.engine.chance import Chance
from cardtable.engine.moves import Move
from cardtable.engine.seats import names, read_seat, table_names
from tests.decks import cards_in, play_at_random, positions, stack, text


@pytest.mark.parametrize(
    ("game", "seed", "part", "cards"),
    [
        ("war", "kitchen", "stacks", "QS 8D 2S 9C 6D 9D KC AC 10D 2H 2C AD"),
        ("duo", "1", "hands", "KH QC KS 2S 3H 8C 3D 7H KC 4C 10C 7D"),
        ("memory", "", "grid", "QC 7H KC 8D 8S 3S JC AC 2H QS 8H 6H"),
        ("gops", "стол", "pile", "3D 4D JD 7D 5D 10D QD KD 2D 9D AD 6D"),
        ("durak", "kitchen", "hands", "10C 9S KC 8D 8H 6H QS JD 10S 9C 6C AD"),
    ],
)
def test_a_pinned_seed_gives_its_pinned_deal(game, seed, part, cards):
    dealt = getattr(positions(deal(game, seed=seed))[0], part)
    assert text(cards_in(dealt)[:12]) == cards


def test_shuffles_are_even():
    counts = Counter(Chance(str(seed)).shuffled("abcd", "deal") for seed in range(4800))
    assert len(counts) == 24
    assert all(150 < count < 250 for count in counts.values())


def test_without_a_seed_each_deal_has_128_fresh_bits():
    one, other = (deal("war").header.seed for _ in range(2))
    assert one != other
    assert len(bytes.fromhex(one)) == 16


@pytest.mark.parametrize("game", game_names())
def test_taking_moves_back_never_rerolls_the_cards(game):
    match = play_at_random(deal(game, seed="undo"), 0, 60)
    before, played = (positions(match), match.sight(0), match.to_text()), list(match.played)
    match.rewind(3)
    play_at_random(match, 1, 5).to_text()
    match.rewind(3)
    for seat, move in played[3:]:
        match.play(seat, move)
    assert (positions(match), match.sight(0), match.to_text()) == before


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("war", (2, 2), {"down": 1, "battles": 0}),
        ("duo", (2, 4), {"first": 1, "faces": "colour"}),
        ("memory", (1, 4), {"first": 1, "again": False, "match": "colour", "ranks": 13}),
        ("durak", (2, 6), {"rules": "simple", "first": 0, "together": False, "teams": False,
         "neighbours": False,
                           "pack": 36, "first-five": False}),
        ("gops", (2, 7), {"ties": "add", "aces-high": False, "swops": False, "bid-gops": False,
                          "psych": False, "rounds": 1, "target": 0, "cards": 13}),
    ],
)  # fmt: skip
def test_the_defaults_and_table_sizes(game, players, options):
    match = deal(game)
    assert (len(match.header.seats), match.sight(None).options) == (2, options)
    assert (find(game).sizes[0], find(game).sizes[-1]) == players


@pytest.mark.parametrize(
    ("game", "option", "low", "high"),
    [
        ("war", "down", 1, 3),
        ("war", "battles", 0, 1000),
        ("duo", "first", 1, 2),
        ("memory", "first", 1, 2),
        ("memory", "ranks", 2, 13),
        ("gops", "rounds", 1, 20),
        ("gops", "target", 0, 1000),
        ("gops", "cards", 2, 13),
        ("durak", "first", 0, 2),
    ],
)
def test_the_range_of_each_number(game, option, low, high):
    for value in (low, high):
        assert deal(game, **{option: str(value)}).sight(0).options[option] == value
    for value in (low - 1, high + 1):
        with pytest.raises(ValueError, match=f"{option} can't be '{value}'.* {low} .*{high}"):
            deal(game, **{option: value})


def test_options_take_strings_in_any_case_and_ints_and_bools():
    options = deal(" GOPS", ties="Bye-Bye", aces_high="ON", psych=1, swops=True).sight(0).options
    assert options["ties"] == "bye-bye"
    assert options["aces-high"] is options["psych"] is options["swops"] is True


def test_seats_stand_in_for_players_and_alike_names_are_numbered():
    seats = deal("duo", seats=["Ann\x1b[2J", "bot", "BOT:Expert"]).header.seats
    assert [seat.level for seat in seats] == ["", "normal", "expert"]
    assert names(seats) == ("Ann?[2J", "Computer 1", "Computer 2")


def test_a_deck_may_be_typed_in_several_ways():
    plain = deal("durak", deck=stack("durak", "10H 10S 10D AC"))
    typed = stack("durak", "10H 10S 10D AC").replace("10H 10S 10D AC", "th,10♠\ufe0f, T♦\nac")
    assert deal("durak", deck=typed).sight(0) == plain.sight(0)


@pytest.mark.parametrize(
    ("game", "asked", "reason"),
    [
        ("durk", {}, "Did you mean durak"),
        (None, {}, "no game"),
        ("gops", {"players": 8}, "2 to 7 players, not 8"),
        ("gops", {"players": "2"}, "must be an int"),
        ("memory", {"players": True}, "must be an int"),
        ("gops", {"players": 3, "swops": True}, "2 players only"),
        ("gops", {"rounds": 3, "target": 100}, "don't go together"),
        ("gops", {"ties": "split"}, "add, rebid or bye-bye"),
        ("gops", {"psych": None}, "off or on"),
        ("gops", {"ace_high": True}, "Did you mean aces-high"),
        ("war", {"down": True}, "1 to 3"),
        ("war", {"down": 1.5}, "1 to 3"),
        ("war", {"seats": "Ann"}, "list of names"),
        ("war", {"seats": ["Ann", None]}, "list of names"),
        ("war", {"seats": 2}, "list of names"),
        ("war", {"seats": []}, "2 players, not 0"),
        ("war", {"seats": ["Ann", " "]}, "can't be empty"),
        ("war", {"seats": ["Ann", "B" * 41]}, "over 40"),
        ("war", {"seats": ["Ann", "bot:exprt"]}, "Did you mean expert"),
        ("duo", {"players": 3, "seats": ["Ann", "Bob"]}, "seats names 2"),
        ("war", {"seed": "s" * 1001}, "at most 1000"),
        ("war", {"deck": ["AS"]}, "deck is text"),
        ("war", {"deck": ""}, "missing: AS"),
        ("gops", {"cards": 3, "deck": "AD 2D"}, r"\(missing: 3D\)"),
        ("gops", {"cards": 3, "deck": "AD 2D 3D 2D"}, r"\(repeated: 2D\)"),
        ("gops", {"cards": 3, "deck": "AD 2D 3D 4D"}, r"\(not in this game: 4D\)"),
        ("gops", {"cards": 3, "deck": "AD 2D 3X"}, "'3X' is not a card"),
    ],
)
def test_a_bad_deal_is_refused_with_the_reason(game, asked, reason):
    with pytest.raises(ValueError, match=reason):
        deal(game, **asked)


@pytest.mark.parametrize("seat", [-1, 2, "0", True, 0.0, Decimal(0), [0], numpy.array([0])])
def test_a_bad_seat_is_refused(seat):
    match = deal("war", seed="s")
    for ask in (match.moves, match.sight, lambda seat: match.play(seat, "flip")):
        with pytest.raises(ValueError, match="seats count from 0 to 1"):
            ask(seat)


def test_a_numpy_integer_is_a_seat():
    match = deal("war", seed="s")
    match.play(numpy.int64(1), "flip")
    assert match.waiting == (0,)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("", "not a move"),
        (None, "Moves look like attack 6C"),
        ("attack", "Moves look like"),
        ("attack 6C 7C", "one card at a time"),
        ("attack B7", "Moves look like"),
        ("attack 1C", "'1C' is not a card"),
        ("attack " + "6C " * 999, "not a move"),
        ("\x1b[2J", r"'\?\[2j' is not a move"),
        (Move("attack", ("6C",)), "or its text"),
        (Move("attack", (Card(99, "X"),)), "or its text"),
        (Move("attack", None), "or its text"),
    ],
    ids=range(11),
)
def test_a_bad_move_is_refused_briefly(move, reason):
    with pytest.raises(ValueError, match=reason) as refused:
        deal("durak", seed="s", first=1).play(0, move)
    assert len(str(refused.value)) < 160


def test_no_move_follows_the_end():
    match = play_at_random(deal("war", seed="s", battles=1), 0)
    assert match.moves(0) == ()
    with pytest.raises(ValueError, match="game is over"):
        match.play(0, "flip")


def test_a_bad_request_for_a_bot_is_refused():
    with pytest.raises(ValueError, match="no game"):
        bot("chess")
    with pytest.raises(ValueError, match="random, easy, normal, expert or 1 to 8"):
        bot("durak", "hard")
    with pytest.raises(ValueError, match="no move"):
        bot("war", "random")(deal("war", seed="s").sight(None), random.Random(0))


def test_computers_have_the_same_short_names_at_every_table_and_never_a_persons():
    seats = [read_seat(each) for each in ("bot", "Ann", "bot:6", "bot:1")]
    assert table_names(seats) == ("Robo", "Ann", "Beep", "Gizmo")
    assert table_names([read_seat("ROBO"), read_seat("bot")]) == ("ROBO", "Beep")
    assert [str(seat) for seat in seats] == ["bot:normal", "Ann", "bot:6", "bot:easy"]


def test_a_rank_without_its_suit_is_no_card_in_a_game_that_names_no_ranks():
    with pytest.raises(ValueError, match="'7' is not a card"):
        deal("duo").play(0, "play 7")
