"""From a Sight to the model, for a player who remembers every card and reads the play."""

from collections.abc import Iterable
from functools import cache
from random import Random

from cardtable.engine.cards import Card, Cards
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight

from ..position import HAND, View, cards_of, laid
from . import model as m

_VERBS = {
    "attack": m.ATTACK, "beat": m.BEAT, "transfer": m.TRANSFER, "take": m.TAKE, "pass": m.PASS
}  # fmt: skip
_RULES = {"simple": m.SIMPLE, "podkidnoy": m.PODKIDNOY, "perevodnoy": m.PEREVODNOY}


@cache
def _bits(trumps: str) -> dict[Card, int]:
    cards = sorted(cards_of(52), key=lambda card: (card.suit == trumps, card.high))
    return {card: 1 << at for at, card in enumerate(cards)}


class Knowledge:
    def __init__(self, sight: Sight[View]) -> None:
        view = sight.view
        options = sight.options
        self._bits = _bits(view.trump.suit)
        self._counts = view.counts
        state = self._state = [0] * m.BOTTOM
        players = state[m.PLAYERS] = len(view.counts)
        state[m.PACK] = self.mask(cards_of(int(options["pack"])))
        state[m.TRUMP] = state[m.SEEN] = self._bits[view.trump]
        if players * HAND == options["pack"]:  # The trump card was the last one dealt.
            state[players - 1] = state[m.TRUMP]
        self._follow(sight)
        if sight.seat is not None:
            state[sight.seat] = self.mask(view.hand)
        state[m.PLACES : m.PLACES + players] = view.places
        state[m.LEFT] = view.places.count(0)
        state[m.RULES] = _RULES[str(options["rules"])]
        state[m.TOGETHER] = int(options["together"])
        state[m.TEAMS] = int(options["teams"])
        state[m.NEIGHBOURS] = int(options["neighbours"])
        state[m.TURN] = sight.waiting[0] if sight.waiting else m.OVER
        state[m.LEAD] = view.lead
        state[m.LEADER] = view.leader
        state[m.DEFENDER] = view.defender
        state[m.TABLE] = self.mask(laid(view.table))
        state[m.TAKING] = int(view.taking)
        state[m.ROOM] = view.limit - len(view.table)
        state[m.STOCK] = view.stock
        state[m.MOST] = 5 if options["first-five"] and not view.burned else HAND
        gone = self.mask(view.burned) | state[m.TABLE]
        state[m.SEEN] |= gone
        in_hands = sum(state[:players])
        under_the_stock = state[m.TRUMP] if view.stock else 0
        unseen = state[m.PACK] - gone - in_hands - under_the_stock
        self._unseen = [bit for bit in self._bits.values() if bit & unseen]

    def mask(self, cards: Iterable[Card]) -> int:
        return sum(map(self._bits.__getitem__, cards))

    def move(self, move: Move) -> int:
        return self._move(move.verb, move.cards)

    def real(self, move: int) -> Move:
        """The game's move for one of the model's."""
        verb = next(verb for verb, code in _VERBS.items() if code == move & m.VERB)
        cards = [card for card in cards_of(52) if self._bits[card] & move & m.CARDS]
        if verb == "beat":
            cards.insert(0, list(self._bits)[m.number(m.target(move))])
        return Move(verb, tuple(cards))

    def may_hold(self, seat: int) -> int:
        """Every card that could be in this hand, going by the cards seen and not by the play."""
        shown = self._state[seat]
        return shown | sum(self._unseen) if shown.bit_count() < self._counts[seat] else shown

    def guess(self, random: Random | None = None) -> m.State:
        """A game that agrees with every card seen. The others are shuffled, or else in order."""
        state = self._state.copy()
        unseen = self._unseen.copy()
        if random:
            random.shuffle(unseen)
        for seat, count in enumerate(self._counts):
            for _ in range(count - state[seat].bit_count()):
                state[seat] |= unseen.pop()
        return [*state, state[m.TRUMP], *unseen] if state[m.STOCK] else state

    def _move(self, verb: str, cards: Cards) -> int:
        if verb == "beat":
            return m.BEAT | m.number(self._bits[cards[0]]) << m.TARGET | self._bits[cards[1]]
        return _VERBS[verb] | self.mask(cards)

    def _follow(self, sight: Sight[View]) -> None:
        """Go through the game so far as an onlooker, to whom a hand is the cards that it showed."""
        state = self._state
        for event in sight.events:
            kind = event.kind
            seat = event.seat
            if seat is None:
                continue
            if kind in _VERBS:
                move = self._move(kind, event.cards)
                state[m.TURN] = seat
                m.watch(state, move)
                if cards := move & m.CARDS:
                    state[seat] &= ~cards
                    state[m.SEEN] |= cards
                    state[m.RANKS] |= m.of_rank(m.rank(cards))
                    state[m.UNBEATEN] ^= m.target(move) if kind == "beat" else cards
            elif kind == "refill":
                state[seat] |= self.mask(event.cards)
                state[m.LACKS + seat] = 0
            elif kind in ("pickup", "burn"):
                state[seat] |= self.mask(event.cards) if kind == "pickup" else 0
                state[m.UNBEATEN] = state[m.RANKS] = 0
