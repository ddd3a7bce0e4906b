"""Parcel in sentences."""

from cardtable.engine.cards import faces
from cardtable.engine.moves import Event
from cardtable.engine.words import Words

from .rules import View

_DID = {"pass": "passed", "given": "got", "play": "played", "trick": "took"}


class ParcelWords(Words[View]):
    def status(self) -> str:
        return "Tricks {} to {}".format(*self.view.tricks)

    def task(self) -> str:
        return "pass" if self.view.passing else "play"

    def prompt(self) -> str:
        return f"pass {self.sight.options['passed']} cards" if self.view.passing else "play a card"

    def tell(self, event: Event) -> str:
        return f"{self.who(event)} {_DID[event.kind]} {faces(event.cards)}".strip()
