"""A whole game from mid-bout, with every seat playing its cheapest card.

At a larger table, where no search takes over, seats lead their pairs once the stock is gone.

This repeats the rules in one flat function, because a move may need thousands of such games and
calls are what Python is slow at. The tests hold it to the real rules.
"""

from functools import lru_cache

from cardtable.bots.durak.bout import Bout
from cardtable.bots.durak.masks import BEATERS, PACK, PLAIN, SAME_RANK, pairs
from cardtable.bots.durak.worth import LEAD, worth
from cardtable.games.durak.position import HAND

LATE = 4
"""With no more than this in the stock, trumps are no longer saved."""


def play_out(
    bout: Bout, hands: list[int], stock: list[int], rules: str, seat: int, bouts: int = 60
) -> float:
    """How many of those still playing go out before `seat`, with a half for each who ties.

    An estimate, if the game outlasts this many bouts. Uses up `hands` and `stock`.
    """
    playing, leader, defender, unbeaten, table, ranks, room, taking, first_asked = bout
    simple, transfers, players = rules == "simple", rules == "perevodnoy", len(hands)
    started, turns = len(playing), _turns(playing)
    # Under simple rules the leader may be out already.
    attackers = [each for each in playing if each != defender]
    attackers.sort(key=lambda each: (each - leader) % players)
    asked = [each for each in attackers if (each - leader) % players >= first_asked]
    mover = seat

    for _ in range(bouts):
        spare = PLAIN if len(stock) > LATE else PACK
        while True:
            if simple and not stock and not hands[mover]:
                if mover == seat:
                    return started - len(playing)
                if mover in playing:
                    playing = tuple([each for each in playing if each != mover])
                    if len(playing) == 1:
                        return started - 1
            if unbeaten and not taking:
                mover, hand, asked = defender, hands[defender], attackers
                if transfers and unbeaten == table and (card := hand & ranks & spare):
                    target, others = turns[defender]
                    free = min(HAND, hands[target].bit_count()) - table.bit_count() - 1
                    if free >= 0:
                        card &= -card
                        hands[defender] ^= card
                        unbeaten = table = table | card
                        defender, attackers, room = target, others, free
                        continue
                attack = unbeaten & -unbeaten
                if card := hand & BEATERS[attack]:
                    card &= -card
                    hands[defender] ^= card
                    unbeaten ^= attack
                    table |= card
                    ranks |= SAME_RANK[card]
                    continue
                taking = True
            if not room or (taking and simple):
                break
            for mover in asked:
                if card := hands[mover] & ranks & spare:
                    card &= -card
                    hands[mover] ^= card
                    unbeaten |= card
                    table |= card
                    room -= 1
                    break
            else:
                mover = defender
                break

        if taking:
            hands[defender] |= table
        if stock:
            for each in (*attackers, defender):
                for _ in range(HAND - hands[each].bit_count()):
                    if stock:
                        hands[each] |= stock.pop()
        if not stock and hands.count(0) > players - len(turns):
            out = [each for each in (*attackers, defender) if not hands[each] and each in playing]
            if seat in out:
                return started - len(playing) + (out.index(seat) if simple else (len(out) - 1) / 2)
            playing = tuple([each for each in playing if hands[each]])
            if len(playing) == 1:
                return started - 1
            while not hands[defender]:
                defender, taking = turns[defender][0], False
            if taking:
                defender, taking = _turns(playing)[defender][0], False
            turns = _turns(playing)

        mover = turns[defender][0] if taking else defender
        defender, attackers = turns[mover]
        hand = hands[mover]
        card = (players > 2 and not stock and pairs(hand)) or hand
        card &= -card
        hands[mover] ^= card
        unbeaten, table, ranks, taking = card, card, SAME_RANK[card], False
        room = min(HAND, hands[defender].bit_count()) - 1

    hands[mover] |= table
    worths = {each: worth(hands[each]) + LEAD * (each == mover) for each in playing}
    ahead = sum(0.5 + worths[each] - worths[seat] for each in playing if each != seat)
    return started - len(playing) + ahead


@lru_cache(maxsize=64)
def _turns(playing: tuple[int, ...]) -> dict[int, tuple[int, list[int]]]:
    """For each leader, the defender and the attackers in the order that they are asked."""
    rounds = [playing[at:] + playing[:at] for at in range(len(playing))]
    return {leader: (defender, [leader, *rest]) for leader, defender, *rest in rounds}
