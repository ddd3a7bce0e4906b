"""Go Fish in sentences."""

from cardtable.engine.cards import RANKS, faces
from cardtable.engine.moves import Event
from cardtable.engine.words import Words

from .rules import View


class GoFishWords(Words[View]):
    def status(self) -> str:
        return f"Books {' to '.join(map(str, self.view.books))}"

    def task(self) -> str:
        return "ask"

    def prompt(self) -> str:
        return "ask for a rank that you hold"

    def tell(self, event: Event) -> str:
        who = self.who(event)
        match event:
            case Event("ask", other=int(asked), number=rank, cards=given):
                answer = f"got {faces(given)}" if given else "went fishing"
                return f"{who} asked {self.whom(asked)} for a {RANKS[rank]}, and {answer}"
            case Event("book", cards=book):
                return f"{who} laid {faces(book)}"
        return ""
