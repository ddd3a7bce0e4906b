"""Go Fish: the pond, and the seats round it."""

from textual.geometry import Region

from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.faces import fitting
from cardtable.ui.drawing.pile import centred, pile
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.hand_table import HandTable

from .rules import View


class GoFishTable(HandTable[View]):
    verb = "Ask"

    def draw_table(self, board: Board, area: Region) -> None:
        area = self.draw_seats(board, area)
        size = fitting(*area.size)
        [(x, y)] = centred(area, size)
        pile(board, x, y, size, self.view.pond, "deck")


class GoFishScreen(GameScreen[GoFishTable]):
    table_class = GoFishTable
