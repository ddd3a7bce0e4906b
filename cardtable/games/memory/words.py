"""Memory in sentences. None of them recalls a card that has been turned back."""

from cardtable.engine.cards import faces
from cardtable.engine.moves import Event, Move
from cardtable.engine.text import counted
from cardtable.engine.words import Words

from .rules import ROWS, View


class MemoryWords(Words[View]):
    def status(self) -> str:
        if self.sight.outcome:
            return counted(self.view.turns, "turn")
        return f"Turn {self.view.turns + 1} · {counted(len(self.view.places) // 2, 'pair')} left"

    def task(self) -> str:
        return "turn a card"

    def prompt(self) -> str:
        if self.view.up:
            return f"find the match for the {self.view.up[0].card.face}"
        return "turn up a card"

    def move(self, move: Move) -> str:
        return f"turn up {move.place}"

    def tell(self, event: Event) -> str:
        if event.kind == "pair":
            return f"{self.who(event)} found a pair: {faces(event.cards)}"
        return f"{self.who(event)} missed" if event.kind == "miss" else ""

    def why_missed(self) -> str:
        """Only for while the two cards are still up, since it tells something about them."""
        one, other = self.view.missed
        return "the colours differ" if one.card.rank == other.card.rank else "the ranks differ"

    def announce(self, at: int) -> str:
        event = self.sight.events[at]
        if event.kind == "flip":
            return f"{self.who(event)} turned up {event.place}: {faces(event.cards)}"
        return f"{self.who(event)} found a pair" if event.kind == "pair" else self.tell(event)

    def table(self) -> list[str]:
        lines = [self.status(), *map(self._row, ROWS)]
        lines += [f"{up.place} is face up: {up.card.face}" for up in self.view.up]
        return [*lines, self.tally([len(cards) // 2 for cards in self.view.taken], "pair")]

    def _row(self, row: str) -> str:
        places = [place for place in self.view.places if place.startswith(row)]
        if len(places) == self.view.columns:
            return f"{places[0]} to {places[-1]}"
        return ", ".join(places) or f"{row}1 to {row}{self.view.columns} are gone"
