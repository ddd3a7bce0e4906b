"""Memory: the grid. A card that has been turned back is recalled nowhere."""

from collections.abc import Hashable, Iterator

from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size

from cardtable.engine.cards import Card
from cardtable.engine.moves import Move
from cardtable.engine.text import counted
from cardtable.ui.drawing import grid
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import CHIP, UNCOVERED, Look, fitting
from cardtable.ui.drawing.pile import spread
from cardtable.ui.drawing.plates import name_plate, open_hands
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.game_table import GameTable, MoveChosen

from .rules import ROWS, View
from .words import MemoryWords


class MemoryTable(GameTable[View]):
    BINDINGS = [
        Binding("left", "step(-1, 0)", "Choose", key_display="←↑↓→", tooltip="Choose a card"),
        Binding("right", "step(1, 0)"),
        Binding("up", "step(0, -1)"),
        Binding("down", "step(0, 1)"),
        Binding("a", "row('A')", key_display="a1 to d13", tooltip="Go to that place"),
        *[Binding(row.lower(), f"row('{row}')") for row in ROWS[1:]],
        *[Binding(str(digit), f"digit('{digit}')") for digit in range(10)],
        Binding("enter", "choose", "Turn up", key_display="Enter", tooltip="Turn it up"),
    ]
    least_columns = 134

    _events: int | None = None
    _tidied = True
    _grid: grid.Grid | None = None
    _digits = ""

    def show(self, scene: Scene[View]) -> None:
        moved = self._events not in (None, len(scene.sight.events))
        self._events = len(scene.sight.events)
        self._tidied &= not moved
        super().show(scene)
        # A typed row or column may rest on a gap, but not from one move to the next.
        if (moved or not self.cursor) and self.view.places and self.cursor not in self.view.places:
            row, column = self._at()
            self.cursor = min(
                self.view.places,
                key=lambda p: 2 * abs(ROWS.index(p[0]) - row) + abs(int(p[1:]) - column),
            )

    def last_turn(self) -> dict[str, Card]:
        """The last turn's two cards, pair or not, until the next key, click or flip."""
        events = self.sight.events
        if (
            (self._tidied and len(events) == self._events)
            or not events
            or events[-1].kind == "flip"
        ):
            return {}
        return {flip.place: flip.cards[0] for flip in events[-3:-1]}

    def tidy(self) -> None:
        self._tidied = True
        self.redraw()

    def least_rows(self) -> int:
        return 20

    def draw_table(self, board: Board, area: Region) -> None:
        view = self.view
        if self.sight.outcome:
            plates = [
                self.plate(s, counted(len(cards), "card")) for s, cards in enumerate(view.taken)
            ]
            open_hands(board, area, [p._replace(hand=view.taken[p.seat]) for p in plates], 0)
            return
        layout = grid.fit(Size(area.width, area.height - 1), ROWS, view.columns)
        self._grid = layout
        piles, area = area.split_horizontal(max(1, min(8, area.height - layout.height - 2)))
        self._draw_piles(board, piles)
        up = dict(view.up) | self.last_turn()
        cursor = str(self.cursor) if self.sight.moves else ""
        finder = self.sight.events[-1].seat if self.sight.events else None

        def card_at(place: str, x: int, y: int, size: Size) -> Sprite | None:
            if place in view.places:
                look: Look = "cursor" if place == cursor else "plain"
                return Sprite(up.get(place), x, y, size, look, place, "deck")
            return Sprite(up[place], x, y, size, "won", place, sink=finder) if place in up else None

        grid.draw(board, area, layout, cursor, card_at)

    def _draw_piles(self, board: Board, area: Region) -> None:
        """Each seat's name, with a card for each pair that it has won."""
        columns = min(area.width // len(self.names), 44)
        size = fitting(columns // 2, area.height - 1) if area.height > 3 else CHIP
        left = area.x + (area.width - columns * len(self.names)) // 2
        for seat, taken in enumerate(self.view.taken):
            box = Region(left + seat * columns, area.y, columns, 1)
            plate = self.plate(seat)
            pairs = taken[::2]
            beside = min(len(pairs) + 4, columns - 14) if area.height == 1 and pairs else 0
            beside = beside if beside > CHIP.width else 0
            score = counted(len(taken), "card") if columns > 30 else str(len(taken))
            place = name_plate(board, box.shrink((0, beside, 0, 0)), plate, score, plate.tag)
            room = Region(place.right, box.y, beside, 1) if beside else box.translate((0, 1))
            if size != CHIP:
                board.stamp(Sprite(None, box.x + (columns - size.width) // 2, room.y, size, "slot"))
            if pairs and (beside or area.height > 1):
                pairs = pairs[-max(1, room.width - size.width - 1) :]
                step, wide = spread(len(pairs), room.width - 1, size, gap=3 - size.width)
                step, wide = (1, len(pairs) + 3) if size == CHIP else (step, wide)
                x = room.x + (0 if beside else (room.width - wide) // 2)
                for at, card in enumerate(pairs):
                    showing = UNCOVERED if at == len(pairs) - 1 else step
                    board.stamp(Sprite(card, x + at * step, room.y, size, showing=showing))
                if size == CHIP:
                    board.text(x + 1, room.y, "│" * (len(pairs) - 1), "edge on paper")

    def ask(self) -> str:
        if self.view.missed and self.last_turn():
            return "any key or click turns these back"
        return super().ask()

    def story(self) -> Iterator[str]:
        words = MemoryWords(self.sight, self.names)
        story = words.story()
        if self.view.missed and self.last_turn():
            yield f"{next(story)}: {words.why_missed()}"
        yield from story

    def action_step(self, across: int, down: int) -> None:
        if not self.board.area or self._grid is None:
            return
        # Gaps are jumped. Every card stays in reach, since the end of a line leads to the next.
        (row, column) = self._at()
        spots = self._grid.order(bool(down))
        self._digits = ""
        at = spots.index(f"{ROWS[row]}{column}")
        step = across or down
        ahead = (spots[(at + step * n) % len(spots)] for n in range(1, len(spots) + 1))
        self.move_cursor(next((spot for spot in ahead if spot in self.view.places), self.cursor))

    def action_row(self, row: str) -> None:
        self._digits = ""
        self.move_cursor(f"{row}{self._at()[1]}")

    def action_digit(self, digit: str) -> None:
        self._digits = self._digits + digit if self._digits == "1" else digit
        if (column := int(self._digits) or 10) <= self.view.columns:
            self.move_cursor(f"{ROWS[self._at()[0]]}{column}")

    def clicked(self, target: Hashable) -> None:
        if isinstance(target, str) and target[0] in ROWS:
            self._digits = ""
            self.hovered(target)
            self.post_message(MoveChosen(Move("flip", place=target)))

    def hovered(self, target: Hashable) -> None:
        if target in self.view.places:
            self.move_cursor(target)

    def point_at(self, move: Move) -> None:
        self.move_cursor(move.place)

    def _at(self) -> tuple[int, int]:
        place = str(self.cursor or "A1")
        return ROWS.index(place[0]), min(int(place[1:]), self.view.columns)


class MemoryScreen(GameScreen[MemoryTable]):
    """A turn's two cards stay up until the next key or click."""

    table_class = MemoryTable
    _turned_back: frozenset[str] = frozenset()
    """The places that the key or click in hand has just cleared, and must not turn up again."""

    def pause(self, pace: float) -> float:
        # Even at the highest speed, a card that nobody could see would spoil the game.
        missed = self.table.last_turn() and self.table.view.missed
        return max(0.7, 1.6 * pace) if missed else 0.8 * pace

    def filter_input(self, event: events.Key | events.MouseDown) -> bool:
        table = self.table
        self._turned_back = frozenset()
        if not super().filter_input(event):
            return False
        places = table.last_turn()
        sight = table.sight
        if places and self.takes_moves and not self.playback.unseen(self.pause(0)):
            # Whoever found a pair and goes again can go straight on.
            if sight.view.missed or sight.events[-1].seat not in sight.waiting:
                # Enter is for turning them back, unless a lesson has asked for the next card.
                idle_key = isinstance(event, events.Key) and not table.scene.labels
                cursor = [str(table.cursor)] if idle_key else []
                self._turned_back = frozenset([*places, *cursor])
            before = table.still()
            table.tidy()
            self.update()
            table.fly_from(before)
        return True

    def attempt(self, move: Move) -> None:
        if move.place not in self._turned_back:
            super().attempt(move)

    def action_undo(self) -> None:
        super().action_undo()
        self.table.tidy()
        self.update()
