"""War: two stacks, the battle between them, and a bar that shows who leads."""

from collections.abc import Hashable
from math import ceil
from typing import Any

from textual.binding import Binding
from textual.geometry import Region, Size
from textual.timer import Timer

from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight
from cardtable.engine.text import counted
from cardtable.ui.drawing.bars import TALL, Button, button_row
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.faces import MEDIUM, SHORT, SIZES, TINY, UNCOVERED, fitting
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.drawing.pile import pile, spread
from cardtable.ui.drawing.plates import name_plate, side_by_side
from cardtable.ui.drawing.seats import baize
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
        """The two sides face each other across the window, or down it if it is upright."""
        plates = [
            self.plate(seat, counted(count, "card"))._replace(to_move=self.sight.waiting == (seat,))
            for seat, count in enumerate(self.view.counts)
        ]
        area = baize(board, area)
        rail = Region(area.x, area.y - 1, area.width, 1)
        if area.width < NARROW and area.height > 2 * MEDIUM.height + 2:
            far, near = area.split_horizontal(area.height // 2)
            lead, near = near.split_horizontal(1)
            sides = [near, far]
            boxes = [rail.translate((0, area.height + 1)), rail]
            size = fitting(area.width // 2 - 6, near.height)
        else:
            lead, area = area.split_horizontal(1)
            sides = side_by_side(area, 2)
            boxes = side_by_side(rail, 2)
            size = fitting((area.width - 10) // 4, area.height - 1)
        self._draw_lead(board, lead)
        # A war needs the stacks' room.
        laid = len(self._rows()[0])
        stack = fitting(sides[0].width - size.width - 5 - 3 * max(0, laid - 1), size.height, size)
        stack = max(stack, SHORT)
        for seat, side in enumerate(sides):
            name_plate(board, boxes[seat], plates[seat], plates)
            x = side.right - stack.width if seat else side.x + 2
            y = side.y + (side.height - stack.height) // 2
            board.target(pile(board, x, y, stack, self.view.counts[seat], ("stack", seat)), FLIP)
            taken = stack.width + 4
            inner = side.shrink((0, taken, 0, 1) if seat else (0, 1, 0, taken))
            self._draw_row(board, inner, seat, size)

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

    def _draw_row(self, board: Board, area: Region, seat: int, most: Size) -> None:
        """One side of the battle, towards the middle. A long war takes more lines."""
        view = self.view
        at_war = bool(view.rows[0])
        battle = view.battles + 1 if at_war else view.battles
        row = self._rows()[seat]
        winner = None if at_war or not view.last else view.last.winner
        for size in SIZES[SIZES.index(most) :]:
            # With one row inside its frame, a card can't put the suit under the rank.
            corner = 4 if size == TINY else 3
            across = max(1, (area.width - size.width) // corner + 1)
            lines = ceil(len(row) / across)
            if lines * size.height <= area.height:
                break
        # Of a war too long for the window, the first cards are left out.
        skipped = max(0, lines - area.height // size.height) * across
        lines -= skipped // across
        step, wide = spread(min(across, max(1, len(row))), area.width, size, gap=-2)
        left = area.x if seat else area.right - wide
        top = area.y + (area.height - size.height * max(1, lines)) // 2
        if not row:
            board.stamp(Sprite(None, left, top, size, "slot"))
        laid_before = max([at + 1 for at, card in enumerate(row[:-1]) if card], default=0)
        for at in range(skipped, len(row)):
            line, column = divmod(at - skipped, across)
            last = at == len(row) - 1
            sprite = Sprite(
                row[at],
                left + column * step,
                top + line * size.height,
                size,
                look="won" if last and winner == seat else "plain",
                key=(seat, battle, at),
                source=("stack", seat),
                sink=("stack", winner),
                turn=2 * (at - laid_before),
                showing=UNCOVERED if last or column == across - 1 else step,
            )
            board.card(sprite)

    def control_rows(self) -> int:
        return TALL if self.scene.holder is not None else super().control_rows()

    def draw_controls(self, board: Board, area: Region) -> None:
        if self.scene.holder is not None:
            buttons = [
                Button("Flip (Space)", FLIP),
                Button("Stop (a)" if self.auto else "Auto-play (a)", AUTO),
            ]
            button_row(board, area, area.y, buttons, self.cursor, tall=True)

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
        if self.over:
            self.table.auto = False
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
