"""Duo: the draw pile, the discards, and what may go on them."""

from textual.binding import Binding
from textual.geometry import Region

from cardtable.engine.cards import KING, QUEEN
from cardtable.engine.moves import Event
from cardtable.engine.text import counted
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import UNCOVERED, Look, fitting
from cardtable.ui.drawing.pile import pile
from cardtable.ui.drawing.ring import seat_round
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.hand_table import HandTable

from .rules import DRAW, View, wanted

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

    def task_now(self) -> str:
        return "go again or pass" if self.view.again else "play"

    def prompt(self) -> str:
        stuck = DRAW in self.sight.moves
        if self.view.again:
            return f"your queen earns another turn: {'draw' if stuck else 'play'} or pass"
        top = self.view.discards[-1].face
        return f"nothing goes on the {top}: draw a card" if stuck else f"play a card on the {top}"

    def tell(self, event: Event) -> str:
        who = self.who(event)
        match event:
            case Event("start", _, (card,)):
                return f"The first card is {card.face}"
            case Event("play", _, (card,), left):
                effects = {QUEEN: ": another turn", KING: ", which goes on anything"}
                effect = effects.get(card.rank, "") if left else ", the last card"
                return f"{who} played {card.face}{effect}"
            case Event("penalty", int(seat), _, number):
                return f"The jack made {self.whom(seat)} draw {counted(number, 'card')}"
            case Event("draw"):
                return f"{who} couldn't play, and drew a card"
            case Event("pass"):
                return f"{who} passed"
        return ""


class DuoScreen(GameScreen[DuoTable]):
    table_class = DuoTable
    BINDINGS = [
        Binding("d", "move('draw')", tooltip="Draw"),
        Binding("p", "move('pass')", tooltip="Pass after a queen"),
    ]
