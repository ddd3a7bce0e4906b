"""Perfect play for the last two players, once the stock is empty and both hands can be deduced."""

from itertools import combinations
from typing import Literal

from cardtable.bots.durak.bout import Bout
from cardtable.bots.durak.masks import BEATERS, SAME_RANK, each
from cardtable.games.durak.position import HAND

Aim = Literal["win", "draw", "swindle"]
"""To win by force; at least to draw by force; or to win if the other always plays cheapest."""
_MOST_BOUTS = 40


class TooHard(Exception):
    """The search has used up its nodes."""


class Endgame:
    """Proves that one seat can reach its aim.

    Each step says whether the player who acts gets their way, and `mine` whether that player is
    the one proving. Transfers can go round in a circle: that counts against the prover, so a
    proof is always sound.
    """

    def __init__(self, rules: str, aim: Aim, nodes: int) -> None:
        self._nodes = nodes
        self._simple, self._transfers = rules == "simple", rules == "perevodnoy"
        self._draw_will_do, self._naive = aim == "draw", aim == "swindle"
        self._known: dict[tuple[int, int, bool], bool] = {}
        self._bouts = 0

    def forces(self, bout: Bout, hands: list[int], seat: int) -> bool:
        """Whether `seat` gets there from this bout, whatever the other does."""
        _, leader, defender, unbeaten, table, ranks, room, taking, first_asked = bout
        attacker = next(other for other in bout.playing if other != defender)
        attacks, defends, mine = hands[attacker], hands[defender], seat == attacker
        if first_asked > (attacker - leader) % len(hands):
            room = 0
        if taking:
            return self._pile(attacks, defends | table, ranks, room, mine) == mine
        if unbeaten:
            return self._defend(attacks, defends, unbeaten, table, ranks, room, not mine) != mine
        return self._add(attacks, defends, table, ranks, room, mine) == mine

    def _lead(self, attacks: int, defends: int, mine: bool) -> bool:
        if not attacks or not defends:
            return mine == self._draw_will_do if attacks == defends else not attacks
        key = (attacks, defends, mine)
        if key in self._known:
            return self._known[key]
        if self._bouts == _MOST_BOUTS:
            return not mine
        self._known[key] = not mine
        self._bouts += 1
        room, cards, wins = min(HAND, defends.bit_count()) - 1, attacks, False
        while cards and not wins:
            card = cards & -cards
            cards = 0 if self._naive and not mine else cards ^ card
            wins = not self._defend(
                attacks ^ card, defends, card, card, SAME_RANK[card], room, not mine
            )
        self._bouts -= 1
        self._known[key] = wins
        return wins

    def _defend(
        self, attacks: int, hand: int, unbeaten: int, table: int, ranks: int, room: int, mine: bool
    ) -> bool:
        self._nodes -= 1
        if self._nodes < 0:
            raise TooHard
        if self._simple and not attacks:
            return False
        naive = self._naive and not mine
        if self._transfers and unbeaten == table:
            free = min(HAND, attacks.bit_count()) - table.bit_count() - 1
            for card in each(hand & ranks if free >= 0 else 0):
                passed = table | card
                if not self._defend(hand ^ card, attacks, passed, passed, ranks, free, not mine):
                    return True
                if naive:
                    return False

        # Nobody may add a card until all are beaten, so the order of beating makes no difference.
        attack = unbeaten & -unbeaten
        cards, rest = hand & BEATERS[attack], unbeaten ^ attack
        while cards:
            card = cards & -cards
            cards ^= card
            left, laid, more = hand ^ card, table | card, ranks | SAME_RANK[card]
            if (
                self._defend(attacks, left, rest, laid, more, room, mine)
                if rest
                else not self._add(attacks, left, laid, more, room, not mine)
            ):
                return True
            if naive:
                return False
        return not self._pile(attacks, hand | table, ranks, room, not mine)

    def _add(self, hand: int, defends: int, table: int, ranks: int, room: int, mine: bool) -> bool:
        cards = hand & ranks if room else 0
        while cards:
            card = cards & -cards
            cards ^= card
            if not self._defend(
                hand ^ card, defends, card, table | card, ranks, room - 1, not mine
            ):
                return True
            if self._naive and not mine:
                return False
        return not self._lead(defends, hand, not mine)

    def _pile(self, hand: int, defends: int, ranks: int, room: int, mine: bool) -> bool:
        if room and hand & ranks and not self._simple:
            cards = each(hand & ranks)
            for count in range(min(room, len(cards)), 0, -1):
                for pile in map(sum, combinations(cards, count)):
                    self._nodes -= 1
                    if self._lead(hand ^ pile, defends | pile, mine):
                        return True
                    if self._naive and not mine:
                        return False
        return self._lead(hand, defends, mine)
