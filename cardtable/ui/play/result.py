"""The panel that says who won and why, and what can be done next."""

from collections.abc import Hashable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from typing import Any, Protocol, runtime_checkable

from textual import work
from textual.binding import Binding
from textual.geometry import Size

from cardtable.coach.background import review_in
from cardtable.coach.reviews import Review, by_cost
from cardtable.coach.words import worst
from cardtable.engine.cards import faces
from cardtable.engine.result import headline, losers, standings
from cardtable.engine.seats import Seat
from cardtable.engine.text import listed
from cardtable.storage.history import tonight
from cardtable.storage.standings import Evening
from cardtable.table.access import SeatAccess
from cardtable.ui.drawing.bars import Button, button_row
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.columns import clip, flow
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.messages import AnotherGame, ShowReplay, ShowReview
from cardtable.ui.play.part import Part
from cardtable.ui.widgets.canvas import CanvasWidget

_WIDEST = 100


@runtime_checkable
class SharedPart(Protocol):
    """A part for a table whose people are not all at this keyboard."""

    def evening(self) -> Evening: ...

    def another_game(self) -> None: ...

    def result_buttons(self) -> list[Button]:
        """Any more of them. Each one's target is a function."""


class ResultPanel(Part, CanvasWidget):
    BINDINGS = [
        Binding("left,up", "step(-1)", "Choose", key_display="←→"),
        Binding("right,down,tab", "step(1)"),
        Binding("enter", "choose", "Select", key_display="Enter"),
        Binding("r", "rematch", tooltip="Rematch"),
        Binding("g", "another_game", tooltip="Another game"),
        Binding("v", "review", tooltip="Review"),
        Binding("v", "replay", tooltip="Replay"),
    ]

    def __init__(self, access: SeatAccess, room: SharedPart | None) -> None:
        super().__init__()
        self._access = access
        self._outcome = access.results[-1]
        self._headline = (
            headline(self._outcome, [clip(name, 24) for name in access.names]) + self._left_with()
        )
        self._room = room
        self._seats = tuple(Seat(s.name, s.level) for s in access.sitters)
        self._evening: Evening | None = None
        self._replay = access.replay()
        self._reviews = dict[int, Review]()
        self._worst = " " if access.seats else ""
        """Blank while the coach is still looking, which keeps its row."""
        self._cursor = 0
        self._dimmed = False
        self._lines: list[tuple[list[str], str, str]] = []
        """Each is its items, what goes between them, and its ink."""

    def _left_with(self) -> str:
        """A spectator's replay has no hands, even now."""
        replay = self._access.replay()
        views = [replay.sight(replay.steps, seat).view for seat in losers(self._outcome)]
        cards = [card for view in views for card in getattr(view, "hand", ())]
        return (
            f", left with {faces(sorted(cards, key=lambda c: (c.suit, c.high)))}" if cards else ""
        )

    def on_mount(self) -> None:
        if self._room is None:
            self._count_the_evening()
        if self._access.seats:
            self._find_the_worst()

    @work
    async def _find_the_worst(self) -> None:
        match = self._replay.match
        seats = self._access.seats
        with suppress(BrokenExecutor):
            for seat in seats:
                self._reviews[seat] = await review_in(self.app.pool, match, seat)
            names = [clip(name, 16) for name in self._replay.names]
            self._worst = worst([self._reviews[seat] for seat in seats], names)
            self._write()

    @work
    async def _count_the_evening(self) -> None:
        self._evening = await tonight(self.app.home.saves, self._seats)
        self._write()

    def buttons(self) -> list[Button]:
        buttons = {"Rematch": "rematch", "Another game": "another_game"}
        buttons |= {"Review": "review", "Replay": "replay"}
        offered = [Button(k, Action(v)) for k, v in buttons.items() if self.check_action(v, ())]
        more = self._room.result_buttons() if self._room else []
        return [*more, *offered, Button("Back", Action("screen.back"))]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        seated = bool(self._access.seats)
        offered = {"rematch": self._access.may_rematch, "another_game": seated}
        offered |= {"review": seated, "replay": not seated}
        return offered.get(action, True)

    def amend(self, scene: Scene[Any]) -> Scene[Any]:
        self._dimmed = scene.dimmed
        self._write()
        return scene

    def _write(self) -> None:
        access = self._access
        outcome = self._outcome
        names = [clip(name, 24) for name in access.names]
        lines = [(self._headline.split(" "), " ", "title on shade bold")]
        # With two, naming the durak has said it all.
        if len(names) > 2 or not losers(outcome):
            if not outcome.teams and self.app.size.height >= 24:
                lines.append((outcome.reason.split(" "), " ", "dim on shade"))
            if len(names) > 1:
                lines.append((standings(outcome, names), "   ", "text on shade"))
        lines.append((self._score(), "   ", "text on shade"))
        if self._worst:
            lines.append(([self._worst], "", "dim on shade"))
        if access.agreed:
            who = listed(names[seat] for seat in access.undecided or access.agreed)
            words = (
                f"Waiting for {who} to agree" if access.undecided else f"Rematch? {who} said yes"
            )
            lines.append((words.split(" "), " ", "accent on shade"))
        if lines != self._lines:
            self._lines = lines
            self.refresh(layout=True)
        self.redraw()

    def _score(self) -> list[str]:
        """One row, even while it is being counted, so that the buttons keep still."""
        results = self._access.results
        if len(self._seats) == 1:
            best = min(result.scores[0] for result in results if result.scores)
            return [f"Played {len(results)}", f"best {best}"]
        evening = self._room.evening() if self._room else self._evening
        return (
            ["Tonight", *evening.score(), f"({evening.played()})"]
            if evening and evening.games
            else [""]
        )

    def _rows(self, columns: int) -> list[tuple[str, str]]:
        room = min(columns, _WIDEST) - 6
        return [(row, ink) for items, gap, ink in self._lines for row in flow(items, room, gap)]

    def _button_rows(self, columns: int) -> list[list[Button]]:
        buttons = self.buttons()
        if sum(each.width + 1 for each in buttons) <= columns - 3:
            return [buttons]
        return [buttons[: len(buttons) // 2], buttons[len(buttons) // 2 :]]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width)) + len(self._button_rows(width)) + 2 + (viewport.height > 23)

    def draw(self, board: Board) -> None:
        columns = board.area.width
        buttons = self.buttons()
        margin = max(1, (columns - _WIDEST) // 2)
        box = board.area.shrink((0, margin, 0, margin))
        rows = self._button_rows(columns)
        board.panel(box, edge="title")
        for y, (line, ink) in enumerate(self._rows(columns), 1):
            board.centre(box.shrink((0, 2, 0, 2)), y, line, ink)
        cursor = buttons[self._cursor % len(buttons)].target
        for y, row in enumerate(rows, box.bottom - 1 - len(rows)):
            button_row(board, box, y, row, cursor, dimmed=self._dimmed)

    def clicked(self, target: Hashable) -> None:
        if callable(target):
            target()

    def hovered(self, target: Hashable) -> None:
        targets = [button.target for button in self.buttons()]
        if target in targets:
            self.action_step(targets.index(target) - self._cursor)

    def action_step(self, by: int) -> None:
        self._cursor += by
        self.redraw()

    async def action_choose(self) -> None:
        buttons = self.buttons()
        await self.choose(buttons[self._cursor % len(buttons)].target)

    def action_rematch(self) -> None:
        self._access.rematch()

    def action_another_game(self) -> None:
        if self._room:
            self._room.another_game()
        else:
            self.post_message(AnotherGame(self._seats))

    def action_review(self) -> None:
        mistakes = by_cost([each for review in self._reviews.values() for each in review.mistakes])
        seats = self._access.seats
        seat = mistakes[0].seat if mistakes else max(seats, key=self._outcome.places.__getitem__)
        self.post_message(ShowReview(self._replay, seat, dict(self._reviews)))

    def action_replay(self) -> None:
        self.post_message(ShowReplay(self._replay))
