"""Duo: the draw pile, the discards, and what may go on them."""

from textual.binding import Binding
from textual.geometry import Region

from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import UNCOVERED, Look, fitting
from cardtable.ui.drawing.pile import pile
from cardtable.ui.drawing.ring import seat_round
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.hand_table import HandTable

from .rules import DRAW, View
from .words import wanted

_FEW = 6


class DuoTable(HandTable[View]):
    def draw_table(self, board: Board, area: Region) -> None:
        view = self.view
        most = self.table_size()
        seats = [self.plate(seat, cards=count) for seat, count in enumerate(view.counts)]
        area = seat_round(board, area, seats, self.scene.holder, most.height + 1).middle
        size = fitting(area.width // 4, area.height - 1, most)
        y = area.y + (area.height - size.height - 1) // 2
        left, right = area.split_vertical(area.width * 2 // 5)
        heap = pile(board, left.right - size.width - 4, y, size, view.pile, "deck")
        board.target(heap, DRAW)
        few = 0 < view.pile <= _FEW
        caption = f"Ends in {view.pile}" if few else f"{view.pile} to draw"
        board.centre(heap.grow((0, 3, 0, 3)), heap.bottom, caption, "warn bold" if few else "dim")
        player = next((e.seat for e in reversed(self.sight.events) if e.kind == "play"), "deck")
        recent = view.discards[-4:]
        x = right.x + 9
        for depth, card in zip(range(len(recent) - 1, -1, -1), recent, strict=True):
            look: Look = "dull" if depth else "plain"
            showing = 3 if depth else UNCOVERED
            board.card(Sprite(card, x - 3 * depth, y, size, look, card, player, showing=showing))
        fits = wanted(recent[-1], self.sight.options["faces"] == "colour")
        words = f"Play {fits}"
        start = min(x + (size.width - len(words)) // 2, right.right - len(words))
        board.prose(max(heap.right + 4, start), heap.bottom, words)


class DuoScreen(GameScreen[DuoTable]):
    table_class = DuoTable
    BINDINGS = [
        Binding("d", "move('draw')", tooltip="Draw"),
        Binding("p", "move('pass')", tooltip="Pass after a queen"),
    ]
