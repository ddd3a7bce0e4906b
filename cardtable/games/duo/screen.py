"""Duo: the draw pile, the discards, and what may go on them."""

from textual.binding import Binding
from textual.geometry import Region

from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import UNCOVERED, Look, fitting
from cardtable.ui.drawing.pile import caption, pile
from cardtable.ui.drawing.plates import NO_ROLE, Role
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.hand_table import HandTable

from .rules import DRAW, View
from .words import wanted

_FEW = 6
_DISCARDS = 4
"""How many of them show."""
_CAPTIONS = 36
"""Columns: for the words under the two piles."""


class DuoTable(HandTable[View]):
    def role(self, seat: int) -> Role:
        """None, since the count of cards is the score."""
        return NO_ROLE

    def draw_table(self, board: Board, area: Region) -> None:
        view = self.view
        area = self.draw_seats(board, area)
        size = fitting(area.width // 3, area.height - 1)
        step = 3 if size.width < 11 or area.width < 60 else size.width // 2 + 1
        y = area.y + (area.height - size.height) // 2
        wide = max(2 * size.width + 3 + step * (_DISCARDS - 1), _CAPTIONS)
        left = area.x + (area.width - wide) // 2

        heap = pile(board, left, y, size, view.pile, "deck")
        board.target(heap, DRAW)
        if 0 < view.pile <= _FEW:
            caption(board, heap, f"Ends in {view.pile}", "warn bold")
        else:
            caption(board, heap, f"{view.pile} to draw")

        top = Region(left + wide - size.width, y, *size)
        player = next((e.seat for e in reversed(self.sight.events) if e.kind == "play"), "deck")
        recent = view.discards[-_DISCARDS:]
        for depth, card in reversed(list(enumerate(reversed(recent)))):
            look: Look = "dull" if depth else "plain"
            showing = step if depth else UNCOVERED
            x = top.x - step * depth
            board.card(Sprite(card, x, y, size, look, card, player, showing=showing))
        if self.sight.outcome:
            return
        words = f"Play {wanted(recent[-1], self.sight.options['faces'] == 'colour')}"
        overhang = max(0, top.x + (size.width + len(words)) // 2 + 1 - area.right)
        caption(board, top.translate((-overhang, 0)), words, "text")


class DuoScreen(GameScreen[DuoTable]):
    table_class = DuoTable
    BINDINGS = [
        Binding("d", "move('draw')", tooltip="Draw"),
        Binding("p", "move('pass')", tooltip="Pass after a queen"),
    ]
