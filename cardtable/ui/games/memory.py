"""Memory: the grid. A card that has been turned back is recalled nowhere."""

from collections.abc import Hashable

from textual.geometry import Region, Size

from cardtable.engine.cards import Card, faces
from cardtable.engine.moves import Event, Move
from cardtable.engine.sight import Sight
from cardtable.engine.text import counted
from cardtable.games.memory import ROWS, View
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.canvas import Action, Key
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.drawing.faces import UNCOVERED, Look, fitting
from cardtable.ui.drawing.grid import grid
from cardtable.ui.drawing.pile import spread
from cardtable.ui.drawing.plates import plates
from cardtable.ui.games.scene import Scene


class MemoryScene(Scene[View]):
    least_rows = 19
    least_columns = 134
    key_help = (
        ("Arrows", "Choose a card"),
        ("a1 to d13", "Go to that place"),
        ("Enter", "Turn it up"),
        ("Any key", "Turn a miss back"),
    )
    _tidied = False
    _digits = ""

    def show(self, sight: Sight[View]) -> None:
        self._tidied &= len(sight.events) == len(self.sight.events)
        super().show(sight)
        if self.cursor not in self.view.places and self.view.places:
            row, column = self._at()
            self.cursor = min(
                self.view.places,
                key=lambda p: 2 * abs(ROWS.index(p[0]) - row) + abs(int(p[1:]) - column),
            )

    def lingering(self) -> bool:
        return bool(self._last_turn())

    def tidy(self) -> set[Hashable]:
        places, self._tidied = self._last_turn(), True
        # Whoever found a pair and goes again can go straight on.
        again = places and not self.view.missed and self.sight.events[-1].seat in self.sight.waiting
        return set(() if again else places)

    def pause(self, pace: float) -> float:
        # Even at the highest speed, a card that nobody could see would spoil the game.
        return max(0.7, 1.6 * pace) if self._last_turn() and self.view.missed else 0.8 * pace

    def draw_table(self, board: Board, area: Region) -> None:
        view = self.view
        seats = [self.plate(s, counted(len(cards), "card")) for s, cards in enumerate(view.taken)]
        area = plates(board, area, seats, spare=17)
        if self.sight.outcome:
            self._draw_winnings(board, area)
            return
        up, cursor = dict(view.up) | self._last_turn(), str(self.cursor) * bool(self.sight.moves)
        finder = self.sight.events[-1].seat if self.sight.events else None

        def card_at(place: str, x: int, y: int, size: Size) -> Sprite | None:
            if place not in view.places:
                return (
                    Sprite(up[place], x, y, size, "won", place, sink=finder)
                    if place in up
                    else None
                )
            look: Look = "cursor" if place == cursor else "plain"
            return Sprite(up.get(place), x, y, size, look, place, "deck")

        grid(board, area, ROWS, view.columns, cursor, card_at)

    def _draw_winnings(self, board: Board, area: Region) -> None:
        """A card for each pair, in a row beside its finder's name."""
        rows, named = area.height // len(self.names), min(12, max(map(width, self.names))) + 2
        most = max(map(len, self.view.taken)) // 2
        # A 10 needs three columns of its card.
        lines = 1 + (3 * most + 6 > area.width - named and rows >= 6)
        size, across = fitting(area.width // 8, rows // lines), -(-most // lines)
        step, wide = spread(across, area.width - named - 2, size, gap=-1)
        left = area.x + (area.width - wide - named) // 2
        for seat, taken in enumerate(self.view.taken if rows >= 3 else ()):
            y = area.y + seat * rows + (rows - size.height * lines) // 2
            board.text(left, y + size.height // 2, clip(self.names[seat], named - 2), "text bold")
            for at, card in enumerate(taken[::2]):
                line, column = divmod(at, across)
                showing = UNCOVERED if card == taken[-2] or column == across - 1 else step
                x = left + named + column * step
                board.stamp(Sprite(card, x, y + line * size.height, size, showing=showing))

    def _last_turn(self) -> dict[str, Card]:
        """The last turn's two cards, pair or not, until the next key, click or flip."""
        events = self.sight.events
        if self._tidied or not events or events[-1].kind == "flip":
            return {}
        return {flip.place: flip.cards[0] for flip in events[-3:-1]}

    def status(self) -> str:
        turn = self.view.turns + (not self.sight.outcome)
        return f"Turn {turn} · {counted(len(self.view.places) // 2, 'pair')} left"

    def task(self) -> str:
        return "turn a card"

    def prompt(self) -> str:
        if self.view.up:
            return f"find the match for the {self.view.up[0].card.face}"
        if self.view.missed and self._last_turn():
            return "your turn: any key or click turns these two back"
        return "turn up a card"

    def tell(self, event: Event) -> str:
        if event.kind == "pair":
            return f"{self.who(event)} found a pair: {faces(event.cards)}"
        return f"{self.who(event)} missed" if event.kind == "miss" else ""

    def keys(self) -> list[Key]:
        turn = Key("Enter", "Turn up", Action("enter"))
        return [Key("←↑↓→", "Choose"), turn] if self.sight.moves else []

    def arrow(self, across: int, down: int) -> None:
        (row, column), columns, self._digits = self._at(), self.view.columns, ""
        # Gaps are jumped. Every card stays in reach, since the end of a line leads to the next.
        spots = [f"{r}{c}" for r in ROWS for c in range(1, columns + 1)]
        if down:
            spots = [f"{r}{c}" for c in range(1, columns + 1) for r in ROWS]
        at, step = spots.index(f"{ROWS[row]}{column}"), across or down
        ahead = (spots[(at + step * n) % len(spots)] for n in range(1, len(spots) + 1))
        self.cursor = next((spot for spot in ahead if spot in self.view.places), self.cursor)

    def typed(self, key: str) -> Move | None:
        row, column = self._at()
        if key.upper() in tuple(ROWS):
            self.cursor, self._digits = f"{key.upper()}{column}", ""
        elif key.isdigit():
            self._digits = self._digits + key if self._digits == "1" else key
            column = int(self._digits) or 10
            if column <= self.view.columns:
                self.cursor = f"{ROWS[row]}{column}"
        return None

    def pick(self, target: Hashable) -> Move | None:
        self._digits = ""
        if not isinstance(target, str):
            return None
        self.cursor = target
        return Move("flip", place=target)

    def hover(self, target: Hashable) -> None:
        if target in self.view.places:
            self.cursor = target

    def point_at(self, move: Move) -> None:
        self.cursor = move.place

    def _at(self) -> tuple[int, int]:
        place = str(self.cursor or "A1")
        return ROWS.index(place[0]), min(int(place[1:]), self.view.columns)
