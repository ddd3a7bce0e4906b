"""Simple GOPS players to measure against, and tables to seat them at."""

from random import Random

from cardtable import bot, deal


def _nearest(sight, rank):
    """The cheapest card of at least this rank, or else the lowest."""
    moves = sorted(sight.moves, key=lambda move: move.card.rank)
    return next((move for move in moves if move.card.rank >= rank), moves[0])


def above(by):
    """Bids this much over the latest prize, going round from the king to the ace."""
    return lambda sight, random: _nearest(
        sight, (sight.view.offer[-1].rank + by - 1) % sight.options["cards"] + 1
    )


def give_up_low(sight, random):
    """Throws its lowest cards at prizes of up to 5 points, and bids one above the rest."""
    offer = sum(prize.rank for prize in sight.view.offer)
    highest = max(move.card.rank for move in sight.moves)
    return _nearest(sight, 1 if offer <= 5 else min(offer + 1, highest))


SIMPLE = {
    "match the prize": above(0),
    "one above": above(1),
    "two above": above(2),
    "give up the low prizes": give_up_low,
}


def player(name):
    return SIMPLE.get(name) or bot("gops", name)


def play(players, seed, **options):
    """Each seat's share of the win."""
    match = deal("gops", players=len(players), seed=seed, **options)
    randoms = [Random(f"{seed} {seat}") for seat in range(len(players))]
    while match.waiting:
        seat = match.waiting[0]
        match.play(seat, players[seat](match.sight(seat), randoms[seat]))
    winners = match.outcome.winners
    return [(seat in winners) / len(winners) for seat in range(len(players))]


def scores(one, others, deals, seed, seats=2, **options):
    """`one`'s score on each deal, which is played once with it in each seat."""
    found = []
    for number in range(deals):
        tables = [[one if at == seat else others for at in range(seats)] for seat in range(seats)]
        shares = [play(table, f"{seed} {number}", **options) for table in tables]
        found.append(sum(shares[seat][seat] for seat in range(seats)) / seats)
    return found
