"""What the discards and the forced draws say about the other hands."""

from random import Random

from cardtable.engine.sight import Sight

from ..rules import View
from .masks import BITS, FOLLOWERS, mask

_DEALT = 7


class Knowledge:
    def __init__(self, sight: Sight[View]) -> None:
        view = sight.view
        followers = FOLLOWERS[str(sight.options["faces"])]
        self._seat = sight.waiting[0]
        self._hand = mask(view.hand)
        shown = self._hand | mask(view.discards)
        self.unseen = [bit for bit in BITS.values() if not bit & shown]
        self.ruled_out = [[0] * _DEALT for _ in view.counts]
        """For each card of each hand, oldest first: the cards that it can't be."""

        top = BITS[view.discards[0]]
        for event in sight.events:
            if event.seat is None:
                continue
            hand = self.ruled_out[event.seat]
            if event.kind == "play":
                top = BITS[event.cards[0]]
                # It may have been a newer card. Taking the oldest that fits claims the least.
                hand.remove(next(cards for cards in hand if not cards & top))
            if event.kind == "draw":
                hand[:] = [cards | followers[top] for cards in hand]
            if event.kind in ("draw", "penalty"):
                hand += [0] * event.number
        self.ruled_out[self._seat] = []

        hidden = [(seat, cards) for seat, hand in enumerate(self.ruled_out) for cards in hand]
        options = [(seat, [bit for bit in self.unseen if not bit & out]) for seat, out in hidden]
        self._options = sorted(options, key=lambda option: len(option[1]))

    def guess(self, random: Random) -> tuple[list[int], list[int]]:
        """Hands and a draw pile that agree with what was seen."""
        hands = [0] * len(self.ruled_out)
        dealt = 0
        hands[self._seat] = self._hand
        for seat, cards in self._options:
            card = random.choice(cards)
            if card & dealt:
                # Two hands can want the same few cards. Then a clue gives way, to stay quick.
                free = [c for c in cards if not c & dealt]
                card = random.choice(free or [c for c in self.unseen if not c & dealt])
            hands[seat] |= card
            dealt |= card
        pile = [card for card in self.unseen if not card & dealt]
        random.shuffle(pile)
        return hands, pile
