"""Duo: the draw pile, the discards, and what may go on them."""

from textual.geometry import Region

from cardtable.engine.cards import KING, QUEEN
from cardtable.engine.moves import Event
from cardtable.engine.text import counted
from cardtable.games.duo import DRAW, PASS, View, wanted
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import HUGE, UNCOVERED, Look, fitting
from cardtable.ui.drawing.pile import mat, pile
from cardtable.ui.drawing.plates import plates
from cardtable.ui.games.holding import HandScene

_FEW = 6


class DuoScene(HandScene[View]):
    bare_moves = (DRAW, PASS)
    key_help = (*HandScene.key_help, ("d", "Draw"), ("p", "Pass after a queen"))

    def draw_table(self, board: Board, area: Region) -> None:
        view = self.view
        seats = [self.plate(s, counted(n, "card"), n) for s, n in enumerate(view.counts)]
        area = plates(board, area, seats, spare=8)
        size = fitting(area.width // 5, area.height - 3, HUGE)
        area = mat(board, area, size.height + 1)
        middle, y = area.x + area.width // 2, area.y + (area.height - size.height - 1) // 2

        heap = pile(board, middle - size.width - 12, y, size, view.pile, "deck")
        board.target(heap, DRAW)
        ink = "ongold on warn bold" if view.pile <= _FEW else "ongold on gold bold"
        board.centre(heap, y + size.height // 2, f" {view.pile} ", ink)
        caption = f"{view.pile} to draw" + ", then it ends" * (0 < view.pile <= _FEW)
        board.centre(heap.grow((0, 9, 0, 9)), heap.bottom, caption, "text bold")

        player = next((e.seat for e in reversed(self.sight.events) if e.kind == "play"), "deck")
        recent = view.discards[-4:]
        for depth, card in zip(range(len(recent) - 1, -1, -1), recent, strict=True):
            x, showing = middle + 6 - 3 * depth, 3 if depth else UNCOVERED
            look: Look = "dull" if depth else "plain"
            board.card(Sprite(card, x, y, size, look, card, player, showing=showing))
        under, top = Region(middle - 6, heap.bottom, size.width + 24, 1), recent[-1]
        fits = wanted(top, self.sight.options["faces"] == "colour")
        board.centre(under, under.y, f"Play {fits}", "text bold")

    def status(self) -> str:
        return f"Draw pile {self.view.pile}"

    def task(self) -> str:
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
