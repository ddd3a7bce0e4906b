"""What lies under the table at the end: one headline, one score, and what can be done next."""

from collections.abc import Hashable
from typing import Any, Protocol, runtime_checkable

from textual import work
from textual.binding import Binding
from textual.geometry import Size

from cardtable.bots import levels
from cardtable.engine.result import headline
from cardtable.engine.seats import Seat
from cardtable.engine.text import listed
from cardtable.storage.history import tonight
from cardtable.storage.progress import rating_change
from cardtable.storage.standings import Evening
from cardtable.table.access import SeatAccess
from cardtable.ui.drawing.bars import Button, button_block, buttons_height, has_room
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.columns import clip_apart, flow, width
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.messages import AnotherGame, ShowReplay, ShowReview
from cardtable.ui.play.part import Part
from cardtable.ui.widgets.canvas import CanvasWidget

_ROOMY = 36
"""From this many rows, the lines have gaps between them."""
_OFFERS = {
    "rematch": "Rematch",
    "another_game": "Another game",
    "review": "Review",
    "replay": "Replay",
}


@runtime_checkable
class SharedPart(Protocol):
    """A part for a table whose people are not all at this keyboard."""

    def evening(self) -> Evening: ...

    async def rating_line(self) -> str: ...

    def another_game(self) -> None: ...

    def result_buttons(self) -> list[Button]:
        """Any more of them. Each one's target is a function."""


class ResultPanel(Part, CanvasWidget):
    """The table above it already shows the points, the places and the cards that were left.

    It is one canvas, since Statics and a ButtonRow made a game's last key cost twice as much.
    """

    BINDINGS = [
        Binding("left,up", "step(-1)", "Choose", key_display="←→"),
        Binding("right,down,tab", "step(1)"),
        Binding("enter", "press", "Select", key_display="Enter"),
        Binding("r", "rematch", tooltip="Rematch"),
        Binding("g", "another_game", tooltip="Another game"),
        Binding("v", "review", tooltip="Review"),
        Binding("v", "replay", tooltip="Replay"),
    ]

    def __init__(self, access: SeatAccess, room: SharedPart | None) -> None:
        super().__init__()
        self._access = access
        self._outcome = access.results[-1]
        self._room = room
        self._seats = tuple(Seat(each.name, each.level) for each in access.sitters)
        self._replay = access.replay()
        self._evening: Evening | None = None
        self._rating = ""
        self._dimmed = False
        self._lines: list[tuple[str, str]] = []
        """Each with its ink."""
        self._buttons: list[Button] = []
        self._at = 0

    def on_mount(self) -> None:
        if self._room is None:
            self._count_the_evening()
        self._rate()

    @work
    async def _count_the_evening(self) -> None:
        self._evening = await tonight(self.app.home.saves, self._seats)
        self._write()

    @work
    async def _rate(self) -> None:
        if self._room:
            self._rating = await self._room.rating_line()
        else:
            header = self._replay.match.header
            saves = self.app.home.saves
            self._rating = await rating_change(saves, header, self._outcome, self._access.seats)
        self._write()

    def catch_up(self, scene: Scene[Any]) -> None:
        self._dimmed = scene.dimmed
        self._write()

    def _write(self) -> None:
        """The score and the rating keep their rows while counted, so the buttons keep still."""
        window = self.app.size
        names = clip_apart(self._access.names, 24)
        gap = [("", "text")] if window.height >= _ROOMY else []
        self._lines = [
            (headline(self._outcome, names), "title bold"),
            *gap,
            (self._score(), "text"),
            (self._rating, "dim"),
            *([(self._agreement(names), "accent")] if self._access.agreed else gap),
        ]
        offered = [(label, name) for name, label in _OFFERS.items() if self.check_action(name, ())]
        self._buttons = [
            *(self._room.result_buttons() if self._room else []),
            *[Button(label, Action(name)) for label, name in offered],
            Button("Back", Action("screen.back")),
        ]
        self._at %= len(self._buttons)
        rows = self.outer_size.height
        if rows and rows != self.get_content_height(window, window, self.outer_size.width):
            self.refresh(layout=True)
        self.redraw()

    def _rows(self, columns: int) -> list[tuple[str, str]]:
        rows = []
        for text, ink in self._lines:
            wrapped = [text] if width(text) <= columns - 2 else flow(text.split(), columns - 2)
            rows += [(row, ink) for row in wrapped]
        return rows

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        margin = 1 if viewport.height >= _ROOMY else 0
        buttons = buttons_height(self._buttons, width, tall=has_room(viewport))
        return len(self._rows(width)) + buttons + margin

    def draw(self, board: Board) -> None:
        rows = self._rows(board.area.width)
        for y, (text, ink) in enumerate(rows):
            board.centre(board.area, y, text, ink)
        below = board.area.shrink((len(rows), 0, 0, 0))
        cursor = self._buttons[self._at].target
        button_block(board, below, self._buttons, cursor, dimmed=self._dimmed)

    def _score(self) -> str:
        results = self._access.results
        if len(self._seats) == 1:
            best = min(result.scores[0] for result in results if result.scores)
            return f"Played {len(results)}   best {best}"
        evening = self._room.evening() if self._room else self._evening
        if not (evening and evening.games):
            return ""
        # The evening has all computers as one, but with one at the table that has a name.
        robots = [
            name for name, seat in zip(self._access.names, self._seats, strict=True) if seat.level
        ]
        if len(robots) == 1:
            named = [
                (robots[0] if name == "Computer" else name, wins) for name, wins in evening.wins
            ]
            evening = evening._replace(wins=tuple(named))
        if len(evening.wins) != 2:
            return "   ".join(["Tonight", *evening.score()])
        (one, wins), (other, losses) = evening.wins
        one, other = clip_apart([one, other], 12)
        drawn = f"   drawn {evening.drawn}" if evening.drawn else ""
        return f"Tonight   {one}  {wins} – {losses}  {other}{drawn}"

    def _agreement(self, names: list[str]) -> str:
        access = self._access
        if access.undecided:
            return f"Waiting for {listed(names[seat] for seat in access.undecided)} to agree"
        return f"Rematch? {listed(names[seat] for seat in access.agreed)} said yes"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        seated = bool(self._access.seats)
        has_choices = bool(levels(self._access.rules.name()))
        offered = {
            "rematch": self._access.may_rematch,
            "another_game": seated,
            "review": seated and has_choices,
            "replay": not seated,
        }
        return offered.get(action, True)

    def clicked(self, target: Hashable) -> None:
        if callable(target):
            target()

    def hovered(self, target: Hashable) -> None:
        targets = [button.target for button in self._buttons]
        if target in targets and targets.index(target) != self._at:
            self._at = targets.index(target)
            self.redraw()

    def action_step(self, by: int) -> None:
        self._at = (self._at + by) % len(self._buttons)
        self.redraw()

    async def action_press(self) -> None:
        await self.choose(self._buttons[self._at].target)

    def action_rematch(self) -> None:
        self._access.rematch()

    def action_another_game(self) -> None:
        if self._room:
            self._room.another_game()
        else:
            self.post_message(AnotherGame(self._seats))

    def action_review(self) -> None:
        """Of whoever here came off worst."""
        places = self._outcome.places
        seat = max(self._access.seats, key=lambda seat: places[seat])
        self.post_message(ShowReview(self._replay, seat))

    def action_replay(self) -> None:
        self.post_message(ShowReplay(self._replay))
