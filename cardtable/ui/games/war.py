"""War: two stacks, the battle between them, and a bar that shows who leads."""

from collections.abc import Hashable, Sequence

from textual.geometry import Region

from cardtable.engine.moves import Event, Move
from cardtable.engine.sight import Sight
from cardtable.engine.text import counted
from cardtable.games.war import FLIP, Row, View
from cardtable.ui.drawing.bars import Button, button_row
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.canvas import Action, Key
from cardtable.ui.drawing.faces import HUGE, SHORT, SIZES, UNCOVERED, Look, fitting
from cardtable.ui.drawing.pile import mat, pile, spread
from cardtable.ui.drawing.plates import plates
from cardtable.ui.games.scene import Scene

AUTO, SKIP = Action("typed('a')"), Action("skip")
_STOPS = (FLIP, AUTO, SKIP)


class WarScene(Scene[View]):
    together = True
    least_rows = 14
    key_help = (("Space", "Turn the cards"), ("a", "Auto-play, or stop"), ("s", "Skip to the end"))
    _auto = False

    def show(self, sight: Sight[View]) -> None:
        super().show(sight)
        self.cursor = self.cursor or FLIP

    def notable(self, sight: Sight[View]) -> bool:
        return len(sight.waiting) != 1

    def pause(self, pace: float) -> float:
        return max(0.02, 0.7 * pace)

    def automatic(self) -> Move | None:
        return FLIP if self._auto and self.sight.moves else None

    def stop_automatic(self) -> None:
        self._auto = False

    def skippable(self, seats: Sequence[int]) -> bool:
        return bool(seats)

    def draw_table(self, board: Board, area: Region) -> None:
        view = self.view
        seats = [self.plate(s, counted(n, "card")) for s, n in enumerate(view.counts)]
        seats = [
            each._replace(to_move=each.to_move and len(self.sight.waiting) == 1) for each in seats
        ]
        area = plates(board, area, seats, spare=area.height)
        bar, area = area.split_horizontal(1)
        self._draw_lead(board, bar)
        size = fitting((area.width - 4) // 6, area.height - 1, HUGE)
        tallest, laid = size.height, len(self._rows()[0])
        if laid <= 5:
            area = mat(board, area, size.height)
        elif laid > 20:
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
        counts, length = self.view.counts, 52 * (1 + (area.width >= 120))
        x, scale = area.x + (area.width - length) // 2, length // 52
        board.text(x, area.y, "·" * length, "dim")
        for count, left in zip(counts, (x, x + length - counts[1] * scale), strict=True):
            ink = "ongold on gold" if count > min(counts) else "weave on back"
            board.text(left, area.y, ("═" if count > min(counts) else "─") * count * scale, ink)
        board.text(x + length // 2, area.y, "┃", board.inks[area.y][x + length // 2])

    def _draw_row(self, board: Board, area: Region, seat: int, tallest: int) -> None:
        """One side of the battle, towards the middle. A long war takes more lines."""
        view, at_war = self.view, bool(self.view.rows[0])
        row = self._rows()[seat]
        winner = None if at_war or not view.last else view.last.winner
        for size in SIZES:
            across = max(1, (area.width - size.width) // 3 + 1)
            lines = -(-len(row) // across)
            if size.height <= tallest and lines * size.height <= area.height:
                break
        step, wide = spread(min(across, max(1, len(row))), area.width, size, gap=-2)
        left = area.x if seat else area.right - wide
        top = area.y + (area.height - size.height * max(1, lines) + 1) // 2
        if not row:
            board.stamp(Sprite(None, left, top, size, "slot"))
        laid_before = max([at + 1 for at, card in enumerate(row[:-1]) if card], default=0)
        for at, card in enumerate(row):
            x, y = left + at % across * step, top + at // across * size.height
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
        return 2 if self.sight.seat is not None else 0

    def draw_controls(self, board: Board, area: Region) -> None:
        labels = ("Flip", "Stop (a)" if self._auto else "Auto-play (a)", "Skip to the end (s)")
        buttons = [Button(*each) for each in zip(labels, _STOPS, strict=True)]
        button_row(board, area, area.y + 1, buttons, self.cursor)

    def status(self) -> str:
        limit = self.sight.options["battles"]
        return (
            f"Battle {max(1, self.view.battles + bool(self.view.rows[0]))}"
            + f" of {limit}" * bool(limit)
        )

    def task(self) -> str:
        return "flip"

    def prompt(self) -> str:
        if self._auto:
            return "the cards are playing themselves"
        return "it's war! Flip to lay the cards" if self.view.rows[0] else "flip the next card"

    def tell(self, event: Event) -> str:
        if event.seat is None:
            return f"{event.cards[0].face} met {event.cards[1].face}: war!"
        mine, theirs, who = event.cards[event.seat], event.cards[1 - event.seat], self.who(event)
        if mine.rank == theirs.rank:
            return f"{who} took {event.number}: {self.whom(1 - event.seat)} had no card left"
        return f"{who} took {event.number}: {mine.face} beat {theirs.face}"

    def keys(self) -> list[Key]:
        return [Key("←→", "Choose"), Key("Space", "Flip", FLIP)] * (self.sight.seat is not None)

    def arrow(self, across: int, down: int) -> None:
        self.cursor = _STOPS[(_STOPS.index(self.cursor) + across + down) % len(_STOPS)]

    def typed(self, key: str) -> Move | None:
        self._auto ^= key == "a"
        return FLIP if key in ("space", "f") else None

    def hover(self, target: Hashable) -> None:
        if target in _STOPS:
            self.cursor = target
