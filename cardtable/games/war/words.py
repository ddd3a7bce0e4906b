"""War in sentences."""

from cardtable.engine.moves import Event
from cardtable.engine.words import Words

from .rules import View


class WarWords(Words[View]):
    def status(self) -> str:
        number = self.view.battles + 1 if self.view.at_war else max(1, self.view.battles)
        limit = self.sight.options["battles"]
        return f"Battle {number} of {limit}" if limit else f"Battle {number}"

    def task(self) -> str:
        return "flip"

    def prompt(self) -> str:
        return "it's war! Flip to lay the cards" if self.view.at_war else "flip the next card"

    def tell(self, event: Event) -> str:
        if event.seat is None:
            one, other = event.cards
            return f"{one.face} met {other.face}: war!"
        loser = 1 - event.seat
        winning = event.cards[event.seat]
        losing = event.cards[loser]
        took = f"{self.who(event)} took {event.number}"
        if winning.rank == losing.rank:
            return f"{took}: {self.whom(loser)} had no card left"
        return f"{winning.face} beat {losing.face}: {took}"
