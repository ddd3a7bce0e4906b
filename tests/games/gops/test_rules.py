import pytest

from cardtable import deal
from tests.decks import offered, play, play_at_random, positions, refusal, stacked, text

SHORT = {"cards": 6}


def shown(match):
    first_round = positions(match)[: match.game.players * match.header.options["cards"]]
    return match.header.deck[: -len(first_round[-1].pile) or None]


def secrets(at):
    return at.bids, at.pile[:1]


def gops(prizes="5D 9D KD", players=2, **options):
    return stacked("gops", prizes, players, **options)


def bid(match, *rounds):
    """Each round is one rank a seat, such as 'Q Q 2'."""
    for ranks in rounds:
        for seat, rank in enumerate(ranks.split()):
            match.play(seat, f"bid {rank}{match.moves(seat)[0].card.suit}")
    return match.sight(None).view


def test_each_seat_holds_one_whole_suit():
    match = gops(players=7)
    for seat, suit in enumerate("SCHSCHD"):
        hand = match.sight(seat).view.hand
        assert sorted(hand) == [(rank, suit) for rank in range(1, 14)]
    assert "yours is Q♣" in refusal(match, "2 bid QS")


@pytest.mark.parametrize(
    ("ranks", "options", "winner"),
    [
        ("K Q", {}, 0),
        ("A 2", {}, 1),
        ("Q Q 2", {}, 2),
        ("K K 4 2", {}, 2),
        ("K K K 3 3 A", {}, 5),
        ("K K 4 4", {}, None),
        ("A K", {"aces_high": True}, 0),
        ("2 7 K", {}, 2),
        ("2 7 K", {"psych": True}, 1),
        ("A J", {"psych": True}, 0),
        ("Q 3", {"psych": True}, 1),
        ("4 J", {"psych": True}, 1),
        ("3 10", {"psych": True}, 1),
        ("2 2 7 K", {"psych": True}, 3),
        ("A 3 K", {"psych": True}, 1),
        ("A 10 K", {"psych": True}, 1),
        ("A 10 K", {"psych": True, "aces_high": True}, 0),
    ],
)
def test_which_bid_wins(ranks, options, winner):
    players = len(ranks.split())
    view = bid(gops(players=players, **options), ranks)
    assert view.points == tuple(5 * (seat == winner) for seat in range(players))


@pytest.mark.parametrize(("aces_high", "ace"), [(False, 1), (True, 14)])
def test_what_prizes_are_worth(aces_high, ace):
    match = gops("AD JD QD KD", 4, aces_high=aces_high)
    assert bid(match, "9 2 2 2", "3 9 3 3", "4 4 9 4", "5 5 5 9").points == (ace, 11, 12, 13)


def test_a_bid_is_final_and_others_see_the_hand_as_it_was():
    match = gops()
    before = match.sight(0).view
    play(match, "2 bid QC")
    assert (match.waiting, match.moves(1), match.sight(0).view) == ((0,), (), before)
    assert str(match.sight(1).view.bid) == "QC"
    view = play(match, "1 bid 2S").sight(0).view
    assert text(view.last.bids) == "2S QC"
    assert "QC" not in text(view.unspent[1])
    assert "don't hold 2♠" in refusal(match, "1 bid 2S")


@pytest.mark.parametrize(
    ("ties", "offer", "points", "then"),
    [("add", "5D 9D", 14, "KD"), ("rebid", "5D", 5, "9D"), ("bye-bye", "9D", 9, "KD")],
)
def test_ties(ties, offer, points, then):
    match = gops(ties=ties)
    assert text(bid(match, "7 7").offer) == offer
    view = bid(match, "3 2")
    assert (view.points, text(view.offer)) == ((points, 0), then)


@pytest.mark.parametrize(("players", "offer"), [(2, "5D 9D"), (3, "5D"), (7, "5D")])
def test_ties_add_for_two_and_rebid_for_more(players, offer):
    assert text(bid(gops(players=players), "7 " * players).offer) == offer


def test_everyone_must_bid_the_last_card_and_what_is_left_goes_to_nobody():
    match = gops("AD 2D 3D", cards=3)
    bid(match, "2 A", "A 2")
    assert offered(match) == {"1 bid 3S", "2 bid 3C"}
    bid(match, "3 3")
    assert match.outcome[:2] == ((2, 1), (1, 2))


def test_prizes_never_turned_go_to_nobody():
    match = gops("AD 2D 3D", cards=3, ties="rebid")
    bid(match, "3 3", "2 A", "A 2")
    assert match.outcome.scores == (1, 2)


@pytest.mark.parametrize(("ties", "offer"), [("add", "2D 3D"), ("rebid", "2D"), ("bye-bye", "3D")])
def test_swops_exchanges_what_is_left_after_a_tie(ties, offer):
    match = gops("AD 2D 3D", cards=3, swops=True, ties=ties)
    assert [text(hand) for hand in bid(match, "3 A").unspent] == ["AS 2S", "2C 3C"]
    assert text(bid(match, "2 2").offer) == offer
    assert offered(match) == {"1 bid 3C", "2 bid AS"}


def test_bid_gops_has_two_suits_of_prizes():
    match = gops("2D 2D", cards=2, bid_gops=True)
    assert match.sight(None).view.pile == 3
    bid(match, "2 A", "A 2")
    assert match.outcome[:2] == ((1, 1), (2, 2))
    with pytest.raises(ValueError, match="missing"):
        deal("gops", cards=2, bid_gops=True, deck="AD 2D")


def test_rounds_start_afresh_and_the_totals_add_up():
    match = gops("AD 2D", cards=2, rounds=3)
    view = bid(match, "A A", "2 2")
    assert ([len(hand) for hand in view.unspent], len(view.offer), view.pile) == ([2, 2], 1, 1)
    assert sum(bid(match, "2 A", "A 2").points) == 3
    view = bid(match, "2 A", "A 2")
    assert [sum(totals) for totals in view.sheet] == [0, 3, 6]
    assert match.outcome.scores == view.sheet[-1]


def test_each_round_has_its_own_shuffle():
    events = play_at_random(deal("gops", seed="r", rounds=3), 0).sight(None).events
    prizes = [event.cards[0] for event in events if event.kind == "prize"]
    rounds = {tuple(prizes[at : at + 13]) for at in (0, 13, 26)}
    assert len(rounds) == 3
    assert {len(set(each)) for each in rounds} == {13}


@pytest.mark.parametrize(("target", "over"), [(2, True), (3, False)])
def test_a_target_counts_only_at_the_end_of_a_round(target, over):
    match = gops("2D AD", cards=2, target=target)
    assert bid(match, "2 A").points == (2, 0)
    assert match.outcome is None
    bid(match, "A 2")
    assert bool(match.outcome) == over


def test_players_who_bid_alike_stop_after_100_rounds():
    match = gops("2D AD", cards=2, target=1)
    bid(match, *["A A", "2 2"] * 100)
    assert match.outcome[:2] == ((1, 1), (0, 0))


@pytest.mark.parametrize("ties", ["add", "rebid", "bye-bye"])
def test_every_card_is_bid_once_and_no_prize_is_won_twice(ties):
    for players in range(2, 8):
        match = play_at_random(deal("gops", players, seed=players, ties=ties), 0)
        events = match.sight(None).events
        for bids in zip(*[event.cards for event in events if event.kind == "show"], strict=True):
            assert sorted(card.rank for card in bids) == list(range(1, 14))
        won = [card for event in events if event.kind == "win" for card in event.cards]
        assert len(set(won)) == len(won)
        assert sum(match.outcome.scores) == sum(card.rank for card in won)
