"""Memory: the grid. A card that has been turned back is recalled nowhere."""

from collections.abc import Hashable, Iterator

from textual import events
from textual.binding import Binding
from textual.geometry import Offset, Region, Size

from cardtable.engine.cards import Card
from cardtable.engine.moves import Move
from cardtable.engine.text import counted
from cardtable.ui.drawing import grid
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import SMALL, TINY, fitting
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.drawing.plates import name_plate, side_by_side
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.drawing.seats import baize
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.game_table import GameTable, MoveChosen

from .pairs import draw_latest, draw_winnings
from .rules import ROWS, View
from .words import MemoryWords


class _WithoutNames(MemoryWords):
    """For a grid that shows no letters and numbers. A hint moves the cursor to its card."""

    def move(self, move: Move) -> str:
        return "turn up this card"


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

    _events: int | None = None
    """How many there were at the last look."""
    _tidied = True
    _grid: grid.Grid | None = None
    _area = Region()
    _laid: dict[str, Region] = {}
    _digits = ""

    def show(self, scene: Scene[View]) -> None:
        moved = self._events not in (None, len(scene.sight.events))
        self._events = len(scene.sight.events)
        if moved:
            self._tidied = False
        super().show(scene)
        # A typed row or column may rest on a gap, but not from one move to the next.
        if (moved or not self.cursor) and self.view.places and self.cursor not in self.view.places:
            self.cursor = min(self.view.places, key=self._distance)

    def _distance(self, place: str) -> int:
        row, column = self._at()
        return 2 * abs(ROWS.index(place[0]) - row) + abs(int(place[1:]) - column)

    def last_turn(self) -> dict[str, Card]:
        """The last turn's two cards, pair or not, until the next key, click or flip."""
        events = self.sight.events
        put_away = self._tidied and len(events) == self._events
        if put_away or not events or events[-1].kind == "flip":
            return {}
        return {flip.place: flip.cards[0] for flip in events[-3:-1]}

    def tidy(self) -> None:
        self._tidied = True
        self.redraw()

    def least_rows(self) -> int:
        return 20

    def draw_table(self, board: Board, area: Region) -> None:
        view = self.view
        plates = [
            self.plate(seat, counted(len(cards) // 2, "pair"))
            for seat, cards in enumerate(view.taken)
        ]
        if self.sight.outcome:
            self._grid = None
            draw_winnings(board, area, plates, view.taken)
            return
        layout = grid.fit(Size(area.width, area.height - 1), ROWS, view.columns)
        spare = area.height - layout.height - 1
        piles = fitting(SMALL.width, spare - 4).height if spare >= TINY.height + 4 else 0
        seats, area = area.split_horizontal(piles + 1)
        if spare >= 2 and (area.width < NARROW or layout.width + 8 <= area.width):
            area = baize(board, area.grow((1, 0, 0, 0)))
        for plate, box in zip(plates, side_by_side(seats, len(plates)), strict=True):
            name_plate(board, box.translate((0, piles)), plate, plates)
            if piles:
                draw_latest(board, box.shrink((0, 1, 1, 1)), view.taken[plate.seat])
        self._grid = layout
        self._area = area
        self._laid = layout.lay(area)
        self._draw_places(board, layout.size)

    def _draw_places(self, board: Board, size: Size) -> None:
        view = self.view
        area = self._area
        up = dict(view.up) | self.last_turn()
        finder = self.sight.events[-1].seat if self.sight.events else None
        board.anchor("deck", area.x + (area.width - size.width) // 2, area.bottom - size.height)
        for place, (x, y, _, _) in self._laid.items():
            if place in view.places:
                board.card(Sprite(up.get(place), x, y, size, key=place, source="deck"))
            elif place in up:
                board.card(Sprite(up[place], x, y, size, "won", place, sink=finder))
            else:
                board.text(x + size.width // 2, y + (size.height - 1) // 2, "·", "dim")
            board.target(Region(x, y, max(3, size.width), size.height), place)

    def draw_cursor(self, board: Board) -> None:
        if self._grid is None:
            return
        cursor = str(self.cursor) if self.sight.moves else ""
        if cursor in self.view.places:
            board.card(board.sprites[cursor]._replace(look="cursor"))
        if cursor in self._laid:
            card = self._laid[cursor]
            board.caret = Offset(card.x + card.width // 2, card.y + card.height // 2)
        if self._grid.named:
            grid.draw_names(board, self._grid, self._laid, self._area.y, cursor)

    @property
    def words(self) -> MemoryWords:
        kind = MemoryWords if self._grid is None or self._grid.named else _WithoutNames
        return kind(self.sight, self.names, self.shorten)

    def ask(self) -> str:
        if self.view.missed and self.last_turn():
            how = "a tap" if self.app.capabilities.touch else "any key or click"
            return f"{how} turns these back"
        return super().ask()

    def story(self) -> Iterator[str]:
        words = self.words
        story = words.story()
        if self.view.missed and self.last_turn():
            yield f"{next(story)}: {words.why_missed()}"
        yield from story

    def action_step(self, across: int, down: int) -> None:
        if not self.board.area or self._grid is None:
            return
        # Gaps are jumped. Every card stays in reach, since the end of a line leads to the next.
        row, column = self._at()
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
