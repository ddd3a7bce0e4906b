"""Parcel: the trick in the middle, and the seats round it."""

from textual.geometry import Region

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


class ParcelScreen(GameScreen[ParcelTable]):
    table_class = ParcelTable
