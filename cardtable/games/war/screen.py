"""War: two stacks, the battle between them, and a bar that shows who leads."""

from collections.abc import Hashable
from typing import Any

from textual.binding import Binding
from textual.geometry import Region
from textual.timer import Timer

from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight
from cardtable.engine.text import counted
from cardtable.ui.drawing.bars import Button, button_row
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.faces import SHORT, SIZES, UNCOVERED, Look, fitting
from cardtable.ui.drawing.pile import pile, spread
from cardtable.ui.drawing.plates import name_plate
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.game_table import GameTable

from .rules import FLIP, Row, View

AUTO = Action("screen.auto")


class WarTable(GameTable[View]):
    BINDINGS = [
        Binding("left,right,up,down", "other"),
        Binding("enter", "choose"),
    ]
    auto = False
    cursor: Hashable = FLIP

    def draw_table(self, board: Board, area: Region) -> None:
        view = self.view
        names, bar, area = (
            area.split_horizontal(1)[0],
            *area.shrink((1, 0, 0, 0)).split_horizontal(1),
        )
        for seat, half in enumerate(names.split_vertical(names.width // 2)):
            plate = self.plate(seat)._replace(to_move=self.sight.waiting == (seat,))
            name_plate(board, half, plate, counted(view.counts[seat], "card"), plate.tag)
        self._draw_lead(board, bar)
        size = fitting((area.width - 10) // 4, area.height - 1)
        tallest = size.height
        laid = len(self._rows()[0])
        if laid > area.width // 4:
            size = SHORT  # The stacks are nearly gone, and the war needs their room.
        y = area.y + (area.height - size.height + 1) // 2
        for seat, half in enumerate(area.split_vertical(area.width // 2)):
            x = half.right - size.width - 1 if seat else half.x + 3
            board.target(pile(board, x, y, size, view.counts[seat], ("stack", seat)), FLIP)
            inner = half.shrink((0, size.width + 4, 0, 1) if seat else (0, 1, 0, size.width + 4))
            self._draw_row(board, inner, seat, tallest)

    def _rows(self) -> tuple[Row, ...]:
        """The war that is on, or else the last battle, which stays until the next."""
        view = self.view
        return view.last.rows if view.last and not view.rows[0] else view.rows

    def _draw_lead(self, board: Board, area: Region) -> None:
        counts = self.view.counts
        length = min(area.width - 4, 52 * max(1, area.width // 60))
        x = area.x + (area.width - length) // 2
        lengths = [count * length // 52 for count in counts]
        board.text(x, area.y, "·" * length, "dim")
        for seat, left in enumerate((x, x + length - lengths[1])):
            line, ink = ("━", "title") if counts[seat] > min(counts) else ("─", "dim")
            board.text(left, area.y, line * lengths[seat], ink)
        board.text(x + length // 2, area.y, "┃", "text")

    def _draw_row(self, board: Board, area: Region, seat: int, tallest: int) -> None:
        """One side of the battle, towards the middle. A long war takes more lines."""
        view = self.view
        at_war = bool(self.view.rows[0])
        row = self._rows()[seat]
        winner = None if at_war or not view.last else view.last.winner
        for size in SIZES:
            across = max(1, (area.width - size.width) // 3 + 1)
            lines = -(-len(row) // across)
            if size.height <= tallest and lines * size.height <= area.height:
                break
        # Of a war too long for the window, the first cards are left out.
        skipped = max(0, lines - area.height // size.height) * across
        lines -= skipped // across
        step, wide = spread(min(across, max(1, len(row))), area.width, size, gap=-2)
        left = area.x if seat else area.right - wide
        top = area.y + (area.height - size.height * max(1, lines) + 1) // 2
        if not row:
            board.stamp(Sprite(None, left, top, size, "slot"))
        laid_before = max([at + 1 for at, card in enumerate(row[:-1]) if card], default=0)
        for at, card in list(enumerate(row))[skipped:]:
            x, y = left + at % across * step, top + (at - skipped) // across * size.height
            last = at == len(row) - 1
            look: Look = "won" if last and winner == seat else "plain"
            key = (seat, view.battles + at_war, at)
            showing = UNCOVERED if last or at % across == across - 1 else step
            turn = 2 * (at - laid_before)
            board.card(
                Sprite(
                    card, x, y, size, look, key, ("stack", seat), ("stack", winner), turn, showing
                )
            )

    def control_rows(self, area: Region) -> int:
        return 3 if self.scene.holder is not None else super().control_rows(area)

    def draw_controls(self, board: Board, area: Region) -> None:
        if self.scene.holder is not None:
            buttons = [
                Button("Flip (Space)", FLIP),
                Button("Stop (a)" if self.auto else "Auto-play (a)", AUTO),
            ]
            button_row(board, area, area.y + 1, buttons, self.cursor)

    def addressed(self) -> str:
        return ""

    def ask(self) -> str:
        return "the cards are playing themselves" if self.auto else super().ask()

    def action_other(self) -> None:
        self.move_cursor(AUTO if self.cursor == FLIP else FLIP)

    def hovered(self, target: Hashable) -> None:
        if target in (FLIP, AUTO):
            self.move_cursor(target)


class WarScreen(GameScreen[WarTable]):
    """One key flips for everyone at this keyboard."""

    table_class = WarTable
    BINDINGS = [
        Binding("space,f", "move('flip')", key_display="Space", tooltip="Turn the cards"),
        Binding("a", "auto", tooltip="Auto-play, or stop"),
        Binding("s", "ask_to_skip", "Skip to the end", tooltip="Skip to the end"),
    ]
    _next_flip: Timer | None = None
    _asked_at: tuple[int, int] | None = None

    def notable(self, sight: Sight[Any]) -> bool:
        return len(sight.waiting) != 1

    def pause(self, pace: float) -> float:
        return max(0.02, 0.7 * pace)

    def play(self, move: Move, *seats: int) -> None:
        super().play(move, *self.access.asked(self.step))

    def update(self) -> None:
        super().update()
        self.table.auto &= not self.over
        if self._next_flip:
            self._next_flip.stop()
        if self.table.auto and self.hand_over.to_act and self.is_active:
            wait = self.playback.wait(self.pause(self.app.pace))
            self._next_flip = self.set_timer(max(0.001, wait), self._flip_unasked)

    def _flip_unasked(self) -> None:
        if self.table.auto and self.is_active and not self.behind:
            self.play(FLIP)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return super().check_action("move" if action in ("auto", "ask_to_skip") else action, ())

    def action_auto(self) -> None:
        self.table.auto = not self.table.auto
        self.update()

    def action_ask_to_skip(self) -> None:
        """Twice, and far from Flip, since it can't be taken back."""
        asked = self._asked_at
        self._asked_at = (self.access.deal_number, self.step)
        if asked == self._asked_at:
            self.action_skip()
        else:
            self.table.auto = False
            self.say("Skip to the end? Once more says yes", "warn bold", None)

    def action_undo(self) -> None:
        self.table.auto = False
        super().action_undo()
