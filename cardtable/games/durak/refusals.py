"""Why a move is refused."""

from cardtable.engine.cards import RANKS, SUIT_NAMES
from cardtable.engine.moves import Move
from cardtable.engine.options import Options
from cardtable.engine.text import counted, listed

from .position import Pair, View, laid


def why_not(view: View, seat: int, move: Move, options: Options) -> str:
    card = move.card
    if move.verb == "transfer" and options["rules"] != "perevodnoy":
        return "An attack can be transferred only in perevodnoy"
    if seat == view.defender and move.verb in ("attack", "pass"):
        return "You are defending: beat the attack or take it"
    if seat != view.defender and move.verb not in ("attack", "pass"):
        return f"You are attacking: only the defender can {move.verb}"
    if card is None:
        return "You can't pass yet: lead a card"
    played = move.cards if move.verb == "attack" else (card,)
    if len(played) > 1 and not options["together"]:
        return "Lay one card at a time: this game is without the option together"
    if missing := [each.face for each in played if each not in view.hand]:
        return f"You don't hold {listed(missing, 'or')}"
    if any(each.rank != card.rank for each in played):
        return "Cards that are laid together must be of one rank"
    if view.opening:
        return f"You must open with {view.opening.face}, the lowest card that is not a trump"
    if move.verb == "attack":
        if len(played) > (room := view.limit - len(view.table)):
            return f"This bout has room for only {counted(room, 'more card')}"
        ranks = dict.fromkeys(RANKS[each.rank] for each in laid(view.table))
        return f"{card.face} can't be added: only a rank on the table can ({listed(ranks, 'or')})"
    if move.verb == "transfer":
        first = view.table[0].attack
        if any(pair.defence for pair in view.table):
            return "It is too late to transfer: you have beaten a card"
        if card.rank != first.rank:
            return f"{card.face} can't transfer the attack: only another {RANKS[first.rank]} can"
        needed = counted(len(view.table) + 1, "card")
        return f"You can't transfer: the next player doesn't hold {needed}"

    attack = move.cards[0]
    if Pair(attack) not in view.table:
        return f"{attack.face} is not waiting to be beaten"
    if card.suit == attack.suit:
        return f"{card.face} can't beat {attack.face}: it is lower"
    if attack.suit == view.trump.suit:
        return f"{card.face} can't beat {attack.face}: only a higher trump can"
    suit = SUIT_NAMES[attack.suit]
    return f"{card.face} can't beat {attack.face}: it is neither a {suit} nor a trump"
