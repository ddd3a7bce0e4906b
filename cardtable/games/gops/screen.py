"""GOPS: seats round a table, or for a crowd a ledger over it."""

from typing import Any

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtable.engine.cards import Card
from cardtable.engine.sight import Sight
from cardtable.engine.text import counted
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.faces import MEDIUM
from cardtable.ui.drawing.layout import NARROW, SMALLEST
from cardtable.ui.drawing.plates import NO_ROLE, Role
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.drawing.seats import baize
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.hand_table import HandTable

from .bidding import worth
from .ledger import ledger, rank_row
from .middle import draw_middle, rows_for, to_come_label
from .rules import View
from .words import GopsWords


class GopsTable(HandTable[View]):
    BINDINGS = [Binding("tab", "sheet", "Scores", key_display="Tab", tooltip="Scores by round")]
    verb = "Bid"
    usual_hand = 13
    has_buttons = False
    _sheet_open = False
    _shown_scene: Scene[View] | None = None

    def show(self, scene: Scene[View]) -> None:
        """When a computer seals its bid is of no interest while a person here still has to bid.

        Leaving that out spares drawing the table twice for each prize.
        """
        sight = scene.sight
        if scene.to_act:
            people = tuple(seat for seat in sight.waiting if not scene.seats[seat].computer)
            events = tuple(event for event in sight.events if event.kind != "seal")
            scene = scene._replace(sight=sight._replace(waiting=people, events=events))
        if scene == self._shown_scene:
            self.scene = scene
        else:
            self._shown_scene = scene
            super().show(scene)

    def least_size(self) -> Size:
        return SMALLEST + Size(0, max(0, len(self.scene.seats) - 5))

    def middle_rows(self, card: Size) -> int:
        players = len(self.scene.seats)
        if not self._seats_fit(self.outer_size.width):
            return card.height + players
        # With room to spare, a row parts the cards from the seats.
        return rows_for(card, self.outer_size.width) + (1 if card.height > MEDIUM.height else 0)

    def _seats_fit(self, columns: int) -> bool:
        """Whether each seat has room for its unspent cards, and for its last bid as a card."""
        players = len(self.scene.seats)
        return players <= (3 if columns < 100 else 5)

    def order(self, card: Card) -> tuple[int, ...]:
        return (worth(card.rank, bool(self.sight.options["aces-high"])),)

    def first_choice(self, cards: list[Card]) -> Card:
        words = self.words
        prize = words.worth(self.view.offer)
        return min(cards, key=lambda card: abs(words.worth((card,)) - prize))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.words.several_rounds if action == "sheet" else super().check_action(action, ())

    def label_for(self, binding: Binding) -> str:
        if binding.action != "sheet":
            return super().label_for(binding)
        if not self.view.sheet:
            return ""
        return "Cards" if self._sheet_open else "Scores"

    def action_sheet(self) -> None:
        self._sheet_open = not self._sheet_open and bool(self.view.sheet)
        self.changed()

    def score(self, seat: int) -> str:
        return counted(self.view.points[seat], "point")

    def role(self, seat: int) -> Role:
        """What the seat has left to bid. The holder's own cards are in the hand."""
        view = self.view
        if self.sight.outcome:
            return NO_ROLE
        silent = seat in self.sight.waiting or self.scene.seats[seat].computer
        laid = "" if silent else "bid laid"
        if seat == self.scene.holder:
            return Role(f"laid {view.bid.face}" if view.bid else laid, ink="text on shade")
        held = {card.rank for card in view.unspent[seat]}
        close = rank_row(self.sight, held, close=True)
        spaced = rank_row(self.sight, held, close=False)
        if laid:
            return Role(f"{spaced}   {laid}", f"{close} ✓", "bartext on bar")
        return Role(spaced, close, "bartext on bar")

    def draw_table(self, board: Board, area: Region) -> None:
        view = self.view
        over = self.sight.outcome is not None
        sheet = bool(view.sheet) and (self._sheet_open or (over and len(view.sheet) > 1))
        roomy = area.height >= rows_for(MEDIUM, area.width) + 3
        if roomy and not sheet and self._seats_fit(area.width):
            # The seats' rows of ranks say what open hands would.
            to_come = to_come_label(self.sight, area.width)
            # In a wide window the label is clear of a plate in the middle.
            indent = len(to_come) + 1 if NARROW <= area.width < 140 else 0
            middle = self.draw_seats(board, area, open_hands=False, indent=indent)
            if area.width < NARROW:
                board.centre(middle, middle.y, to_come, "dim")
            else:
                board.text(middle.x + 1, middle.bottom, to_come, "bartext on bar")
            draw_middle(board, middle, self.scene, bids=True)
            return
        below = ledger(board, area, self.scene, sheet)
        if below.height >= MEDIUM.height + 4:
            below = baize(board, below.shrink((1, 0, 0, 0)))
        elif sheet or over:
            below = below.shrink((1, 0, 0, 0))  # For the ring round the winning bid.
        if below.height >= (5 if over else 3):
            # The ledger has the last bids, unless it is showing the rounds.
            draw_middle(board, below, self.scene, bids=sheet or over)

    @property
    def words(self) -> GopsWords:
        return GopsWords(self.sight, self.names, self.shorten)


class GopsScreen(GameScreen[GopsTable]):
    table_class = GopsTable

    def notable(self, sight: Sight[Any]) -> bool:
        return sight.events[-1].kind != "seal"

    def pause(self, pace: float) -> float:
        return (0.5 if self.hand_over.to_act else 1.8) * pace
