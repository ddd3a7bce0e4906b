"""Go Fish: the pond, and the seats round it."""

from textual.geometry import Region

from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.faces import fitting
from cardtable.ui.drawing.pile import pile
from cardtable.ui.drawing.ring import seat_round
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.hand_table import HandTable

from .rules import View


class GoFishTable(HandTable[View]):
    verb = "Ask"

    def draw_table(self, board: Board, area: Region) -> None:
        most = self.table_size()
        seats = [self.plate(seat, cards=count) for seat, count in enumerate(self.view.counts)]
        area = seat_round(board, area, seats, self.scene.holder, most.height).middle
        size = fitting(area.width, area.height, most)
        pile(board, area.x + (area.width - size.width) // 2, area.y, size, self.view.pond, "deck")


class GoFishScreen(GameScreen[GoFishTable]):
    table_class = GoFishTable
