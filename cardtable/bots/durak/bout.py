"""The bout in progress as masks: where every search starts."""

from typing import NamedTuple

from cardtable.bots.durak.masks import SAME_RANK, bits, each, mask
from cardtable.engine.moves import Move
from cardtable.games.durak import TAKE, View
from cardtable.games.durak.position import HAND, laid


class Bout(NamedTuple):
    playing: tuple[int, ...]
    """The seats that are still in the game."""
    leader: int
    defender: int
    unbeaten: int
    table: int
    ranks: int
    """Every card of a rank that is on the table."""
    room: int
    """How many more attack cards the limit allows."""
    taking: bool
    first_asked: int
    """How many seats up from the leader the asking goes on. Those before have passed."""


def after(view: View, seat: int, move: Move) -> Bout:
    """The bout as this move leaves it, before anything is burned, picked up or drawn."""
    trumps, players = view.trump.suit, len(view.counts)
    leader, defender, limit, attacks = view.leader, view.defender, view.limit, len(view.table)
    unbeaten = mask((pair.attack for pair in view.table if not pair.defence), trumps)
    table = mask(laid(view.table), trumps) | mask(move.cards, trumps)
    playing = tuple(other for other, place in enumerate(view.places) if not place)

    if move.verb == "beat":
        unbeaten ^= bits(trumps)[move.cards[0]]
    elif move.card:
        unbeaten |= bits(trumps)[move.card]
        attacks += 1
    if move.verb == "transfer":
        leader, defender = seat, playing[(playing.index(seat) + 1) % len(playing)]
        limit = min(HAND, view.counts[defender])

    first_asked = 0
    if move.verb == "pass" or view.taking:
        first_asked = (seat - leader) % players + (move.verb == "pass")
    ranks = sum({SAME_RANK[card] for card in each(table)})
    taking = view.taking or move == TAKE
    return Bout(
        playing, leader, defender, unbeaten, table, ranks, limit - attacks, taking, first_asked
    )
