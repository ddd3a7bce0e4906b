"""The expert's arithmetic, checked against scipy, known values and the rules themselves."""

from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog

from cardtable import deal
from cardtable.engine.cards import without
from cardtable.games.gops.bots import crowd, duel, model
from cardtable.games.gops.bots.endgame import exact
from cardtable.games.gops.bots.matrix import solve, values
from cardtable.games.gops.bots.situation import bids, situation
from cardtable.games.gops.bots.styles import STYLES, styles
from cardtable.games.gops.rules import Position
from tests.training.gops_examples import positions, solved

VARIANTS = [
    {"ties": "add"},
    {"ties": "rebid"},
    {"ties": "bye-bye"},
    {"psych": True},
    {"psych": True, "aces_high": True},
    {"bid_gops": True, "cards": 4, "ties": "rebid"},
]


def by_linprog(game):
    rows, columns = game.shape
    result = linprog(
        [0] * rows + [-1],
        A_ub=np.hstack([-game.T, np.ones((columns, 1))]),
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
        bounds=[(0, None)] * rows + [(None, None)],
    )
    return -result.fun


@pytest.mark.parametrize("shape", [(1, 1), (2, 2), (3, 5), (7, 4), (13, 13)])
def test_matrix_games_agree_with_linprog(shape):
    rng = np.random.default_rng(1)
    # Whole numbers give the many equal corners on which the simplex method can stall.
    kinds = [rng.normal(size=(*shape, 12)), rng.integers(-1, 2, (*shape, 12)), np.ones((*shape, 1))]
    games = np.concatenate(kinds, axis=2)
    wanted = [by_linprog(game) for game in games.transpose(2, 0, 1)]
    worth, mixes = solve(games)
    assert worth == pytest.approx(wanted, abs=1e-6)
    assert values(games) == pytest.approx(wanted, abs=1e-6)
    assert mixes.min() >= 0
    assert mixes.sum(axis=0) == pytest.approx(1)
    assert (games * mixes[:, None]).sum(axis=0).min(axis=0) == pytest.approx(wanted, abs=1e-6)


def test_first_bids_of_the_five_card_game_for_margin():
    def game(mine, theirs, prizes, prize):
        cells = [
            prize * np.sign(bid - reply) + margin(mine - {bid}, theirs - {reply}, prizes - {prize})
            for bid, reply in product(sorted(mine), sorted(theirs))
        ]
        return np.reshape(cells, (len(mine), len(mine))).astype(float)

    @cache
    def margin(mine, theirs, prizes):
        games = [game(mine, theirs, prizes, prize) for prize in prizes]
        return values(np.stack(games, axis=2)).mean() if games else 0

    five = frozenset(range(1, 6))
    _, mixes = solve(np.stack([game(five, five, five, prize) for prize in (1, 5)], axis=2))
    assert mixes[:, 0] == pytest.approx([0.0470, 0.8327, 0.1203, 0, 0], abs=1e-4)
    assert mixes[:, 1] == pytest.approx([0.1123, 0.0241, 0, 0, 0.8636], abs=1e-4)


def played_down(players, cards, seed, options):
    """A match played at random until hands are this small, and its position."""
    match, random = deal("gops", players=players, seed=str(seed), **options), Random(seed)
    while len(match.moves(0)) != cards:
        for seat in range(players):
            match.play(seat, random.choice(match.moves(seat)))
    view = match.sight(0).view
    turned = [event.cards[0] for event in match.sight(0).events if event.kind == "prize"]
    pile = match.game.deck()
    for prize in turned:
        pile = without(pile, prize)
    return match, Position(view.unspent, (None,) * players, pile, view.offer, view.points)


def sequels(rules, position, moves):
    """The position after these bids, once for each prize that could be on top of the pile."""
    piles = [(top, *without(position.pile, top)) for top in position.pile] or [()]
    for pile in piles:
        after = position._replace(pile=pile)
        for seat, move in enumerate(moves):
            after, _ = rules.play(after, seat, move)
        yield after._replace(pile=tuple(sorted(after.pile)), last=None)


@pytest.mark.parametrize("options", [*VARIANTS, {"swops": True}, {"swops": True, "ties": "rebid"}])
def test_the_endgame_agrees_with_a_search_by_the_rules(options):
    def game(position, mine):
        theirs = sorted(rules.moves(position, 1), key=order)
        cells = [
            np.mean([worth(after) for after in sequels(rules, position, pair)])
            for pair in product(mine, theirs)
        ]
        return np.reshape(cells, (len(mine), len(mine)))

    @cache
    def worth(position):
        if rules.outcome(position):
            return float(np.sign(position.points[0] - position.points[1]))
        return values(game(position, rules.moves(position, 0))[:, :, None])[0]

    def order(move):
        return move.card.high if options.get("aces_high") else move.card.rank

    for seed in range(5):
        match, position = played_down(2, 3, seed, options)
        rules, sight = match.game, match.sight(0)
        outlook = duel.look_ahead(situation(sight))
        for lead in (-3, 0, 6):
            wanted = game(position._replace(points=(lead, 0)), bids(sight))
            assert outlook.game(lead) == pytest.approx(wanted, abs=1e-6)


@pytest.mark.parametrize("size", model.SIZES)
def test_the_model_agrees_with_looking_one_bid_ahead(size):
    rng = np.random.default_rng(size)
    boards = positions(size, 12, rng)
    is_smallest = size == model.SIZES[0]
    wanted = solved(boards, exact if is_smallest else model.estimate, 4, rng)
    leads = np.tile(np.arange(-model.REACH, model.REACH + 1), (12, 1))
    error = np.sqrt(np.nanmean((model.estimate(boards, leads) - wanted) ** 2))
    assert error < (0.08 if is_smallest else 0.04)


@pytest.mark.parametrize("options", VARIANTS)
def test_imagined_rounds_are_ones_that_the_rules_allow(options):
    def endings(position, mine):
        if rules.outcome(position):
            return {position.points}
        others = [rules.moves(position, seat) for seat in (1, 2)]
        return {
            points
            for moves in product(mine, *others)
            for after in sequels(rules, position, moves)
            for points in endings(after, rules.moves(after, 0))
        }

    for seed in range(12):
        # Few cards make ties of all three common, but Psych needs its picture cards.
        match, position = played_down(
            3, 2, seed, {"cards": 13 if "psych" in options else 3} | options
        )
        rules, sight = match.game, match.sight(0)
        imagined = crowd.imagined_points(
            situation(sight), styles(sight), np.random.default_rng(seed)
        )
        for at, move in enumerate(bids(sight)):
            assert set(zip(*imagined[:, at].tolist(), strict=True)) <= endings(position, [move])


def test_the_expert_tells_a_random_bidder_from_one_who_follows_the_prize():
    match, luck = deal("gops", 3, seed=1, rounds=3), Random(1)
    for _ in range(26):
        prize = match.sight(None).view.offer[0].rank
        match.play(0, match.moves(0)[0])
        match.play(
            1, min(match.moves(1), key=lambda move, prize=prize: abs(move.card.rank - prize))
        )
        match.play(2, luck.choice(match.moves(2)))
    _, follower, gambler = styles(match.sight(0)) @ STYLES[:, 2]
    assert follower < 0.1 and gambler > 0.4
