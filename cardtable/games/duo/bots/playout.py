"""A rule of thumb, and a whole game played by it. The tests hold this to the real rules."""

from .masks import JACKS, KINGS, NUMBERS, QUEENS

CLOSE = 2
"""A player with no more cards than this is about to win."""


def pick(playable: int, hand: int, next_holds: int) -> int:
    """Court cards fit more often, so keep them until the end is near. Keep pairs too."""
    if playable & QUEENS and not hand & NUMBERS:
        cards = playable & QUEENS
    elif playable & JACKS and next_holds <= CLOSE:
        cards = playable & JACKS
    else:
        cards = playable & NUMBERS or playable & JACKS or playable & QUEENS or playable & KINGS
    cards = cards & ~_paired(hand) or cards
    return cards & -cards


def _paired(hand: int) -> int:
    """Every card of a rank that this hand holds twice. Each suit is 13 bits."""
    a, b, c, d = hand, hand >> 13, hand >> 26, hand >> 39
    return ((a & b | c & d | (a | b) & (c | d)) & 0x1FFF) * 0x8004002001


def play_out(
    hands: list[int], pile: list[int], top: int, seat: int, card: int, followers: dict[int, int]
) -> float:
    """This seat's share of the win after playing `card`, or passing if it is 0.

    Uses up `hands` and `pile`, whose top card is last.
    """
    turn, players = seat, len(hands)
    while True:
        if card:
            hands[turn] ^= card
            if not hands[turn]:
                return turn == seat
            top = card
        again = card & QUEENS
        if not again:
            turn = (turn + 1) % players
            if card & JACKS:
                hands[turn] |= sum(pile[-2:])
                del pile[-2:]
        if not pile:
            counts = [hand.bit_count() for hand in hands]
            return (counts[seat] == min(counts)) / counts.count(min(counts))
        hand = hands[turn]
        card = hand & followers[top]
        if card & (card - 1):
            card = pick(card, hand, hands[(turn + 1) % players].bit_count())
        elif not card and not again:
            hands[turn] |= pile.pop()
