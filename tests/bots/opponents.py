"""Simple Durak players to measure against, written apart from the bots and their play-outs."""

from collections import Counter

from cardtable.bots.durak.habits import going_round


def cheapest(sight, random):
    """Cheapest card first. While there is a stock, a trump is spent only to beat a card."""
    view = sight.view
    return _first(sight, random, lambda move: move.verb == "beat" or not view.table)


def spender(sight, random):
    """Cheapest card first, even if that means adding a trump."""
    return _first(sight, random, lambda move: True)


def hoarder(sight, random):
    """Never spends a trump while there is a stock, unless it must lead one."""
    return _first(sight, random, lambda move: not sight.view.table)


def pairs(sight, random):
    """Leads the plain rank that it has most of, and otherwise plays as `cheapest`."""
    view = sight.view
    plain = [move for move in sight.moves if move.card and move.card.suit != view.trump.suit]
    if view.table or not plain or going_round(sight):
        return cheapest(sight, random)
    held = Counter(move.card.rank for move in plain)
    return min(plain, key=lambda move: (-held[move.card.rank], move.card.high))


def _first(sight, random, may_trump):
    if going_round(sight):
        return random.choice(sight.moves)
    trumps, stock = sight.view.trump.suit, sight.view.stock
    moves = [
        move
        for move in sight.moves
        if move.card and (move.card.suit != trumps or not stock or may_trump(move))
    ]
    return min(
        moves,
        key=lambda move: (move.card.suit == trumps, move.verb == "beat", move.card.high),
        default=sight.moves[-1],
    )
