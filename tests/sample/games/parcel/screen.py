"""Parcel: the trick in the middle, and the seats round it."""

from textual.geometry import Region

from cardtable.engine.cards import faces
from cardtable.engine.moves import Event
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import fitting, smaller
from cardtable.ui.drawing.ring import seat_round
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.hand_table import HandTable

from .rules import View


class ParcelTable(HandTable[View]):
    @property
    def verb(self) -> str:
        return "Pass" if self.view.passing else "Play"

    def draw_table(self, board: Board, area: Region) -> None:
        view = self.view
        most = self.hand_size()
        seats = [self.plate(seat, cards=count) for seat, count in enumerate(view.counts)]
        area = seat_round(board, area, seats, self.scene.holder, smaller(most).height).middle
        size = fitting(area.width // 3 - 1, area.height, most)
        left = area.x + (area.width - 3 * (size.width + 1)) // 2
        for at, card in enumerate(view.trick):
            x = left + at * (size.width + 1)
            seat = (view.turn - len(view.trick) + at) % 4
            board.card(Sprite(card, x, area.y, size, key=card, source=seat))

    def status(self) -> str:
        return "Tricks {} to {}".format(*self.view.tricks)

    def task_now(self) -> str:
        return self.verb.lower()

    def prompt(self) -> str:
        return f"pass {self.sight.options['passed']} cards" if self.view.passing else "play a card"

    def tell(self, event: Event) -> str:
        did = {"pass": "passed", "given": "got", "play": "played", "trick": "took"}[event.kind]
        return f"{self.who(event)} {did} {faces(event.cards)}".strip()


class ParcelScreen(GameScreen[ParcelTable]):
    table_class = ParcelTable
