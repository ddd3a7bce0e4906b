"""One true sentence for a move."""

from collections import Counter

from cardtable.engine.cards import JACK, KING, QUEEN, SUIT_NAMES, without
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight
from cardtable.engine.text import counted

from ..rules import View
from .knowledge import Knowledge
from .masks import BITS, FOLLOWERS


def why(sight: Sight[View], move: Move) -> str:
    return plain_reason(sight, move) or "Did best over many guesses at the hidden cards"


def plain_reason(sight: Sight[View], move: Move) -> str:
    """What this move has for it, or '' if that can't be put simply."""
    view = sight.view
    card = move.card
    playable = [each.card for each in sight.moves if each.card]
    if card is None:
        return "Keeps your cards for a better moment" if playable else "Passing saves you a draw"
    rest = without(view.hand, card)
    if not rest:
        return "Your last card wins the game"

    followers = FOLLOWERS[str(sight.options["faces"])][BITS[card]]
    if card.rank == JACK:
        return f"Makes the next player draw {counted(min(2, view.pile), 'card')}"
    if card.rank == QUEEN and any(BITS[each] & followers for each in rest):
        return "Lets you play another card at once"
    known = Knowledge(sight)
    possible = followers & sum(known.unseen)
    next_hand = known.ruled_out[(sight.waiting[0] + 1) % len(view.counts)]
    may_follow = [ruled_out for ruled_out in next_hand if possible & ~ruled_out]
    if not may_follow:
        return "The next player has nothing to put on it"
    if len(may_follow) == 1 and len(next_hand) > 1:
        return "The next player's draws show they may be stuck on it"

    kept = max((each.rank for each in playable if each != card), default=0)
    if kept == KING > card.rank:
        return "Keeps your king, which goes on anything"
    if kept >= JACK > card.rank:
        return f"Keeps your {'jack' if kept == JACK else 'queen'} for when it matters more"
    suits = Counter(each.suit for each in rest)
    if suits[card.suit] == max(suits.values()):
        return f"Leaves {SUIT_NAMES[card.suit]}s on top, and you hold {suits[card.suit]} more"
    return ""
