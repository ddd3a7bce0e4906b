"""Duo in sentences."""

from cardtable.engine.cards import JACK, KING, QUEEN, RANKS, SUITS, Card
from cardtable.engine.moves import Event
from cardtable.engine.text import counted, listed
from cardtable.engine.words import Words

from .rules import DRAW, View

_EFFECTS = {QUEEN: ": another turn", KING: ", which goes on anything"}


def wanted(top: Card, by_colour: bool) -> str:
    """What may be played on this card, in a few words."""
    suit = SUITS[top.suit]
    if top.rank == KING:
        return f"{suit} or K"
    choices = [suit, RANKS[top.rank], "K"]
    if by_colour:
        courts = "/".join(RANKS[rank] for rank in (JACK, QUEEN) if rank != top.rank)
        choices.append(f"{'red' if top.red else 'black'} {courts}")
    return listed(choices, "or")


class DuoWords(Words[View]):
    def task(self) -> str:
        return "go again or pass" if self.view.again else "play"

    def prompt(self) -> str:
        stuck = DRAW in self.sight.moves
        if self.view.again:
            return f"your queen earns another turn: {'draw' if stuck else 'play'} or pass"
        top = self.view.discards[-1].face
        return f"nothing goes on the {top}: draw a card" if stuck else f"play a card on the {top}"

    def tell(self, event: Event) -> str:
        who = self.who(event)
        match event:
            case Event("start", cards=(card,)):
                return f"The first card is {card.face}"
            case Event("play", cards=(card,), number=left):
                effect = _EFFECTS.get(card.rank, "") if left else ", the last card"
                return f"{who} played {card.face}{effect}"
            case Event("penalty", seat=int(seat), number=drawn):
                return f"The jack made {self.whom(seat)} draw {counted(drawn, 'card')}"
            case Event("draw"):
                return f"{who} couldn't play, and drew a card"
            case Event("pass"):
                return f"{who} passed"
        return ""

    def table(self) -> list[str]:
        return [
            f"The top card is the {self.view.discards[-1].face}",
            f"{counted(self.view.pile, 'card')} to draw",
            self.holdings(),
        ]
