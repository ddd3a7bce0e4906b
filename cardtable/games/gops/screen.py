"""GOPS: the prizes on offer, the last bids, and why one of them won."""

from typing import Any

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtable.engine.cards import Card, Cards
from cardtable.engine.sight import Sight
from cardtable.engine.text import counted
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.columns import clip
from cardtable.ui.drawing.faces import UNCOVERED, Look, fitting
from cardtable.ui.drawing.layout import SMALLEST
from cardtable.ui.drawing.pile import pile, spread
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.hand_table import HandTable

from .bidding import worth
from .ledger import ledger
from .rules import View
from .words import GopsWords


class GopsTable(HandTable[View]):
    BINDINGS = [Binding("tab", "sheet", "Scores", key_display="Tab", tooltip="Scores by round")]
    verb = "Bid"
    usual_hand = 13
    _sheet_open = False

    def least_size(self) -> Size:
        return SMALLEST + Size(0, max(0, len(self.scene.seats) - 5))

    def table_rows(self, card: Size) -> int:
        return len(self.scene.seats) + 3 + card.height

    def order(self, card: Card) -> tuple[int, ...]:
        return (self._worth((card,)),)

    def first_choice(self, cards: list[Card]) -> Card:
        return min(cards, key=lambda card: abs(self._worth((card,)) - self._worth(self.view.offer)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.words.several_rounds if action == "sheet" else super().check_action(action, ())

    def label_for(self, binding: Binding) -> str:
        if binding.action == "sheet":
            return "" if not self.view.sheet else "Cards" if self._sheet_open else "Scores"
        return super().label_for(binding)

    def action_sheet(self) -> None:
        self._sheet_open = not self._sheet_open and bool(self.view.sheet)
        self.changed()

    def draw_table(self, board: Board, area: Region) -> None:
        view = self.view
        players = len(self.names)
        sheet = bool(view.sheet) and (
            self._sheet_open or bool(self.sight.outcome and view.sheet[1:])
        )
        area = ledger(board, area, self.scene, sheet)
        if area.height < (5 if self.sight.outcome else 3):
            return
        captions = area.height >= 5
        size = fitting(area.width // 6, area.height - captions, self.table_size())
        y = area.y + (area.height - size.height - captions + 1) // 2
        # The last bids are in the ledger too, so as cards they give way to a long row of prizes.
        prizes = 2 * size.width + 7 + 3 * len(view.offer)
        bids = (size.width + 2) * players
        if not captions or prizes + bids > area.width:
            bids = 0
        spare = (area.width - prizes - bids) // 2 if bids else 0
        offer, shown = area.split_vertical(area.width - bids - spare)
        if self.sight.outcome:
            shown = area
        else:
            self._draw_offer(board, offer, y, size, captions)
        if bids:
            self._draw_bids(board, shown, y, size)

    def _draw_offer(self, board: Board, area: Region, y: int, size: Size, captions: bool) -> None:
        """The pile, then the prizes, with their words below or else to either side."""
        view = self.view
        words = 0 if captions else 11
        before = words + (max(size.width + 7, 14) if captions else size.width + 4)
        # A long row of prizes takes the room of the pile and the words too.
        if 3 * len(view.offer) + size.width + before + words > area.width:
            before = words = 0
        step, wide = spread(len(view.offer), area.width - before - words - 2, size)
        x = area.x + (area.width - before - wide - words) // 2
        fan = Region(x + before, y, wide, size.height)
        board.anchor("prize", *board.anchors.get(view.last and view.last.winner, (x, y)))
        for at, card in enumerate(view.offer):
            key = ("prize", card, at)
            showing = step if at < len(view.offer) - 1 else UNCOVERED
            board.card(
                Sprite(card, fan.x + at * step, y, size, "plain", key, "deck", "prize", 1, showing)
            )
        if not before:
            return
        pile(board, x + words + 2, y, size, view.pile, "deck")
        left = f"{min(view.pile, len(view.unspent[0]) - 1):2} to come"
        points = counted(self._worth(view.offer), "point")
        if captions:
            board.text(x + max(0, size.width // 2 - 4), fan.bottom, left, "dim")
            board.centre(fan.grow((0, 2, 0, 2)), fan.bottom, points, "text bold")
        else:
            board.text(x, y + size.height // 2, left, "dim")
            board.text(fan.right + 1, y + size.height // 2, points, "text bold")

    def _draw_bids(self, board: Board, area: Region, y: int, size: Size) -> None:
        last = self.view.last
        step = min(size.width + 7, area.width // len(self.names))
        left = area.x + (area.width - step * len(self.names)) // 2
        for seat, name in enumerate(self.names):
            box = Region(left + seat * step, y, step, size.height)
            x = box.x + (step - size.width) // 2
            won = last is not None and last.winner == seat
            board.stamp(Sprite(None, x, y, size, "slot"))
            if last:
                look: Look = "won" if won else "plain"
                look = "dull" if seat in last.cancelled + last.psyched else look
                key = ("bid", seat, last.bids, last.prizes)
                board.card(Sprite(last.bids[seat], x, y, size, look, key))
            board.centre(box, box.bottom, clip(name, step - 1), "text bold" if won else "dim")

    @property
    def words(self) -> GopsWords:
        return GopsWords(self.sight, self.names, clip)

    def _worth(self, cards: Cards) -> int:
        return sum(worth(card.rank, bool(self.sight.options["aces-high"])) for card in cards)


class GopsScreen(GameScreen[GopsTable]):
    table_class = GopsTable

    def notable(self, sight: Sight[Any]) -> bool:
        return sight.events[-1].kind != "seal"

    def pause(self, pace: float) -> float:
        return (0.5 if self.hand_over.to_act else 1.8) * pace
