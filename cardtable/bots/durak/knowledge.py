"""Where the cards may be, for a player who remembers every card seen and reads the play."""

from random import Random

from cardtable.bots.durak.masks import BEATERS, PACK, PLAIN, SAME_RANK, bits, each, mask
from cardtable.engine.sight import Sight
from cardtable.games.durak import View
from cardtable.games.durak.position import HAND, laid


class Hand:
    """What the table has learned about one seat's cards."""

    def __init__(self) -> None:
        self.shown = 0
        self.hidden = [0] * HAND
        """For each card that has not shown, oldest first: the cards that it is unlikely to be."""
        self.trust = 0.9
        """How far to believe `hidden`. A player may take or pass by choice."""

    def lacks(self, cards: int) -> None:
        if self.shown & cards:
            self.trust *= 0.7
        else:
            self.hidden = [unlikely | cards for unlikely in self.hidden]

    def plays(self, card: int) -> None:
        if self.shown & card:
            self.shown ^= card
            return
        fits = [unlikely for unlikely in self.hidden if not unlikely & card]
        if not fits:
            self.trust *= 0.5
        self.hidden.remove(fits[0] if fits else self.hidden[-1])


class Knowledge:
    def __init__(self, sight: Sight[View]) -> None:
        view, trumps = sight.view, sight.view.trump.suit
        self.hands = _follow(sight)
        mine = self.hands[sight.waiting[0]]
        mine.shown, mine.hidden = mask(view.hand, trumps), []
        self._bottom = [bits(trumps)[view.trump]] if view.stock else []
        gone = mask(view.burned + laid(view.table), trumps)
        self._unseen = each(PACK - gone - sum(self._bottom) - sum(h.shown for h in self.hands))

    def may_hold(self, seat: int) -> int:
        """Every card that could be in this hand, going by the cards seen and not by the play."""
        return self.hands[seat].shown | (sum(self._unseen) if self.hands[seat].hidden else 0)

    def guess(self, random: Random) -> tuple[list[int], list[int]]:
        """Hands and a stock, top card last, that agree with every card seen."""
        unseen, hands = self._unseen.copy(), [hand.shown for hand in self.hands]
        anything = []
        for seat, hand in enumerate(self.hands):
            trusted = random.random() < hand.trust
            for unlikely in hand.hidden:
                if trusted and unlikely and (fits := [c for c in unseen if not c & unlikely]):
                    card = random.choice(fits)
                    unseen.remove(card)
                    hands[seat] |= card
                else:
                    anything.append(seat)
        random.shuffle(unseen)
        for seat in anything:
            hands[seat] |= unseen.pop()
        return hands, self._bottom + unseen


def _follow(sight: Sight[View]) -> list[Hand]:
    """Go through the game so far, watching every hand as an onlooker would."""
    trumps, hands = sight.view.trump.suit, [Hand() for _ in sight.view.counts]
    spare = PLAIN  # What players part with freely: trumps too, once the stock is gone.
    if len(hands) == 6:  # The trump card was the last one dealt.
        spare = PACK
        hands[-1].shown, hands[-1].hidden = bits(trumps)[sight.view.trump], [0] * (HAND - 1)
    unbeaten = ranks = 0
    for event in sight.events:
        if event.seat is None or event.private:
            continue
        hand, cards = hands[event.seat], [bits(trumps)[card] for card in event.cards]
        if event.kind in ("attack", "transfer", "beat"):
            hand.plays(cards[-1])
            unbeaten ^= cards[0]
            ranks |= SAME_RANK[cards[-1]]
        if event.kind == "beat":
            hand.lacks(BEATERS[cards[0]] & spare & (cards[1] - 1))
        elif event.kind == "take" and unbeaten.bit_count() == 1:
            hand.lacks(BEATERS[unbeaten] & spare)
        elif event.kind == "pass":
            hand.lacks(ranks & spare)
        elif event.kind == "refill":
            spare = PACK if cards else spare
            hand.shown |= sum(cards)
            hand.hidden += [0] * (event.number - len(cards))
        elif event.kind in ("pickup", "burn"):
            hand.shown |= sum(cards) if event.kind == "pickup" else 0
            unbeaten = ranks = 0
    return hands
