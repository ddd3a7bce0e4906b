"""Parcel: the trick in the middle, and the seats round it."""

from textual.geometry import Region

from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import fitting
from cardtable.ui.drawing.pile import centred
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.hand_table import HandTable

from .rules import View


class ParcelTable(HandTable[View]):
    @property
    def verb(self) -> str:
        return "Pass" if self.view.passing else "Play"

    def draw_table(self, board: Board, area: Region) -> None:
        view = self.view
        area = self.draw_seats(board, area)
        size = fitting(area.width // 3 - 1, area.height)
        for at, (x, y) in enumerate(centred(area, size, 3)[: len(view.trick)]):
            card = view.trick[at]
            seat = (view.turn - len(view.trick) + at) % 4
            board.card(Sprite(card, x, y, size, key=card, source=seat))


class ParcelScreen(GameScreen[ParcelTable]):
    table_class = ParcelTable
