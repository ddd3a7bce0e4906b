"""The expert against several opponents: try each bid in many imagined rounds.

With three or more players no way of bidding is safe, so it has to guess how the others play.
In each round it gives each of them a style that agrees with their bids so far.
"""

from collections.abc import Sequence
from functools import cache
from math import ceil
from random import Random

import numpy as np

from cardtable.engine.cards import KING

from ..bidding import judge
from ..rules import Gops
from .boards import Ints
from .matrix import Floats
from .situation import Situation, rank_of
from .styles import STYLES

WORK = 3_000_000
"""Imagined bids a move, counting every seat's."""
MOST_ROUNDS = 4000
TOLERANCE = 0.06
"""Bids within this share of the best result are mixed, or experts would cancel each other."""


def mix(now: Situation, styles: Floats, random: Random) -> list[float]:
    """The chance with which to bid each card."""
    return mix_for(trial_results(now, styles, np.random.default_rng(random.getrandbits(64))))


def mix_for(results: Floats) -> list[float]:
    good_enough = results.max() - TOLERANCE * min(results.max(), np.ptp(results) * 2)
    weights = (results - good_enough).clip(0) + (results == results.max()) * 1e-12
    return [float(weight) for weight in weights / weights.sum()]


def trial_results(
    now: Situation,
    styles: Floats,
    rng: np.random.Generator,
    effort: float = 1,
    their_mixes: Sequence[list[float]] = (),
) -> Floats:
    """For each bid, about how often it goes on to win."""
    points = imagined_points(now, styles, rng, effort, their_mixes)
    lead = points[0] - points[1:].max(axis=0)
    # A soft edge makes near misses count, which steadies the choice when wins are rare.
    softness = now.swing + 2 + abs(now.lead) / 10
    results: Floats = (1 + np.tanh(lead / softness)).mean(axis=1) / 2
    return results


def imagined_points(
    now: Situation,
    styles: Floats,
    rng: np.random.Generator,
    effort: float = 1,
    their_mixes: Sequence[list[float]] = (),
) -> Ints:
    """The points at the end of the round, by seat, my bid now, and trial.

    Every bid meets the same prizes and the same whims, so luck cancels when they are compared.
    Given `their_mixes`, the others make this one bid by those, and not in their styles.
    """
    seats = len(now.hands)
    cards = len(now.hands[0])
    trials = ceil(effort * min(MOST_ROUNDS, WORK // (seats * cards * cards)))
    lowest = 1 + now.aces_high
    each = np.arange(trials)
    shape = (seats, cards, trials)

    # A hand is a set of bits, with the lowest card of the suit at bit 0.
    held = np.array([sum(1 << card - lowest for card in hand) for hand in now.hands], np.int32)
    hands = np.broadcast_to(held[:, None, None], shape).copy()
    points = np.broadcast_to(np.array(now.points, np.int32)[:, None, None], shape).copy()
    piles = rng.permuted(np.tile(np.array(now.unturned, int), (trials, 1)), axis=1)
    piles, standings = np.pad(piles, ((0, 0), (0, 1))), _standings(piles)
    offer = np.full(shape[1:], now.offer)
    turned = np.zeros(shape[1:], int)
    drawn = np.array([rng.choice(STYLES, trials, p=chances) for chances in styles])
    boldness, wildness, whims = drawn.transpose(2, 0, 1)[:, :, None]

    for left in range(cards, 0, -1):
        errors = boldness + wildness * rng.standard_normal(whims.shape)
        aims = standings[each, turned, offer.clip(max=KING + 2)] + errors
        places = (aims * (left - 1) + 0.5).astype(np.int32).clip(0, left - 1)
        on_a_whim = rng.random(whims.shape) < whims
        np.copyto(places, rng.integers(left, size=whims.shape, dtype=np.int32), where=on_a_whim)
        if left == cards:
            places[0] = np.arange(cards)[:, None]
            for seat, chances in enumerate(their_mixes, 1):
                places[seat] = rng.choice(cards, trials, p=chances)
        bids = _nth_card().take(hands * KING + places)
        hands ^= bids
        winning = _winning_bid(now.aces_high, now.psych).take(_uncancelled(bids))
        points += (bids == winning) * offer

        offer *= (winning == 0) & (now.ties != "bye-bye")
        turning = (offer == 0) | (now.ties == "add")
        offer += piles[each, turned] * turning
        turned += turning
    return points


def _standings(piles: Ints) -> Floats:
    """By trial, prizes turned and offer: the share of the prizes to come that are smaller."""
    smaller = piles[:, :, None] < np.arange(KING + 3)
    to_come = np.arange(piles.shape[1], 0, -1)[:, None]
    shares: Floats = smaller[:, ::-1].cumsum(axis=1)[:, ::-1] / to_come
    return np.pad(shares, ((0, 0), (0, 1), (0, 0)))


def _uncancelled(bids: Ints) -> Ints:
    once = np.zeros_like(bids[0])
    twice = np.zeros_like(bids[0])
    for bid in bids:
        twice |= once & bid
        once |= bid
    alone: Ints = once ^ twice
    return alone


@cache
def _nth_card() -> Ints:
    """The bit of each hand's lowest card, second lowest and so on, flattened."""
    missing = ~np.arange(1 << KING)[:, None] >> np.arange(KING) & 1
    return (1 << missing.argsort(axis=1, kind="stable")).astype(np.int32).ravel()


@cache
def _winning_bid(aces_high: bool, psych: bool) -> Ints:
    """For each set of uncancelled bids, the bit of the one that wins, or 0."""
    table = np.zeros(1 << KING, np.int32)
    for bids in range(1, len(table)):
        if bids.bit_count() <= Gops.sizes[-1]:
            bits = [bit for bit in range(KING) if bids >> bit & 1]
            winner, _, _ = judge([rank_of(bit + 1 + aces_high) for bit in bits], aces_high, psych)
            table[bids] = 0 if winner is None else 1 << bits[winner]
    return table
