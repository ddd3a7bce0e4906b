"""The panel that says who won and why, and what can be done next."""

from collections.abc import Hashable
from typing import Any

from textual.binding import Binding
from textual.geometry import Size

from cardtable.engine.cards import faces
from cardtable.engine.result import headline, losers, standings, tally
from cardtable.engine.text import listed
from cardtable.table.access import SeatAccess
from cardtable.ui.drawing.bars import Button, button_row
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.columns import flow
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.messages import ShowReplay
from cardtable.ui.widgets.canvas import CanvasWidget

_WIDEST = 100


class ResultPanel(CanvasWidget):
    BINDINGS = [
        Binding("left,up", "step(-1)", "Choose", key_display="←→"),
        Binding("right,down,tab", "step(1)"),
        Binding("enter", "choose", "Select", key_display="Enter"),
        Binding("r", "rematch", tooltip="Rematch"),
        Binding("v", "replay", tooltip="Replay"),
    ]

    def __init__(self, access: SeatAccess) -> None:
        super().__init__(classes="part")
        self._access, self._outcome = access, access.results[-1]
        self._headline = headline(self._outcome, access.names) + self._left_with()
        self._cursor, self._dimmed = 0, False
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

    def buttons(self) -> list[Button]:
        others = [Button("Replay", Action("replay")), Button("Back", Action("screen.back"))]
        return (
            [Button("Rematch", Action("rematch")), *others] if self._access.may_rematch else others
        )

    def amend(self, scene: Scene[Any]) -> Scene[Any]:
        access, outcome, names = self._access, self._outcome, [seat.name for seat in scene.seats]
        lines = [(self._headline.split(" "), " ", "title on shade bold")]
        if not outcome.loser or len(names) > 2 or not losers(outcome):
            lines.append((outcome.reason.split(" "), " ", "dim on shade"))
            if len(names) > 1:
                lines.append((standings(outcome, names), "   ", "text on shade"))
        first, *wins = tally(access.results, names)
        lines.append(([f"Tally: {first}", *wins], " · ", "dim on shade"))
        if access.agreed:
            who = listed(names[seat] for seat in access.undecided or access.agreed)
            words = (
                f"Waiting for {who} to agree" if access.undecided else f"Rematch? {who} said yes"
            )
            lines.append((words.split(" "), " ", "accent on shade"))
        if lines != self._lines:
            self.refresh(layout=True)
        self._lines, self._dimmed = lines, scene.dimmed
        self.redraw()
        return scene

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
        columns, buttons = board.area.width, self.buttons()
        margin = max(1, (columns - _WIDEST) // 2)
        box, rows = board.area.shrink((0, margin, 0, margin)), self._button_rows(columns)
        board.panel(box, edge="title")
        for y, (line, ink) in enumerate(self._rows(columns), 1):
            board.centre(box.shrink((0, 2, 0, 2)), y, line, ink)
        cursor = buttons[self._cursor % len(buttons)].target
        for y, row in enumerate(rows, box.bottom - 1 - len(rows)):
            button_row(board, box, y, row, cursor, dimmed=self._dimmed)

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

    def action_replay(self) -> None:
        self.post_message(ShowReplay(self._access.replay()))
